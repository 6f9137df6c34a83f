#pragma once

#include <algorithm>
#include <cstdint>
#include <string>
#include <string_view>

#include "arrays.h"
#include "words.h"

// One part of an input made from another, which is not empty: a query that hits, a sum that can be
// reached, a pattern that occurs.
namespace judge::derived {

inline Numbers same(Random& /*random*/, const Numbers& source, std::int64_t count) {
  return arrays::each(count, [&](std::size_t i) { return source[i % source.size()]; });
}

inline Numbers backwards(Random& random, const Numbers& source, std::int64_t count) {
  return same(random, {source.rbegin(), source.rend()}, count);
}

inline Numbers rearranged(Random& random, const Numbers& source, std::int64_t count) {
  Numbers numbers = source;
  random.shuffle(numbers);
  return same(random, numbers, count);
}

// Each is the source's number in that place, or next to it.
inline Numbers close(Random& random, const Numbers& source, std::int64_t count) {
  Numbers numbers = same(random, source, count);
  for (auto& number : numbers) number = values::near(random, number, 1, INT64_MIN, INT64_MAX);
  return numbers;
}

// The source's least or greatest, or next to it.
inline Numbers ends(Random& random, const Numbers& source, std::int64_t count) {
  const auto [least, greatest] = std::minmax_element(source.begin(), source.end());
  return close(random, rearranged(random, {*least, *greatest}, 2), count);
}

// Sums of one or two of the source's numbers, of a stretch of them, or of all; some are off by 1.
inline Numbers sums(Random& random, const Numbers& source, std::int64_t count) {
  std::vector<WideInteger> before{0};
  for (const std::int64_t number : source) before.push_back(before.back() + number);
  const std::int64_t noise = random.pick({0, 0, 1});
  return arrays::each(count, [&](auto) {
    const std::size_t one = random.index(source.size());
    const std::size_t other = random.index(source.size());
    const auto sum = random.pick<WideInteger>(
        {source[one], WideInteger{source[one]} + source[other],
         before[std::max(one, other) + 1] - before[std::min(one, other)], before.back()});
    return values::near(random, sum, noise, INT64_MIN, INT64_MAX);
  });
}

// Rising by one of the source's numbers, as when that is the longest jump allowed.
inline Numbers gaps(Random& random, const Numbers& source, std::int64_t count) {
  const std::int64_t gap = random.pick(source);
  return arrays::with_gaps(random, count, random.pick<std::int64_t>({0, 1, gap}), gap);
}

// Multiples of the source's numbers, where a quotient is rounded the wrong way; some are off by 1.
inline Numbers multiples(Random& random, const Numbers& source, std::int64_t count) {
  const std::int64_t noise = random.pick({0, 0, 1});
  const std::int64_t most = random.pick({3, 10, 1000});
  Numbers numbers = same(random, source, count);
  for (auto& number : numbers) {
    const WideInteger multiple = WideInteger{number} * random.integer(1, most);
    number = values::near(random, multiple, noise, INT64_MIN, INT64_MAX);
  }
  return numbers;
}

// The source's start, or the source over and over.
inline std::string prefix(Random& /*random*/, const std::string& source, std::int64_t length,
                          std::string_view /*alphabet*/) {
  return words::repeated(source, length);
}

inline std::string substring(Random& random, const std::string& source, std::int64_t length,
                             std::string_view /*alphabet*/) {
  const std::int64_t spare = std::max<std::int64_t>(0, std::int64_t(source.size()) - length);
  const std::int64_t anywhere = random.integer(0, spare);
  return words::repeated(source.substr(random.pick({spare, anywhere, anywhere})), length);
}

// A substring with one letter changed, mostly the last.
inline std::string near_miss(Random& random, const std::string& source, std::int64_t length,
                             std::string_view alphabet) {
  std::string word = substring(random, source, length, alphabet);
  if (word.empty()) return word;
  char& letter = word[random.chance(0.6) ? word.size() - 1 : random.index(word.size())];
  letter = alphabet[(letter == alphabet[0] ? 1 : 0) % alphabet.size()];
  return word;
}

// The source's start with its first two letters swapped. For words::thue_morse, it has the same
// hash.
inline std::string complement(Random& random, const std::string& source, std::int64_t length,
                              std::string_view alphabet) {
  const char one = source.front();
  const char other = source[std::min(source.find_first_not_of(one), source.size() - 1)];
  std::string word = prefix(random, source, length, alphabet);
  for (char& letter : word) letter = letter == one ? other : letter == other ? one : letter;
  return word;
}

inline std::string mirrored(Random& /*random*/, const std::string& source, std::int64_t length,
                            std::string_view /*alphabet*/) {
  return words::repeated({source.rbegin(), source.rend()}, length);
}

inline std::string rotated(Random& random, const std::string& source, std::int64_t length,
                           std::string_view /*alphabet*/) {
  const std::size_t start = random.index(source.size());
  return words::repeated(source.substr(start) + source.substr(0, start), length);
}

inline std::string anagram(Random& random, const std::string& source, std::int64_t length,
                           std::string_view alphabet) {
  std::string word = prefix(random, source, length, alphabet);
  random.shuffle(word);
  return word;
}

}  // namespace judge::derived
