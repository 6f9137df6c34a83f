#include "judge/search/inputs/traits.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <climits>
#include <map>
#include <unordered_map>
#include <utility>

#include "judge/base/text.h"

namespace judge {
namespace {

const char* relation_of(std::int64_t a, std::int64_t b) { return a < b ? "<" : a == b ? "=" : ">"; }

// Finds the traits of one block.
class TraitFinder {
 public:
  TraitFinder(const LaidOutCase& one, std::size_t block, Traits& traits)
      : variables_(one.variables), lines_(one.blocks[block]), block_(block), traits_(traits) {}

  void look_at_variables(const InputLayout& layout, int first) {
    for (int i = first; i < first + std::ssize(lines_[0]); ++i) {
      if (layout.is_count(i)) {
        traits_.insert(fmt::format("variable {} is {} mod 2", i, variables_[i] & 1));
        continue;
      }
      for (int other = 0; other < std::ssize(variables_); ++other)
        add(fmt::format("variable {} {} {}", i, relation_of(variables_[i], variables_[other]),
                        other));
    }
  }

  // A column may mean something else in each type of line, which its first token and width tell.
  void look_at_ragged_columns() {
    std::map<std::string, std::vector<std::int64_t>> columns;
    for (const TokenLine& line : lines_) {
      for (std::size_t i = 1; i < line.size(); ++i) {
        if (const auto number = integer_in(line[i]))
          columns[fmt::format("{} of {} after {}", i, line.size(), line[0])].push_back(*number);
      }
    }
    for (auto& [name, numbers] : columns) look_at(std::move(numbers), name);
  }

  // With no column, all its tokens.
  void look_at_numbers(std::optional<std::size_t> column) {
    std::vector<std::int64_t> numbers;
    for (const TokenLine& line : lines_) {
      for (const std::string& token : column ? std::span(&line[*column], 1) : std::span(line)) {
        if (const auto number = integer_in(token)) numbers.push_back(*number);
      }
    }
    if (!numbers.empty()) look_at(std::move(numbers), std::to_string(column.value_or(0)));
  }

  void look_at(std::vector<std::int64_t> numbers, const std::string& column) {
    const auto note = [&](bool holds, const std::string& trait) {
      if (holds) add(fmt::format("column {} {}", column, trait));
    };
    note(!std::ranges::is_sorted(numbers), "falls");
    note(!std::ranges::is_sorted(numbers, std::greater()), "rises");
    for (const std::int64_t base : {0, 1, 2}) {
      std::int64_t position = base;
      note(std::ranges::any_of(numbers, [&](std::int64_t number) { return number > position++; }),
           fmt::format("passes its position from {}", base));
    }
    std::ranges::sort(numbers);
    note(std::ranges::adjacent_find(numbers) != numbers.end(), "has a repeat");
    for (std::size_t i = 0; i < variables_.size(); ++i) {
      note(true, fmt::format("is held against {}", i));
      note(numbers.back() > variables_[i] / 2, fmt::format("comes near {}", i));
      note(numbers.back() >= variables_[i], fmt::format("reaches {}", i));
      note(numbers.back() > variables_[i], fmt::format("passes {}", i));
    }
  }

  void look_at_columns(std::size_t left, std::size_t right) {
    std::set<std::string_view> relations;
    for (const TokenLine& line : lines_)
      relations.insert(
          relation_of(integer_in(line[left]).value_or(0), integer_in(line[right]).value_or(0)));
    for (const std::string_view relation : relations)
      add(fmt::format("columns {} {} {}", left, relation, right));
  }

  // As a graph whose edges are the first two columns.
  void look_at_edges() {
    std::unordered_map<std::string_view, std::string_view> parents;
    const auto root_of = [&](std::string_view vertex) {
      std::string_view root = vertex;
      while (parents.contains(root)) root = parents[root];
      while (vertex != root) vertex = std::exchange(parents[vertex], root);
      return root;
    };
    std::vector<std::pair<std::string_view, std::string_view>> edges;
    for (const TokenLine& line : lines_) {
      edges.emplace_back(std::minmax(line[0], line[1]));
      const std::string_view from = root_of(line[0]);
      const std::string_view to = root_of(line[1]);
      if (from != to) parents[from] = to;
    }
    std::ranges::sort(edges);
    if (std::ranges::adjacent_find(edges) != edges.end()) add("repeats an edge");
    if (parents.size() < lines_.size()) add("has a cycle");
    for (std::size_t i = 0; i < variables_.size(); ++i) {
      if (std::ssize(parents) + 1 < variables_[i]) add(fmt::format("does not connect {}", i));
    }
  }

  // A letter that always comes once is a mark, such as a maze's start.
  void look_at_letters() {
    std::array<int, UCHAR_MAX + 1> counts{};
    for (const TokenLine& line : lines_) {
      for (const std::string& token : line) {
        int depth = 0;
        for (const char letter : token) {
          ++counts[static_cast<unsigned char>(letter)];
          if (depth >= 0) depth += letter == '(' ? 1 : letter == ')' ? -1 : 0;
        }
        if (depth != 0) add("is unbalanced");
      }
    }
    if (std::ranges::all_of(lines_, [](const TokenLine& line) {
          return std::ranges::all_of(line,
                                     [](auto& token) { return integer_in(token).has_value(); });
        }))
      return;
    for (char letter = '!'; letter <= '~'; ++letter) {
      const bool is_digit = '0' <= letter && letter <= '9';
      if (!is_digit && counts[letter] != 1) add(std::string("lacks a single ") + letter);
    }
  }

 private:
  void add(const std::string& trait) { traits_.insert(fmt::format("block {} {}", block_, trait)); }

  const std::vector<std::int64_t>& variables_;
  std::span<const TokenLine> lines_;
  std::size_t block_;
  Traits& traits_;
};

}  // namespace

Traits traits_of(const LaidOutCase& one, const InputLayout& layout) {
  using enum LayoutBlock::Shape;
  Traits traits;
  int variables = 0;
  for (std::size_t i = 0; i < layout.blocks.size(); ++i) {
    const LayoutBlock& block = layout.blocks[i];
    const auto columns = static_cast<std::size_t>(block.shape == fields ? block.width.offset : 0);
    TraitFinder finder(one, i, traits);
    finder.look_at_letters();
    if (block.has_variables()) {
      finder.look_at_variables(layout, variables);
      variables += static_cast<int>(columns);
      continue;
    }
    if (block.shape == list) finder.look_at_numbers(std::nullopt);
    if (block.shape == ragged) finder.look_at_ragged_columns();
    if (columns >= 2) finder.look_at_edges();
    for (std::size_t right = 0; right < columns; ++right) {
      finder.look_at_numbers(right);
      for (std::size_t left = 0; left < right; ++left) finder.look_at_columns(left, right);
    }
  }
  return traits;
}

Traits parity_traits(int variable) {
  return {fmt::format("variable {} is 0 mod 2", variable),
          fmt::format("variable {} is 1 mod 2", variable)};
}

Traits unrelated_traits(const Traits& seen) {
  constexpr std::string_view held = "is held against";
  Traits allowed;
  for (const std::string& trait : seen) {
    if (trait.find(held) == std::string::npos) continue;
    if (seen.contains(replace_all(trait, held, "comes near"))) continue;
    for (const char* closer : {"comes near", "reaches", "passes"})
      allowed.insert(replace_all(trait, held, closer));
  }
  return allowed;
}

}  // namespace judge
