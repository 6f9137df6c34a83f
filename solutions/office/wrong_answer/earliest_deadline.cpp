// Mistake: visits the points in the order of their deadlines. That crosses the origin far more
// often than it has to.
#include <algorithm>
#include <cmath>
#include <cstdio>
#include <vector>

int main() {
  int n = 0;
  if (std::scanf("%d", &n) != 1) return 1;
  std::vector<double> points(n);
  for (double& x : points) {
    if (std::scanf("%lf", &x) != 1) return 1;
  }
  std::stable_sort(points.begin(), points.end(),
                   [](double a, double b) { return std::abs(a) < std::abs(b); });

  double position = 0;
  double walked = 0;
  double speed = 1;
  for (const double x : points) {
    walked += std::abs(x - position);
    position = x;
    speed = std::max(speed, walked / std::abs(x));
  }
  std::printf("%.12f\n", speed);
}
