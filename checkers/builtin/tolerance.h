#pragma once

#include <optional>
#include <string_view>

#include "checkers/builtin/decimal.h"
#include "checkers/builtin/flags.h"

namespace judge {

/// How far a number is from its answer.
struct Deviation {
  bool tolerated;  ///< Exact; the bound is inclusive.
  double error;    ///< Approximate; the lesser of the enabled kinds of error.
};

/// The fast path: the error, if both texts are numbers and doubles prove them within tolerance.
std::optional<double> clearly_tolerated_error(std::string_view answer, std::string_view output,
                                              const CompareOptions& options);

/// The exact path. Its time does not depend on the exponents. `answer` must be in range.
Deviation exact_deviation(const Decimal& answer, const Decimal& output,
                          const CompareOptions& options);

}  // namespace judge
