// Distances that grow by a factor, which forces many turns and high speeds.
//   n, min, max   the number of points, and the least and greatest distance
//   jitter        how far a step may stray from the average step, in percent
//   run           how many points in a row go to one side; 0 tosses a coin for each
//   tighten       how much smaller the last step is than the first, in percent; below 0 it is
//                 larger. The walk is hardest where the steps are small.
//   inner, outer  extra points on each side, crowded just inside `min` or near 10^9. They leave
//                 the hard part at one end, and a table of intervals with few dead states.
//   mirror        swap the sides
#include "generator.h"
#include "points.h"

namespace {

// Each distance exceeds the one before by rate * weight parts in 10^10, and by at least 1.
// The list ends early if it passes `max`.
Points grow(std::int64_t min, std::int64_t max, const Points& weights, std::int64_t rate) {
  Points distances = {min};
  for (const std::int64_t weight : weights) {
    const std::int64_t last = distances.back();
    const std::int64_t step = (last * rate / 100'000 * weight + 50'000) / 100'000;
    const std::int64_t next = last + std::max<std::int64_t>(1, step);
    if (next > max) break;
    distances.push_back(next);
  }
  return distances;
}

// The fastest growth at which every point fits, with the last one moved out to `max`.
Points fit(std::int64_t min, std::int64_t max, const Points& weights) {
  std::int64_t fits = 0;
  std::int64_t too_fast = 1'000'000'000;
  while (too_fast - fits > 1) {
    const std::int64_t rate = (fits + too_fast) / 2;
    if (grow(min, max, weights, rate).size() > weights.size()) {
      fits = rate;
    } else {
      too_fast = rate;
    }
  }
  Points distances = grow(min, max, weights, fits);
  distances.back() = max;
  return distances;
}

}  // namespace

int main(int argc, char** argv) {
  judge::Generator gen(argc, argv);
  const auto n = gen.integer("n", 1000);
  const auto min = gen.integer("min", 1);
  const auto max = gen.integer("max", max_distance);
  const auto jitter = gen.integer("jitter", 0);
  const auto run = gen.integer("run", 1);
  const auto tighten = gen.integer("tighten", 0);
  const auto inner = gen.integer("inner", 0);
  const auto outer = gen.integer("outer", 0);
  const bool mirror = gen.flag("mirror");
  gen.require(n >= 2 && min >= 1 && max - min >= n - 1, "n points must fit from min to max");
  auto random = gen.start();

  Points weights = random.integers(n - 1, 100 - jitter, 100 + jitter);
  for (int i = 0; i < n - 1; ++i) weights[i] *= 100 - tighten * i / n;
  const Points distances = fit(min, max, weights);

  Points left;
  Points right;
  for (int i = 0; i < n; ++i) {
    const bool goes_left = run == 0 ? random.chance(0.5) : i / run % 2 == 0;
    (goes_left ? left : right).push_back(distances[i]);
  }
  for (Points* side : {&left, &right}) {
    const Points near = random.increasing(inner, min / 10 * 9, min - 1);
    const Points far = random.increasing(outer, max_distance / 10 * 9, max_distance);
    side->insert(side->end(), near.begin(), near.end());
    side->insert(side->end(), far.begin(), far.end());
  }
  print_points(left, right, mirror);
}
