// Points drawn evenly from one range of distances on each side.
//   n, left               the number of points, and how many of them are negative
//   min, max              the distances on the right
//   left_min, left_max    the distances on the left, if they differ
//   mirror                swap the sides
#include "generator.h"
#include "points.h"

int main(int argc, char** argv) {
  judge::Generator gen(argc, argv);
  const auto n = gen.integer("n", 1000);
  const auto left_count = gen.integer("left", n / 2);
  const auto min = gen.integer("min", 1);
  const auto max = gen.integer("max", max_distance);
  const auto left_min = gen.integer("left_min", min);
  const auto left_max = gen.integer("left_max", max);
  const bool mirror = gen.flag("mirror");
  auto random = gen.start();

  const Points left = random.increasing(left_count, left_min, left_max);
  const Points right = random.increasing(n - left_count, min, max);
  print_points(left, right, mirror);
}
