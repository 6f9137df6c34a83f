#include "judge/model/checker.h"

#include "judge/base/error.h"

namespace judge {

CheckerOptions CheckerOptions::from_flags(const std::vector<std::string>& flags) {
  try {
    return {.comparison = parse_compare_flags(flags)};
  } catch (const std::invalid_argument& error) {
    throw UsageError(error.what());
  }
}

std::vector<std::string> CheckerOptions::words() const {
  return arguments.empty() ? compare_flags(comparison) : arguments;
}

}  // namespace judge
