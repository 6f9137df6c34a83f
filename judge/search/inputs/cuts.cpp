#include "judge/search/inputs/cuts.h"

#include <algorithm>

namespace judge {
namespace {

constexpr std::size_t longest_heading = 6;  // Tokens on a line that holds counts.
constexpr std::size_t max_relabelled = 64;

// A tree's parents, or the gaps between things, number one less than their count.
bool lists(const TokenLine& line, std::size_t count) {
  if (line.size() == 1 && line.front().size() == count) return true;
  return line.size() == count || (count > 2 && line.size() == count - 1);
}

// The lines that may list the items side by side: none, the first such, or it and those below it.
std::vector<Span> listing_lines(const TokenGrid& grid, std::size_t start, std::size_t count) {
  std::vector<Span> choices{{0, 0}};
  for (std::size_t first = start; first < std::min(start + 3, grid.size()); ++first) {
    if (!lists(grid[first], count)) continue;
    std::size_t end = first + 1;
    while (end < grid.size() && lists(grid[end], count)) ++end;
    choices.push_back({first, 1});
    if (end > first + 2) choices.push_back({first, 2});
    if (end > first + 1) choices.push_back({first, end - first});
    break;
  }
  return choices;
}

// Where each of `count` cases starts, and the last ends, if they fill the rest of the grid. A case
// has `extra` lines, and as many more as its first line says in `column`.
std::vector<std::size_t> case_starts(const TokenGrid& grid, std::size_t start, std::size_t count,
                                     std::optional<std::size_t> column, std::size_t extra) {
  std::vector<std::size_t> starts{start};
  while (starts.size() <= count && starts.back() < grid.size()) {
    const std::size_t length = extra + (column ? count_at(grid, {starts.back(), *column}) : 0);
    if (length == 0) return {};
    starts.push_back(starts.back() + length);
  }
  if (starts.size() != count + 1 || starts.back() != grid.size()) return {};
  return starts;
}

// The lines that may be the items: none, single lines, or whole cases.
std::vector<Span> item_lines(const TokenGrid& grid, std::size_t start, std::size_t count,
                             Span items) {
  std::vector<Span> choices{{0, 0}};
  const std::size_t last_lines = grid.size() - std::min(count, grid.size());
  for (const std::size_t first : {start, start + 1, std::max(start, last_lines)}) {
    const bool has_room = first + std::max(count - 1, items.first + items.size) <= grid.size();
    if (has_room) choices.push_back({first + items.first, items.size});
  }
  for (const auto column : std::initializer_list<std::optional<std::size_t>>{std::nullopt, 0, 1}) {
    for (std::size_t extra = 0; extra <= 4; ++extra) {
      const std::vector<std::size_t> starts = case_starts(grid, start, count, column, extra);
      if (starts.empty()) continue;
      const std::size_t first = starts[items.first];
      choices.push_back({first, starts[items.first + items.size] - first});
    }
  }
  const auto key = [](Span span) { return std::pair(span.first, span.size); };
  std::sort(choices.begin(), choices.end(), [&](Span a, Span b) { return key(a) < key(b); });
  const auto is_same = [&](Span a, Span b) { return key(a) == key(b); };
  choices.erase(std::unique(choices.begin(), choices.end(), is_same), choices.end());
  return choices;
}

void erase_columns(TokenGrid& grid, Span lines, Span items) {
  for (std::size_t i = lines.first; i < lines.first + lines.size; ++i) {
    if (grid[i].size() == 1) {
      erase_span(grid[i].front(), items);
    } else {
      erase_span(grid[i], items);
    }
  }
}

// Closes the gap that the label `gone` leaves among the labels up to `count`.
TokenGrid relabelled(TokenGrid grid, std::size_t start, std::int64_t gone, std::size_t count) {
  for (std::size_t i = start; i < grid.size(); ++i) {
    for (std::string& token : grid[i]) {
      const std::int64_t label = integer_in(token).value_or(0);
      if (label > gone && label <= static_cast<std::int64_t>(count))
        token = std::to_string(label - 1);
    }
  }
  return grid;
}

// The labels that may go with one item: those on its line, that in its column, or its own number.
TokenLine labels_of(const TokenGrid& grid, Span columns, Span rows, std::size_t item) {
  if (rows.size == 1 && grid[rows.first].size() <= 3) return grid[rows.first];
  if (rows.size > 0) return {};
  if (columns.size == 0) return {std::to_string(item + 1)};
  const TokenLine& line = grid[columns.first];
  return item < line.size() ? TokenLine{line[item]} : TokenLine{};
}

}  // namespace

std::size_t count_at(const TokenGrid& grid, Place place) {
  if (place.line >= grid.size()) return 0;
  const TokenLine& line = grid[place.line];
  if (place.column >= line.size() || line.size() > longest_heading) return 0;
  const std::int64_t value = integer_in(line[place.column]).value_or(0);
  return value > 0 && value <= 100'000'000 ? static_cast<std::size_t>(value) : 0;
}

std::vector<TokenGrid> cuts_of(const TokenGrid& grid, Place count, Span items) {
  const std::size_t total = count_at(grid, count);
  const std::size_t start = count.line + 1;
  if (items.first + items.size > total || start == grid.size()) return {};
  const bool may_relabel = items.size == 1 && total <= max_relabelled;
  std::vector<TokenGrid> cuts;
  for (const Span rows : item_lines(grid, start, total, items)) {
    for (const Span columns : listing_lines(grid, start, total)) {
      const bool removes = rows.size + columns.size > 0;
      if (!removes && !may_relabel) continue;
      TokenGrid cut = grid;
      cut[count.line][count.column] = std::to_string(total - items.size);
      erase_columns(cut, columns, items);
      erase_span(cut, rows);
      if (removes) cuts.push_back(cut);
      if (!may_relabel) continue;
      for (const std::string& label : labels_of(grid, columns, rows, items.first)) {
        if (const auto gone = integer_in(label))
          cuts.push_back(relabelled(cut, start, *gone, total));
      }
    }
  }
  return cuts;
}

}  // namespace judge
