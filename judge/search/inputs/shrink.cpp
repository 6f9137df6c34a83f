#include "judge/search/inputs/shrink.h"

#include <algorithm>
#include <unordered_set>

#include "judge/search/inputs/cuts.h"

namespace judge {
namespace {

// Two numbers that must stay close could otherwise creep down by turns for ever.
constexpr int max_rounds = 10;
// More items than this are cut in a few places only, and their numbers are not lowered one by one.
constexpr std::size_t many_items = 200;
constexpr std::size_t max_places = 16;

class Shrinker {
 public:
  Shrinker(const std::string& input, const ShrinkRules& rules)
      : rules_(rules), grid_(grid_of(input)), text_(input), tried_{hash_(input)} {}

  std::string run() && {
    for (int round = 0; round < max_rounds && rules_.may_go_on(); ++round) {
      const std::string before = text_;
      cut();
      for (std::size_t line = 0; round == 0 && line < grid_.size() && grid_.size() <= max_places;
           ++line)
        cut_after_levelling(line);
      lower_together();
      const std::vector<Place> numbers = integer_places(grid_);
      if (numbers.size() <= many_items) {
        for (const Place place : numbers) lower({place});
      }
      if (text_ == before) break;
    }
    return std::move(text_);
  }

 private:
  using Count = std::function<std::size_t()>;
  using Remove = std::function<bool(Span)>;
  using Change = std::function<std::int64_t(std::int64_t)>;

  bool take(TokenGrid candidate) {
    std::string text = text_of(candidate);
    if (!tried_.insert(hash_(text)).second) return false;
    if (!rules_.may_go_on() || !rules_.still_fails(text)) return false;
    grid_ = std::move(candidate);
    text_ = std::move(text);
    return true;
  }

  void cut() {
    for_each_place([&](Place place) { cut_counted(place); });
    cut_uncounted();
  }

  // Where a sum overflows, fewer numbers do once all are as large as the largest.
  void cut_after_levelling(std::size_t line) {
    const TokenGrid before = grid_;
    const TokenLine& tokens = before[line];
    if (tokens.size() < 3 || tokens.size() > many_items ||
        !std::ranges::all_of(tokens,
                             [](const std::string& one) { return integer_in(one).has_value(); }))
      return;
    TokenGrid level = before;
    std::ranges::fill(level[line], std::ranges::max(tokens, {}, integer_in));
    if (!take(std::move(level))) return;
    cut();
    if (integer_places(grid_).size() < integer_places(before).size()) return;
    grid_ = before;
    text_ = text_of(grid_);
  }

  // The grid may shrink under the visitor.
  void for_each_place(const std::function<void(Place)>& visit) {
    for (std::size_t line = 0; line < grid_.size(); ++line) {
      for (std::size_t column = 0; column < grid_[line].size(); ++column) {
        if (!rules_.may_go_on()) return;
        visit({line, column});
      }
    }
  }

  // Tries halves, then quarters, and so on down to single items.
  void remove_spans(const Count& count, const Remove& remove) const {
    if (const std::size_t total = count(); total > many_items) {
      // If not even an item or two can go, the size itself is what matters.
      const bool gives = remove({total / 2, total - total / 2}) || remove({0, total / 2}) ||
                         remove({total - 1, 1}) || remove({0, 1}) || remove({total / 2, 2});
      if (!gives) return;
    }
    for (std::size_t size = (count() + 1) / 2; size > 0; size = std::min(size, count() + 1) / 2) {
      std::size_t misses = 0;
      for (std::size_t end = count(); end >= size && rules_.may_go_on();) {
        if (!remove({end - size, size}) && ++misses >= max_places && count() > many_items) break;
        end = std::min(end - size, count());
      }
      if (size <= count() && rules_.may_go_on()) remove({0, size});
    }
  }

  void cut_counted(Place place) {
    const auto count = [&] {
      const std::size_t value = count_at(grid_, place);
      return value <= text_.size() ? value : 0;
    };
    remove_spans(count, [&](Span items) {
      for (TokenGrid& cut : cuts_of(grid_, place, items)) {
        if (take(std::move(cut))) return true;
      }
      return false;
    });
  }

  // `part` picks the lines, one line's tokens or one token's letters from a grid.
  template <typename Part>
  void cut_from(const Part& part) {
    const auto count = [&] { return part(grid_).size() > 1 ? part(grid_).size() : 0; };
    remove_spans(count, [&](Span items) {
      TokenGrid cut = grid_;
      erase_span(part(cut), items);
      return take(std::move(cut));
    });
  }

  void cut_uncounted() {
    cut_from([](TokenGrid& grid) -> TokenGrid& { return grid; });
    if (grid_.size() > many_items) return;
    for (std::size_t line = 0; line < grid_.size(); ++line)
      cut_from([&](TokenGrid& grid) -> TokenLine& { return grid[line]; });
    for_each_place([&](Place place) {
      if (integer_in(grid_[place.line][place.column])) return;
      cut_from([&](TokenGrid& grid) -> std::string& { return grid[place.line][place.column]; });
    });
  }

  // Numbers whose ratios or differences matter can only go down together.
  void lower_together() {
    std::vector<Place> numbers = integer_places(grid_);
    std::erase_if(numbers, [](Place place) { return place.line == 0; });
    if (numbers.size() > 1) lower(numbers);
    if (grid_.size() > many_items) return;
    for (std::size_t line = 1; line < grid_.size(); ++line) {
      std::vector<Place> on_line = numbers;
      std::erase_if(on_line, [&](Place place) { return place.line != line; });
      if (on_line.size() > 1) lower(on_line);
    }
  }

  std::int64_t number_at(Place place) const {
    return integer_in(grid_[place.line][place.column]).value_or(0);
  }

  bool change(const std::vector<Place>& places, const Change& new_value) {
    if (!rules_.may_go_on()) return false;
    TokenGrid changed = grid_;
    for (const Place place : places)
      changed[place.line][place.column] = std::to_string(new_value(number_at(place)));
    return take(std::move(changed));
  }

  void lower(const std::vector<Place>& places) {
    for (const std::int64_t most : {0, 1, 2}) {
      if (change(places, [&](std::int64_t value) { return std::clamp(value, -most, most); }))
        return;
    }
    for (const std::int64_t divisor : {1000, 10, 2}) {
      while (change(places, [&](std::int64_t value) { return value / divisor; })) continue;
    }
    if (places.size() > many_items) return;
    std::int64_t step = INT64_MAX;
    for (const Place place : places) step = std::min(step, std::abs(number_at(place) / 2) + 1);
    for (; step > 0; step = step == 1 ? 0 : (step + 1) / 2) {
      change(places, [&](std::int64_t value) { return value - std::clamp(value, -step, step); });
    }
  }

  const ShrinkRules& rules_;
  std::hash<std::string> hash_;
  TokenGrid grid_;
  std::string text_;
  std::unordered_set<std::size_t> tried_;
};

}  // namespace

std::string shrink(const std::string& input, const ShrinkRules& rules) {
  return Shrinker(input, rules).run();
}

}  // namespace judge
