#include "judge/model/input_stats.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "judge/base/text.h"

namespace judge {

bool meets(const InputStats& stats, const Conditions& conditions) {
  return std::all_of(conditions.begin(), conditions.end(), [&](const auto& condition) {
    const auto fact = stats.find(condition.first);
    return fact == stats.end() || condition.second.contains(fact->second.seen);
  });
}

std::string format_number(Number number) {
  const bool is_whole = std::abs(number) < 0x1p63L && number == std::floor(number);
  if (is_whole) return std::to_string(static_cast<long long>(number));
  if (number >= 0x1p63L && number < 0x1p64L)
    return std::to_string(static_cast<unsigned long long>(number));
  return fmt::format("{}", static_cast<double>(number));
}

std::string describe(const Conditions& conditions) {
  std::vector<std::string> parts;
  for (const auto& [name, range] : conditions) {
    const std::string low = format_number(range.low);
    const std::string high = format_number(range.high);
    if (range.low == range.high) {
      parts.push_back(fmt::format("{} = {}", name, low));
    } else if (std::isinf(range.low)) {
      parts.push_back(fmt::format("{} ≤ {}", name, high));
    } else if (std::isinf(range.high)) {
      parts.push_back(fmt::format("{} ≥ {}", name, low));
    } else {
      parts.push_back(fmt::format("{} ≤ {} ≤ {}", low, name, high));
    }
  }
  return join(parts, ", ");
}

}  // namespace judge
