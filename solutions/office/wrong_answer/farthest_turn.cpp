// Mistake: always walks on for as long as the other side can wait. A later turn also lengthens the
// walk to every point after it, so turning early can be better.
#include <algorithm>
#include <cstddef>
#include <cstdio>
#include <cstdlib>
#include <vector>

namespace {

using Distances = std::vector<double>;  // Of one side, from the origin outwards.

bool is_enough_from(const Distances& first, const Distances& second, double speed) {
  const Distances* here = &first;
  const Distances* there = &second;
  std::size_t next_here = 1;
  std::size_t next_there = 1;
  double walked = 0;  // Up to the last pass through the origin.
  while (next_there < there->size()) {
    const double spare = (speed - 1) * (*there)[next_there] - walked;
    const std::size_t before = next_here;
    while (next_here < here->size() && 2 * (*here)[next_here] <= spare) ++next_here;
    if (next_here == before) return false;
    walked += 2 * (*here)[next_here - 1];
    std::swap(here, there);
    std::swap(next_here, next_there);
  }
  return true;
}

bool is_enough(const Distances& left, const Distances& right, double speed) {
  return is_enough_from(left, right, speed) || is_enough_from(right, left, speed);
}

}  // namespace

int main() {
  int n = 0;
  if (std::scanf("%d", &n) != 1) return 1;
  Distances left = {0};
  Distances right = {0};
  for (int i = 0; i < n; ++i) {
    int x = 0;
    if (std::scanf("%d", &x) != 1) return 1;
    (x < 0 ? left : right).push_back(std::abs(x));
  }
  std::sort(left.begin(), left.end());

  double low = 1;
  double high = 10;
  for (int step = 0; step < 45; ++step) {
    const double middle = (low + high) / 2;
    if (is_enough(left, right, middle)) {
      high = middle;
    } else {
      low = middle;
    }
  }
  std::printf("%.12f\n", high);
}
