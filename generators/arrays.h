#pragma once

#include <algorithm>
#include <cstdint>

#include "values.h"

// Lists of `count` numbers from `low` to `high`. orders.h rearranges them.
namespace judge::arrays {

// The list of what `draw(position)` gives.
template <class Draw>
Numbers each(std::int64_t count, Draw draw) {
  Numbers numbers(count);
  for (std::int64_t i = 0; i < count; ++i) numbers[i] = draw(i);
  return numbers;
}

// Numbers of one kind from values.h, such as `of_kind<values::prime>`.
template <std::int64_t (*draw)(Random&, std::int64_t, std::int64_t)>
Numbers of_kind(Random& random, std::int64_t count, std::int64_t low, std::int64_t high) {
  Numbers pool =
      each(std::min<std::int64_t>(count, 500), [&](auto) { return draw(random, low, high); });
  return each(count, [&](std::size_t i) { return i < pool.size() ? pool[i] : random.pick(pool); });
}

inline Numbers uniform(Random& random, std::int64_t count, std::int64_t low, std::int64_t high) {
  return random.integers(count, low, high);
}

inline Numbers least(Random& /*random*/, std::int64_t count, std::int64_t low,
                     std::int64_t /*high*/) {
  return each(count, [&](auto) { return low; });
}

inline Numbers greatest(Random& random, std::int64_t count, std::int64_t low, std::int64_t high) {
  return least(random, count, high, low);
}

inline Numbers zeros(Random& random, std::int64_t count, std::int64_t low, std::int64_t high) {
  return least(random, count, values::clamp(0, low, high), high);
}

inline Numbers equal(Random& random, std::int64_t count, std::int64_t low, std::int64_t high) {
  return least(random, count, values::any_magnitude(random, low, high), high);
}

inline Numbers around(Random& random, std::int64_t count, std::int64_t middle, std::int64_t low,
                      std::int64_t high) {
  const auto reach = random.pick<std::int64_t>({1, 2, 3, 5, 10, 30, 100, count});
  return each(count, [&](auto) { return values::near(random, middle, reach, low, high); });
}

inline Numbers tiny(Random& random, std::int64_t count, std::int64_t low, std::int64_t high) {
  return around(random, count, 0, low, high);
}

inline Numbers near_top(Random& random, std::int64_t count, std::int64_t low, std::int64_t high) {
  return around(random, count, high, low, high);
}

inline Numbers near_bottom(Random& random, std::int64_t count, std::int64_t low,
                           std::int64_t high) {
  return around(random, count, low, low, high);
}

inline Numbers extremes(Random& random, std::int64_t count, std::int64_t low, std::int64_t high) {
  const std::int64_t reach = random.pick({0, 0, 1, 3});
  return each(count, [&](auto) {
    return values::near(random, random.pick<std::int64_t>({low, low, high, high, 0}), reach, low,
                        high);
  });
}

inline Numbers magnitudes(Random& random, std::int64_t count, std::int64_t low, std::int64_t high) {
  return each(count, [&](auto) { return values::any_magnitude(random, low, high); });
}

// Uniform, within a smaller range than is allowed.
inline Numbers modest(Random& random, std::int64_t count, std::int64_t low, std::int64_t high) {
  const std::int64_t reach = values::any_magnitude(random, 1, std::max<std::int64_t>(high, 1));
  return each(count, [&](auto) { return values::near(random, 0, reach, low, high); });
}

inline Numbers negative(Random& random, std::int64_t count, std::int64_t low, std::int64_t high) {
  return (random.chance(0.5) ? tiny : uniform)(random, count, low, values::clamp(-1, low, high));
}

inline Numbers positive(Random& random, std::int64_t count, std::int64_t low, std::int64_t high) {
  return (random.chance(0.5) ? tiny : uniform)(random, count, values::clamp(1, low, high), high);
}

inline Numbers few_values(Random& random, std::int64_t count, std::int64_t low, std::int64_t high) {
  const Numbers pool = magnitudes(random, random.pick({2, 2, 3, 5}), low, high);
  return each(count, [&](auto) { return random.pick(pool); });
}

// Groups of numbers that differ only in their last digits.
inline Numbers clusters(Random& random, std::int64_t count, std::int64_t low, std::int64_t high) {
  const auto groups = random.pick<std::int64_t>({1, 2, 4, 1 + count / 2});
  const Numbers middles = (random.chance(0.5) ? magnitudes : uniform)(random, groups, low, high);
  const std::int64_t reach = random.pick({1, 3, 50, 1000});
  return each(count,
              [&](auto) { return values::near(random, random.pick(middles), reach, low, high); });
}

// Rising by 1, from the lower bound or from 1. Shuffled, they are a permutation.
inline Numbers consecutive(Random& /*random*/, std::int64_t count, std::int64_t low,
                           std::int64_t high) {
  const WideInteger first = low < 0 && high >= count ? 1 : low;
  return each(count, [&](auto i) { return values::clamp(first + i, low, high); });
}

inline Numbers spread(Random& /*random*/, std::int64_t count, std::int64_t low, std::int64_t high) {
  return each(count, [&](auto i) { return values::between(low, high, i, count - 1); });
}

// Each is about twice the one before, until the bound starts them again.
inline Numbers doubling(Random& random, std::int64_t count, std::int64_t low, std::int64_t high) {
  const std::int64_t noise = random.pick({0, 0, 1});
  WideInteger size = 0;
  return each(count, [&](auto) {
    size = size == 0 || 2 * size > high ? 1 : 2 * size + random.integer(0, noise);
    return values::clamp(low < 0 && random.chance(0.5) ? -size : size, low, high);
  });
}

// All are alike but one, which is first, last or anywhere.
inline Numbers outlier(Random& random, std::int64_t count, std::int64_t low, std::int64_t high) {
  if (count == 0) return {};
  const bool is_peak = random.chance(0.5);
  Numbers numbers = around(random, count, is_peak ? 0 : high, low, high);
  const std::int64_t anywhere = random.integer(0, count - 1);
  numbers[random.pick<std::int64_t>({0, count - 1, anywhere})] = is_peak ? high : low;
  return numbers;
}

inline Numbers periodic(Random& random, std::int64_t count, std::int64_t low, std::int64_t high) {
  const auto draw = random.chance(0.5) ? extremes : tiny;
  const Numbers period = draw(random, random.integer(2, 5), low, high);
  return each(count, [&](std::size_t i) { return period[i % period.size()]; });
}

// Each differs from the one before by 1 at most.
inline Numbers walk(Random& random, std::int64_t count, std::int64_t low, std::int64_t high) {
  std::int64_t last = 0;
  return each(count, [&](auto) { return last = values::near(random, last, 1, low, high); });
}

inline Numbers multiples(Random& random, std::int64_t count, std::int64_t low, std::int64_t high) {
  const std::int64_t factor = values::any_magnitude(random, 2, std::max<std::int64_t>(2, high / 4));
  return each(count, [&](auto) {
    return values::clamp(WideInteger{random.integer(low, high) / factor} * factor, low, high);
  });
}

// Rising from `first` by `gap`, which in some lists is now and then 1 more or less.
inline Numbers with_gaps(Random& random, std::int64_t count, std::int64_t first, std::int64_t gap) {
  const double noise = random.pick({0.0, 0.02, 0.3});
  WideInteger last = WideInteger{first} - gap;
  return each(count, [&](auto) {
    last += WideInteger{gap} + (random.chance(noise) ? random.pick({-1, 1}) : 0);
    return values::clamp(last, INT64_MIN, INT64_MAX);
  });
}

inline Numbers steps(Random& random, std::int64_t count, std::int64_t low, std::int64_t high) {
  const std::int64_t widest = values::clamp((WideInteger{high} - low) / (count + 1), 1, INT64_MAX);
  const std::int64_t gap = values::any_magnitude(random, 1, widest);
  Numbers numbers = with_gaps(random, count, values::near(random, low, gap, low, high), gap);
  for (auto& number : numbers) number = values::clamp(number, low, high);
  return numbers;
}

// Another shape at each call, for inputs of many cases.
inline Numbers mixed(Random& random, std::int64_t count, std::int64_t low, std::int64_t high) {
  return random.pick({tiny, tiny, tiny, tiny, modest, modest, uniform, equal, extremes, magnitudes,
                      near_top, negative, few_values, clusters, outlier, walk})(random, count, low,
                                                                                high);
}

}  // namespace judge::arrays
