#include "judge/report/gradebook/marking_scale.h"

#include <fmt/format.h>

#include <algorithm>
#include <charconv>
#include <cmath>
#include <set>

#include "judge/base/text.h"
#include "judge/course/names.h"

namespace judge {
namespace {

// The digits of "1,200", "1.200" or "1 200". Empty unless they are in threes.
std::string without_thousands(std::string_view whole) {
  std::string digits;
  for (; whole.size() > 4 && !is_number(whole); whole.remove_suffix(4)) {
    if (std::string_view(".,' ").find(whole[whole.size() - 4]) == std::string_view::npos) break;
    digits.insert(0, whole.substr(whole.size() - 3));
  }
  digits.insert(0, whole);
  return is_number(digits) ? digits : "";
}

// What the roster gives as the assignment's maximum, in any of its rows.
std::set<std::string> stated_maximums(const Course& course, std::size_t marks) {
  const RosterLayout& roster = course.roster;
  if (roster.kind == RosterKind::canvas)
    return {roster.points_row.empty() ? "" : roster.points_row[marks]};
  const std::optional<std::size_t> column = roster.column({"maximumgrade"});
  std::set<std::string> texts;
  for (const Student& student : course.students) {
    if (!student.roster_row.empty()) texts.insert(column ? student.roster_row[*column] : "");
  }
  return texts;
}

}  // namespace

std::optional<std::size_t> marks_column(const RosterLayout& roster) {
  if (roster.kind == RosterKind::moodle) return roster.column({"grade"});
  if (roster.assignment.empty()) return std::nullopt;
  return std::ranges::find(roster.headings, roster.assignment) - roster.headings.begin();
}

// Moodle writes up to five decimals and never marks thousands. Canvas writes two, and does.
std::optional<double> platform_number(std::string_view text, RosterKind kind) {
  const std::size_t point = std::min(text.find_last_of(".,"), text.size());
  const std::string_view decimals = text.substr(std::min(point + 1, text.size()));
  std::string whole(text.substr(0, point));
  if (kind == RosterKind::canvas) {
    const bool may_be_thousands = decimals.size() == 3 && !whole.starts_with('0') &&
                                  (whole.size() <= 3 || whole.find(text[point]) < whole.size());
    whole = may_be_thousands ? "" : without_thousands(replace_all(whole, "\u202F", " "));
  }
  if (!is_number(whole) || (point < text.size() && !is_number(decimals))) return std::nullopt;
  const std::string plain = fmt::format("{}.{}0", whole, decimals);
  double number = 0;
  const auto read = std::from_chars(plain.data(), plain.data() + plain.size(), number);
  return read.ec == std::errc() ? std::optional(number) : std::nullopt;
}

MarkingScale marking_scale_of(const Gradebook& book) {
  const RosterLayout& roster = book.course.roster;
  const std::optional<std::size_t> marks = marks_column(roster);
  if (!marks) return {book.max_total};
  const auto unknown = [](std::string fault) { return MarkingScale{.fault = std::move(fault)}; };
  if (roster.kind == RosterKind::moodle && roster.column({"scale"}))
    return unknown("Moodle grades the assignment on a scale; set its grade type to Point");
  std::set<double> numbers;
  for (const std::string& text : stated_maximums(book.course, *marks)) {
    const std::optional<double> number = platform_number(text, roster.kind);
    if (text.empty())
      return unknown("the roster does not say what the assignment is worth; export it anew");
    if (!number) {
      return unknown(fmt::format(
          R"(the assignment's maximum, "{}", is no number that can be read in only one way; )"
          "write it as 10 or 1200.00 in the roster",
          head_of(text, 1, 40)));
    }
    if (*number == 0) return unknown("the assignment is worth 0 points; give it some");
    numbers.insert(*number);
  }
  if (numbers.empty()) return unknown("no student here is in the roster");
  if (numbers.size() > 1)
    return unknown("the roster's rows have different maximums; export it anew");
  if (!std::isfinite(book.max_total) || book.max_total <= 0)
    return unknown("the problems have no greatest total to scale the marks by");
  return {*numbers.begin()};
}

}  // namespace judge
