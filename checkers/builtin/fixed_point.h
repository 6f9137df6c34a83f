#pragma once

#include <cstdint>
#include <optional>
#include <string_view>

#include "checkers/builtin/flags.h"

namespace judge {

/// The fastest path, for numbers as most programs print them: at most 18 digits and no exponent.
/// It works in integers, so it also settles an error that lies exactly on the bound.
class FixedPointTolerance {
 public:
  /// The number units / 10^decimals.
  struct Number {
    std::int64_t units = 0;
    std::int64_t decimals = 0;
  };

  explicit FixedPointTolerance(const CompareOptions& options);

  /// The error, if this path can prove the output within tolerance.
  std::optional<double> tolerated_error(std::string_view answer, std::string_view output) const;

 private:
  std::optional<Number> absolute_;
  std::optional<Number> relative_;
  bool usable_;
};

}  // namespace judge
