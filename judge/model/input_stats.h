#pragma once

#include <algorithm>
#include <limits>
#include <map>
#include <string>
#include <vector>

namespace judge {

// Holds every 64-bit integer exactly, and decimals too.
using Number = long double;

struct Range {
  Number low = -std::numeric_limits<Number>::infinity();
  Number high = std::numeric_limits<Number>::infinity();

  static constexpr Range none() { return {Range{}.high, Range{}.low}; }

  bool is_empty() const { return low > high; }
  bool contains(const Range& other) const { return low <= other.low && other.high <= high; }

  void include(const Range& other) {
    *this = {std::min(low, other.low), std::max(high, other.high)};
  }
  void include(Number value) { include({value, value}); }
};

// What a validator read under one name in one input. A property is 0 or 1, and has no bounds.
struct ValueStats {
  Range seen;
  Range allowed{};
  bool waives_low = false;   // No test need reach that bound,
  bool waives_high = false;  // or this.
};

using InputStats = std::map<std::string, ValueStats>;

// Name by name, the range in which all that was read must lie.
using Conditions = std::map<std::string, Range>;

// A name that the validator did not read in this input meets any condition.
bool meets(const InputStats& stats, const Conditions& conditions);

// "200", "1000000000", "0.5".
std::string format_number(Number number);

// "n ≤ 200, tree = 1"; empty without conditions.
std::string describe(const Conditions& conditions);

}  // namespace judge
