#pragma once

#include <algorithm>
#include <cstdint>
#include <vector>

#include "generator.h"

using Points = std::vector<std::int64_t>;

constexpr std::int64_t max_distance = 1'000'000'000;

// Prints the input with points at these distances on either side, or its mirror image.
inline void print_points(const Points& left, const Points& right, bool mirror) {
  Points points = mirror ? left : right;
  for (const std::int64_t distance : mirror ? right : left) points.push_back(-distance);
  std::sort(points.begin(), points.end());
  judge::print_line(points.size());
  judge::print_lines(points);
}
