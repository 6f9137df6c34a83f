// Try every order in which the two sides can be merged, and take the least speed that any of them
// needs. No bisection and no table. O(2^N), so it refuses large inputs.
#include <algorithm>
#include <cmath>
#include <cstdio>
#include <vector>

namespace {

constexpr int largest_n = 22;

// The least speed for the points up to `left` and from `right` on, which are still to be reached.
double least_speed(const std::vector<double>& points, int left, int right, double position,
                   double walked) {
  const int n = static_cast<int>(points.size());
  if (left < 0 && right == n) return 1;
  const auto go_to = [&](double x, int next_left, int next_right) {
    const double total = walked + std::abs(x - position);
    return std::max(total / std::abs(x), least_speed(points, next_left, next_right, x, total));
  };
  double best = 1e18;
  if (left >= 0) best = std::min(best, go_to(points[left], left - 1, right));
  if (right < n) best = std::min(best, go_to(points[right], left, right + 1));
  return best;
}

}  // namespace

int main() {
  int n = 0;
  if (std::scanf("%d", &n) != 1) return 1;
  if (n > largest_n) {
    std::fputs("too large for brute force\n", stderr);
    return 1;
  }
  std::vector<double> points(n);
  int negatives = 0;
  for (double& x : points) {
    if (std::scanf("%lf", &x) != 1) return 1;
    if (x < 0) ++negatives;
  }
  std::printf("%.14f\n", least_speed(points, negatives - 1, negatives, 0, 0));
}
