// Mistake: skips the bisection by keeping, for each interval, the walk that has needed the lowest
// speed so far. A shorter walk that needed more may be the only one that does well later.
#include <algorithm>
#include <cstddef>
#include <cstdio>
#include <cstdlib>
#include <utility>
#include <vector>

namespace {

using Distances = std::vector<double>;   // Of one side, from the origin outwards.
using Walk = std::pair<double, double>;  // The speed that it needs, and its length.

constexpr Walk never = {1e18, 1e18};

Walk extend(const Walk& walk, double step, double deadline) {
  const double length = walk.second + step;
  return {std::max(walk.first, length / deadline), length};
}

double least_speed(const Distances& left, const Distances& right) {
  std::vector<Walk> at_left(right.size(), never);
  std::vector<Walk> at_right(right.size(), never);
  at_left[0] = {1, 0};
  for (std::size_t i = 0; i < left.size(); ++i) {
    for (std::size_t j = 0; i > 0 && j < right.size(); ++j) {
      at_left[j] = std::min(extend(at_left[j], left[i] - left[i - 1], left[i]),
                            extend(at_right[j], left[i] + right[j], left[i]));
      at_right[j] = never;
    }
    for (std::size_t j = 1; j < right.size(); ++j) {
      at_right[j] = std::min(extend(at_right[j - 1], right[j] - right[j - 1], right[j]),
                             extend(at_left[j - 1], right[j] + left[i], right[j]));
    }
  }
  return std::min(at_left.back(), at_right.back()).first;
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
  std::printf("%.12f\n", least_speed(left, right));
}
