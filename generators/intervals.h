#pragma once

#include <algorithm>
#include <cstdint>

#include "arrays.h"

// Lists of `count` intervals (left, right) with low ≤ left ≤ right ≤ high.
namespace judge::intervals {

// The intervals between the two ends that `draw(position)` gives.
template <class Draw>
Pairs each(std::int64_t count, std::int64_t low, std::int64_t high, Draw draw) {
  Pairs pairs(count);
  for (std::int64_t i = 0; i < count; ++i) {
    const std::pair<WideInteger, WideInteger> ends = draw(i);
    pairs[i] = {values::clamp(std::min(ends.first, ends.second), low, high),
                values::clamp(std::max(ends.first, ends.second), low, high)};
  }
  return pairs;
}

inline Pairs from_ends(const Numbers& ends) {
  return each(static_cast<std::int64_t>(ends.size() / 2), INT64_MIN, INT64_MAX,
              [&](auto i) { return std::pair(ends[2 * i], ends[2 * i + 1]); });
}

inline Pairs uniform(Random& random, std::int64_t count, std::int64_t low, std::int64_t high) {
  return from_ends(random.integers(2 * count, low, high));
}

// On so few coordinates that many ends meet.
inline Pairs crowded(Random& random, std::int64_t count, std::int64_t low, std::int64_t high) {
  return from_ends(arrays::tiny(random, 2 * count, low, high));
}

inline Pairs whole(Random& /*random*/, std::int64_t count, std::int64_t low, std::int64_t high) {
  return each(count, low, high, [&](auto) { return std::pair(low, high); });
}

inline Pairs wide(Random& random, std::int64_t count, std::int64_t low, std::int64_t high) {
  const std::int64_t reach = values::between(0, high / 2 - low / 2, 1, 20) + 1;
  return each(count, low, high, [&](auto) {
    const std::int64_t left = values::near(random, low, reach, low, high);
    return std::pair(left, values::near(random, high, reach, low, high));
  });
}

inline Pairs narrow(Random& random, std::int64_t count, std::int64_t low, std::int64_t high) {
  const std::int64_t longest = random.pick({0, 1, 3, 20});
  return each(count, low, high, [&](auto) {
    const WideInteger left = random.integer(low, high);
    return std::pair(left, left + random.integer(0, longest));
  });
}

inline Pairs nested(Random& /*random*/, std::int64_t count, std::int64_t low, std::int64_t high) {
  return each(count, low, high, [&](auto i) {
    return std::pair(values::between(low, high, i, 2 * count),
                     values::between(low, high, 2 * count - i, 2 * count));
  });
}

// Each starts where the one before ends, or just before or after that.
inline Pairs chained(Random& random, std::int64_t count, std::int64_t low, std::int64_t high) {
  const std::int64_t gap = random.pick({0, 0, 1, -1});
  return each(count, low, high, [&](auto i) {
    return std::pair(WideInteger{values::between(low, high, i, count)} + gap,
                     values::between(low, high, i + 1, count));
  });
}

// Blocks whose length is a power of 2, as are the nodes of a segment tree.
inline Pairs aligned(Random& random, std::int64_t count, std::int64_t low, std::int64_t high) {
  const std::int64_t span = values::clamp(WideInteger{high} - low + 1, 1, INT64_MAX);
  std::int64_t length = 1;
  while (length <= span / 4 && (length < 2048 || random.chance(0.5))) length *= 2;
  return each(count, low, high, [&](auto) {
    const WideInteger left = low + WideInteger{length} * random.integer(0, span / length - 1);
    return std::pair(left, left + length - 1);
  });
}

// All start at the lower bound, or all end at the upper.
inline Pairs anchored(Random& random, std::int64_t count, std::int64_t low, std::int64_t high) {
  const std::int64_t anchor = random.pick({low, high});
  return each(count, low, high, [&](auto) { return std::pair(anchor, random.integer(low, high)); });
}

// No two ends are the same, if the range has room for that: a matching, or chords of a circle.
inline Pairs matched(Random& random, std::int64_t count, std::int64_t low, std::int64_t high) {
  if (WideInteger{high} - low + 1 < 2 * WideInteger{count})
    return uniform(random, count, low, high);
  return from_ends(random.distinct(2 * count, low, high));
}

}  // namespace judge::intervals
