#pragma once

#include <cmath>
#include <cstddef>
#include <cstdint>
#include <initializer_list>
#include <iterator>
#include <numeric>
#include <set>
#include <stdexcept>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

namespace judge {

// Random values that depend on the seed alone, not on the compiler, library or machine.
// Ranges include both ends. An impossible request throws std::invalid_argument.
// Make one draw per statement: compilers evaluate `f(draw(), draw())` in different orders.
class Random {
 public:
  explicit Random(std::uint64_t seed) : state_(seed) {}

  // 64 random bits (SplitMix64).
  std::uint64_t bits() {
    state_ += 0x9e3779b97f4a7c15;
    std::uint64_t mixed = state_;
    mixed = (mixed ^ (mixed >> 30)) * 0xbf58476d1ce4e5b9;
    mixed = (mixed ^ (mixed >> 27)) * 0x94d049bb133111eb;
    return mixed ^ (mixed >> 31);
  }

  std::int64_t integer(std::int64_t low, std::int64_t high) {
    expect(low <= high, "Random::integer: low is greater than high");
    return static_cast<std::int64_t>(static_cast<std::uint64_t>(low) + up_to(span(low, high)));
  }

  std::vector<std::int64_t> integers(std::int64_t count, std::int64_t low, std::int64_t high) {
    expect(count >= 0, "Random::integers: the count is negative");
    std::vector<std::int64_t> values(count);
    for (auto& value : values) value = integer(low, high);
    return values;
  }

  // A position in a sequence of this size.
  std::size_t index(std::size_t size) {
    expect(size > 0, "Random: there is nothing to choose from");
    return up_to(size - 1);
  }

  double real(double low, double high) {
    expect(low <= high && std::isfinite(high - low), "Random::real: not a finite range");
    // Written as a * b + c, this would be fused on some processors and rounded twice on others.
    return std::fma(high - low, fraction(), low);
  }

  bool chance(double probability) { return fraction() < probability; }

  template <class Sequence>
  auto pick(const Sequence& items) {
    return *std::next(std::begin(items), static_cast<std::ptrdiff_t>(index(std::size(items))));
  }

  template <class Item>
  Item pick(std::initializer_list<Item> items) {
    return items.begin()[index(items.size())];
  }

  template <class Sequence>
  void shuffle(Sequence& items) {
    using std::swap;
    for (std::size_t size = std::size(items); size > 1; --size) {
      swap(items[size - 1], items[index(size)]);
    }
  }

  // Different values in increasing order (Floyd's sampling).
  std::vector<std::int64_t> increasing(std::int64_t count, std::int64_t low, std::int64_t high) {
    if (count == 0) return {};
    expect(count > 0 && low <= high && span(1, count) <= span(low, high),
           "Random: the range does not hold that many distinct values");
    std::set<std::int64_t> chosen;
    for (std::int64_t left = count - 1; left >= 0; --left) {
      const std::int64_t top = high - left;
      if (!chosen.insert(integer(low, top)).second) chosen.insert(top);
    }
    return {chosen.begin(), chosen.end()};
  }

  // Different values in random order.
  std::vector<std::int64_t> distinct(std::int64_t count, std::int64_t low, std::int64_t high) {
    auto values = increasing(count, low, high);
    shuffle(values);
    return values;
  }

  // first, first + 1, ..., first + size - 1 in random order.
  std::vector<std::int64_t> permutation(std::int64_t size, std::int64_t first = 1) {
    expect(size >= 0, "Random::permutation: the size is negative");
    std::vector<std::int64_t> values(size);
    std::iota(values.begin(), values.end(), first);
    shuffle(values);
    return values;
  }

  std::string string(std::int64_t length,
                     std::string_view alphabet = "abcdefghijklmnopqrstuvwxyz") {
    expect(length >= 0, "Random::string: the length is negative");
    std::string text(length, ' ');
    for (char& letter : text) letter = pick(alphabet);
    return text;
  }

  // `count` numbers, none below `least`, that add up to `sum`. All such lists are equally likely.
  std::vector<std::int64_t> partition(std::int64_t sum, std::int64_t count,
                                      std::int64_t least = 1) {
    expect(count > 0 && sum >= count * least, "Random::partition: the sum has no such parts");
    const std::int64_t slots = sum - count * least + count - 1;
    auto cuts = increasing(count - 1, 0, slots - 1);
    cuts.push_back(slots);
    std::vector<std::int64_t> parts;
    std::int64_t start = 0;
    for (const std::int64_t cut : cuts) {
      parts.push_back(least + cut - start);
      start = cut + 1;
    }
    return parts;
  }

 private:
  static void expect(bool condition, const char* complaint) {
    if (!condition) throw std::invalid_argument(complaint);
  }

  static std::uint64_t span(std::int64_t low, std::int64_t high) {
    return static_cast<std::uint64_t>(high) - static_cast<std::uint64_t>(low);
  }

  double fraction() { return static_cast<double>(bits() >> 11) * 0x1p-53; }

  std::uint64_t up_to(std::uint64_t greatest) {
    if (greatest == UINT64_MAX) return bits();
    const std::uint64_t size = greatest + 1;
    // Draws below this would make the small remainders likelier than the rest.
    const std::uint64_t surplus = (UINT64_MAX - greatest) % size;
    std::uint64_t draw = bits();
    while (draw < surplus) draw = bits();
    return draw % size;
  }

  std::uint64_t state_;
};

}  // namespace judge
