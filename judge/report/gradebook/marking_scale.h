#pragma once

#include <optional>

#include "judge/course/gradebook.h"

// What a mark means in Moodle or Canvas.
namespace judge {

struct MarkingScale {
  double maximum = 0;   // What the assignment is worth there.
  std::string fault{};  // If not empty, why that is not known, so that no mark may be written.
};

// Without a platform's column for the marks, the total is the mark.
MarkingScale marking_scale_of(const Gradebook& book);

// The roster's column for the marks, if it has one.
std::optional<std::size_t> marks_column(const RosterLayout& roster);

// A number as that platform writes it in any language. None if it is no number, or may be two.
std::optional<double> platform_number(std::string_view text, RosterKind kind);

}  // namespace judge
