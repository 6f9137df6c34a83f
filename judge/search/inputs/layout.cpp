#include "judge/search/inputs/layout.h"

#include <algorithm>
#include <array>
#include <numeric>

namespace judge {
namespace {

using BlockShape = LayoutBlock::Shape;
using BlockSize = LayoutBlock::Size;

constexpr std::size_t max_blocks = 10;
constexpr std::int64_t max_fields = 6;

// The layouts that one search looks for.
struct LayoutFamily {
  bool has_cases = false;
  bool needs_count = false;  // Inside a case.
  bool doubles = false;      // A block may have twice as many lines or tokens as a count says.
  std::int64_t max_lines_visited = 20'000'000;
};

// Cases of two lines each would also pass for two blocks, or for a doubled count.
constexpr std::array layout_families{
    LayoutFamily{.has_cases = true, .needs_count = true, .max_lines_visited = 500'000},
    LayoutFamily{}, LayoutFamily{.has_cases = true},
    LayoutFamily{.doubles = true, .max_lines_visited = 2'000'000}};

// Reads one case, or its start, and leaves the lines after it in `rest`.
std::optional<LaidOutCase> read_case(std::span<const TokenLine>& rest, const InputLayout& layout) {
  LaidOutCase found;
  for (const LayoutBlock& block : layout.blocks) {
    const std::int64_t count = block.lines.value(found.variables);
    const std::int64_t width = block.width.value(found.variables);
    const auto fits = [&](const TokenLine& line) {
      if (block.shape == BlockShape::word) return line.size() == 1 && std::ssize(line[0]) == width;
      return block.shape == BlockShape::ragged || std::ssize(line) == width;
    };
    if (count < 0 || count > std::ssize(rest)) return std::nullopt;
    const std::span<const TokenLine> lines = rest.first(count);
    if (!std::ranges::all_of(lines, fits)) return std::nullopt;
    rest = rest.subspan(count);
    found.blocks.push_back(lines);
    if (!block.has_variables()) continue;
    for (const std::string& token : lines[0])
      found.variables.push_back(integer_in(token).value_or(-1));
  }
  return found;
}

// What may come next, the likeliest first. `width` is that of the next line in one example.
std::vector<LayoutBlock> next_blocks(const InputLayout& layout, std::size_t variables,
                                     std::int64_t width, bool doubles) {
  std::vector<int> order(variables);
  std::iota(order.begin(), order.end(), 0);
  std::stable_partition(order.begin(), order.end(),
                        [&](int variable) { return !layout.is_count(variable); });
  std::vector<BlockSize> sizes;
  for (const std::int64_t offset : {0, -1, 1}) {
    for (const int variable : order) sizes.push_back({variable, offset});
  }
  for (const int variable : doubles ? order : std::vector<int>())
    sizes.push_back({.variable = variable, .factor = 2});
  const BlockSize one{.offset = 1};
  const BlockShape plain = width <= max_fields ? BlockShape::fields : BlockShape::list;
  std::vector<LayoutBlock> blocks;
  const auto add_counted = [&](BlockSize lines) {
    for (const BlockSize size : sizes) {
      blocks.push_back({lines, BlockShape::list, size});
      blocks.push_back({lines, BlockShape::word, size});
    }
  };
  for (const BlockSize lines : sizes) {
    add_counted(lines);
    blocks.push_back({lines, plain, {.offset = width}});
  }
  add_counted(one);
  blocks.push_back({one, plain, {.offset = width}});
  for (const BlockSize lines : sizes) blocks.push_back({lines, BlockShape::ragged});
  return blocks;
}

// A depth-first search, which drops a layout as soon as it does not fit the start of an example.
class LayoutSearch {
 public:
  LayoutSearch(const std::vector<TokenGrid>& examples, LayoutFamily family,
               const std::function<bool(const InputLayout&)>& is_right)
      : examples_(examples), family_(family), is_right_(is_right) {}

  bool complete(InputLayout& layout) {
    std::vector<std::int64_t> greatest;  // Of each variable.
    std::int64_t next_width = 0;
    std::size_t most_left = 0;
    for (const TokenGrid& example : examples_) {
      std::span<const TokenLine> rest(example);
      if (layout.has_cases && !rest.empty()) rest = rest.subspan(1);
      const std::optional<LaidOutCase> start = read_case(rest, layout);
      lines_visited_ += 10 + std::ssize(example) - std::ssize(rest);
      if (!start) return false;
      greatest.resize(start->variables.size());
      for (std::size_t i = 0; i < greatest.size(); ++i)
        greatest[i] = std::max(greatest[i], start->variables[i]);
      // The longest is the least likely to have an empty block next.
      if (rest.size() > most_left) next_width = std::ssize(rest.front());
      most_left = std::max(most_left, rest.size());
    }
    if (fits_all(layout)) {
      const auto is_counted = [](const LayoutBlock& block) {
        return block.lines.variable >= 0 || block.width.variable >= 0;
      };
      return (!family_.needs_count || std::ranges::any_of(layout.blocks, is_counted)) &&
             (!is_right_ || is_right_(layout));
    }
    if (layout.blocks.size() == max_blocks) return false;
    std::vector<LayoutBlock> blocks =
        next_blocks(layout, greatest.size(), next_width, family_.doubles);
    // One that takes all the rest is likelier than one that leaves a line over.
    std::stable_partition(blocks.begin(), blocks.end(), [&](const LayoutBlock& block) {
      InputLayout longer = layout;
      longer.blocks.push_back(block);
      return block.shape != BlockShape::ragged && block.lines.offset <= 0 && fits_all(longer);
    });
    // "2" and then "1 2" is likelier one line than n - 1 lines.
    std::stable_partition(blocks.begin(), blocks.end(), [&](const LayoutBlock& block) {
      return block.lines.variable < 0 || block.lines.value(greatest) > 1;
    });
    for (const LayoutBlock& block : blocks) {
      if (lines_visited_ > family_.max_lines_visited) return false;
      layout.blocks.push_back(block);
      if (complete(layout)) return true;
      layout.blocks.pop_back();
    }
    return false;
  }

 private:
  bool fits_all(const InputLayout& layout) {
    return std::ranges::all_of(examples_, [&](const TokenGrid& example) {
      lines_visited_ += 10;
      return lay_out(example, layout).has_value();
    });
  }

  const std::vector<TokenGrid>& examples_;
  LayoutFamily family_;
  const std::function<bool(const InputLayout&)>& is_right_;
  std::int64_t lines_visited_ = 0;
};

}  // namespace

std::int64_t LayoutBlock::Size::value(const std::vector<std::int64_t>& variables) const {
  constexpr std::int64_t beyond_any_input = 1L << 30;
  return offset +
         (variable < 0 ? 0 : factor * std::clamp(variables[variable], -1L, beyond_any_input));
}

bool InputLayout::is_count(int variable) const {
  return std::ranges::any_of(blocks, [&](const LayoutBlock& block) {
    return block.lines.variable == variable || block.width.variable == variable;
  });
}

std::optional<std::vector<LaidOutCase>> lay_out(const TokenGrid& grid, const InputLayout& layout) {
  std::span<const TokenLine> rest(grid);
  std::int64_t count = 1;
  if (layout.has_cases) {
    if (rest.empty() || rest[0].size() != 1) return std::nullopt;
    count = integer_in(rest[0][0]).value_or(0);
    rest = rest.subspan(1);
  }
  if (count < 1 || count > std::ssize(grid)) return std::nullopt;
  std::vector<LaidOutCase> cases;
  while (std::ssize(cases) < count) {
    std::optional<LaidOutCase> next = read_case(rest, layout);
    if (!next) return std::nullopt;
    cases.push_back(std::move(*next));
  }
  return std::ranges::all_of(rest, &TokenLine::empty) ? std::optional(std::move(cases))
                                                      : std::nullopt;
}

std::optional<InputLayout> infer_layout(const std::vector<TokenGrid>& examples,
                                        const std::function<bool(const InputLayout&)>& is_right) {
  for (const LayoutFamily& family : layout_families) {
    InputLayout layout{family.has_cases};
    if (LayoutSearch(examples, family, is_right).complete(layout)) return layout;
  }
  return std::nullopt;
}

}  // namespace judge
