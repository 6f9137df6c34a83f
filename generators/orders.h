#pragma once

#include <algorithm>
#include <cstdint>

#include "values.h"

// Ways to rearrange a list.
namespace judge::orders {

// Sorts the numbers, and moves equal ones apart as little as the bounds allow.
inline void make_increasing(Numbers& numbers, std::int64_t low, std::int64_t high) {
  std::sort(numbers.begin(), numbers.end());
  for (std::size_t i = 1; i < numbers.size(); ++i)
    numbers[i] = std::max(numbers[i], values::clamp(WideInteger{numbers[i - 1]} + 1, low, high));
  for (std::size_t i = numbers.size(); i-- > 1;) {
    numbers[i - 1] =
        std::min(numbers[i - 1], values::clamp(WideInteger{numbers[i]} - 1, low, high));
  }
}

inline void shuffled(Random& random, Numbers& numbers) { random.shuffle(numbers); }

inline void sorted(Random& /*random*/, Numbers& numbers) {
  std::sort(numbers.begin(), numbers.end());
}

inline void reversed(Random& /*random*/, Numbers& numbers) {
  std::sort(numbers.rbegin(), numbers.rend());
}

inline void nearly_sorted(Random& random, Numbers& numbers) {
  sorted(random, numbers);
  if (numbers.empty()) return;
  const std::size_t one = random.index(numbers.size());
  std::swap(numbers[one], numbers[random.index(numbers.size())]);
}

// Rising, then falling.
inline void peak(Random& random, Numbers& numbers) {
  sorted(random, numbers);
  const Numbers rising = numbers;
  for (std::size_t i = 0; i < rising.size(); ++i)
    numbers[i % 2 == 0 ? i / 2 : rising.size() - 1 - i / 2] = rising[i];
}

inline void valley(Random& random, Numbers& numbers) {
  peak(random, numbers);
  const auto half = static_cast<std::ptrdiff_t>(numbers.size() / 2);
  std::rotate(numbers.begin(), numbers.begin() + half, numbers.end());
}

// The least, the greatest, the next least, and so on.
inline void zigzag(Random& random, Numbers& numbers) {
  sorted(random, numbers);
  const Numbers rising = numbers;
  for (std::size_t i = 0; i < rising.size(); ++i)
    numbers[i] = rising[i % 2 == 0 ? i / 2 : rising.size() - 1 - i / 2];
}

// The second half becomes a mirror image of the first.
inline void mirrored(Random& /*random*/, Numbers& numbers) {
  std::copy_n(numbers.begin(), numbers.size() / 2, numbers.rbegin());
}

inline void rotated(Random& random, Numbers& numbers) {
  sorted(random, numbers);
  if (numbers.size() < 2) return;
  const auto last = static_cast<std::int64_t>(numbers.size()) - 1;
  const auto shift = random.pick<std::int64_t>({1, last, random.integer(1, last)});
  std::rotate(numbers.begin(), numbers.begin() + shift, numbers.end());
}

// Sattolo's algorithm.
inline void one_cycle(Random& random, Numbers& numbers) {
  sorted(random, numbers);
  for (std::size_t i = 1; i < numbers.size(); ++i) std::swap(numbers[i], numbers[random.index(i)]);
}

// Sorted, and then each changes places with one other.
inline void swapped_pairs(Random& random, Numbers& numbers) {
  sorted(random, numbers);
  const Numbers places = random.permutation(static_cast<std::int64_t>(numbers.size()), 0);
  for (std::size_t i = 1; i < places.size(); i += 2)
    std::swap(numbers[places[i - 1]], numbers[places[i]]);
}

// A quicksort whose pivot is the middle element always picks the greatest.
inline void against_middle_pivot(Random& random, Numbers& numbers) {
  sorted(random, numbers);
  for (std::size_t i = 2; i < numbers.size(); ++i) std::swap(numbers[i], numbers[i / 2]);
}

// Musser's sequence, against a pivot that is the median of the first, middle and last.
inline void against_median_of_three(Random& random, Numbers& numbers) {
  sorted(random, numbers);
  const Numbers rising = numbers;
  const std::size_t half = rising.size() / 4 * 2;
  for (std::size_t i = 0; i < half; ++i) {
    numbers[i] = rising[i % 2 == 0 ? i : half + i - 1];
    numbers[half + i] = rising[2 * i + 1];
  }
}

}  // namespace judge::orders
