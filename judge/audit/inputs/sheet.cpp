#include "judge/audit/inputs/sheet.h"

#include <algorithm>

#include "generators/numbers.h"

namespace judge {
namespace {

SheetLine split_at_spaces(std::string_view line) {
  SheetLine tokens;
  if (line.empty()) return tokens;
  for (std::size_t start = 0; start <= line.size();) {
    const std::size_t end = std::min(line.find(' ', start), line.size());
    tokens.emplace_back(line.substr(start, end - start));
    start = end + 1;
  }
  return tokens;
}

}  // namespace

Sheet sheet_of(std::string_view text) {
  Sheet sheet;
  for (std::size_t start = 0; start < text.size();) {
    const std::size_t end = std::min(text.find('\n', start), text.size());
    sheet.push_back(split_at_spaces(text.substr(start, end - start)));
    start = end + 1;
  }
  return sheet;
}

std::string text_of(const Sheet& sheet) {
  std::string text;
  for (const SheetLine& line : sheet) {
    for (const std::string& token : line) text.append(token) += ' ';
    if (!line.empty()) text.pop_back();
    text += '\n';
  }
  return text;
}

std::optional<std::int64_t> integer_in(std::string_view token) {
  if (!detail::is_plain_number(token, 0)) return std::nullopt;
  return detail::parse_number<std::int64_t>(token);
}

std::vector<Place> integer_places(const Sheet& sheet) {
  std::vector<Place> places;
  for (std::size_t line = 0; line < sheet.size(); ++line) {
    for (std::size_t column = 0; column < sheet[line].size(); ++column) {
      if (integer_in(sheet[line][column])) places.push_back({line, column});
    }
  }
  return places;
}

}  // namespace judge
