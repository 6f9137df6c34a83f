#pragma once

#include <algorithm>
#include <optional>
#include <string>
#include <vector>

#include "checkers/builtin/decimal.h"

namespace judge {

/// One tolerance, as it was written, exactly, and as a double.
struct Tolerance {
  std::string text;
  Decimal exact;
  double approximate = 0;

  bool operator==(const Tolerance& other) const { return text == other.text; }
};

/// How to compare. By default numbers are strings, and letter case and spacing do not count.
struct CompareOptions {
  bool case_sensitive = false;
  bool space_change_sensitive = false;
  bool line_sensitive = false;  ///< Each token must be on the same line as the answer's.
  std::optional<Tolerance> absolute{};
  std::optional<Tolerance> relative{};
  /// Each line must have the answer's whitespace, apart from carriage returns at its end. The last
  /// needs no line end.
  bool exact_lines = false;
  /// Likewise, but spaces and tabs at the ends of lines do not count, nor do empty last lines.
  bool trimmed_lines = false;

  bool operator==(const CompareOptions&) const = default;
  bool has_tolerance() const { return absolute || relative; }
  /// The larger of the two tolerances, approximately; 0 without one.
  double tolerance() const {
    return std::max(absolute ? absolute->approximate : 0, relative ? relative->approximate : 0);
  }
};

/// Reads the flags of the Kattis default validator. Throws std::invalid_argument for an unknown,
/// repeated, conflicting or malformed flag, and for a negative or implausibly large tolerance.
CompareOptions parse_compare_flags(const std::vector<std::string>& flags);

/// The flags that `parse_compare_flags` reads as these options.
std::vector<std::string> compare_flags(const CompareOptions& options);

}  // namespace judge
