// Mistake: prints the default six decimals, while the tolerance is 1e-9.
#include <algorithm>
#include <cstddef>
#include <cstdio>
#include <cstdlib>
#include <vector>

namespace {

using Distances = std::vector<double>;  // Of one side, from the origin outwards.

constexpr double never = 1e18;

double in_time(double walked, double distance, double speed) {
  return walked <= speed * distance ? walked : never;
}

// In round i, at_left[j] and at_right[j] are the shortest walks that reach i points on the left and
// j on the right in time, and end at that end.
bool is_enough(const Distances& left, const Distances& right, double speed) {
  Distances at_left(right.size(), never);
  Distances at_right(right.size(), never);
  at_left[0] = 0;
  at_right[0] = 0;
  for (std::size_t i = 0; i < left.size(); ++i) {
    for (std::size_t j = 0; i > 0 && j < right.size(); ++j) {
      const double walked = left[i] + std::min(at_left[j] - left[i - 1], at_right[j] + right[j]);
      at_left[j] = in_time(walked, left[i], speed);
      at_right[j] = never;
    }
    for (std::size_t j = 1; j < right.size(); ++j) {
      const double walked =
          right[j] + std::min(at_right[j - 1] - right[j - 1], at_left[j - 1] + left[i]);
      at_right[j] = in_time(walked, right[j], speed);
    }
  }
  return std::min(at_left.back(), at_right.back()) < never;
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
  std::printf("%f\n", high);
}
