// Bisect the speed over a table of intervals, where one transition is a whole sweep from the far
// end of any smaller interval. Right, but O(N^3) a check: fast enough for N <= 200 only, so 70
// points.
#include <algorithm>
#include <cstddef>
#include <cstdio>
#include <cstdlib>
#include <vector>

namespace {

using Distances = std::vector<double>;  // Of one side, from the origin outwards.
using Table = std::vector<Distances>;

constexpr double never = 1e18;

// The shortest walk that turns at distance `turn` on the other side and sweeps out to side[last].
// before[k][column] is the length of a walk to that turn which has covered k points of `side`.
double sweep(const Table& before, std::size_t column, double turn, const Distances& side,
             std::size_t last, double speed) {
  double best = never;
  for (std::size_t k = 0; k < last; ++k) {
    const double at_origin = before[k][column] + turn;
    // The first new point is the hardest to reach in time.
    if (at_origin + side[k + 1] <= speed * side[k + 1])
      best = std::min(best, at_origin + side[last]);
  }
  return best;
}

bool is_enough(const Distances& left, const Distances& right, double speed) {
  Table at_right(left.size(), Distances(right.size(), never));
  Table at_left(right.size(), Distances(left.size(), never));
  at_right[0][0] = 0;
  at_left[0][0] = 0;
  for (std::size_t i = 0; i < left.size(); ++i) {
    for (std::size_t j = 0; j < right.size(); ++j) {
      if (i > 0) at_left[j][i] = sweep(at_right, j, right[j], left, i, speed);
      if (j > 0) at_right[i][j] = sweep(at_left, i, left[i], right, j, speed);
    }
  }
  return std::min(at_left.back().back(), at_right.back().back()) < never;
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
  for (int step = 0; step < 60; ++step) {
    const double middle = (low + high) / 2;
    if (is_enough(left, right, middle)) {
      high = middle;
    } else {
      low = middle;
    }
  }
  std::printf("%.12f\n", high);
}
