#include "judge/search/inputs/learned_rules.h"

#include <algorithm>

#include "judge/base/text.h"
#include "judge/search/inputs/traits.h"

namespace judge {
namespace {

template <typename Visit>
void for_each_value(const LaidOutCase& one, const InputLayout& layout, const Visit& visit) {
  for (std::size_t block = 0; block < one.blocks.size(); ++block) {
    const LayoutBlock::Shape shape = layout.blocks[block].shape;
    for (const TokenLine& line : one.blocks[block]) {
      if (shape == LayoutBlock::Shape::ragged) {
        visit({block, 0}, join(line, " "));
        continue;
      }
      for (std::size_t i = 0; i < line.size(); ++i)
        visit({block, shape == LayoutBlock::Shape::fields ? i : 0}, line[i]);
    }
  }
}

// A small bound that the generator keeps reaching is likely to be the problem's own. Otherwise
// stop at 2, since many problems do not allow a single item.
std::int64_t least_count_from(const std::map<std::string, int>& seen) {
  const auto number = [](const auto& entry) { return integer_in(entry.first).value_or(0); };
  const auto least = std::ranges::min_element(seen, {}, number);
  const bool is_bound = seen.size() > 1 && least->second >= 3 && number(*least) <= 10;
  return is_bound ? number(*least) : std::min<std::int64_t>(number(*least), 2);
}

// Words of many lengths, unlike a few keywords or numbers.
bool looks_like_free_text(const std::map<std::string, int>& seen) {
  std::set<std::size_t> lengths;
  for (const auto& [token, count] : seen) {
    if (token.find_first_of("0123456789 ") != std::string::npos) return false;
    lengths.insert(token.size());
  }
  return seen.size() > 20 && lengths.size() > 2;
}

std::string letters_in(const std::map<std::string, int>& seen) {
  std::set<char> letters;
  for (const auto& [token, count] : seen) letters.insert(token.begin(), token.end());
  return {letters.begin(), letters.end()};
}

}  // namespace

LearnedRules::LearnedRules(const std::vector<std::string>& examples) {
  constexpr std::size_t min_examples = 3;
  const std::set<std::string_view> distinct(examples.begin(), examples.end());
  if (distinct.size() < min_examples) return;
  std::vector<TokenGrid> grids;
  std::ranges::transform(distinct, std::back_inserter(grids), grid_of);
  layout_ = infer_layout(grids);
  if (!layout_) return;
  for (const TokenGrid& grid : grids) {
    const std::vector<LaidOutCase> cases = lay_out(grid, *layout_).value();
    for (const LaidOutCase& example : cases) learn(example);
  }
  draw_conclusions();
}

void LearnedRules::learn(const LaidOutCase& example) {
  for_each_value(example, layout_.value(),
                 [&](Field field, const std::string& token) { ++values_[field].seen[token]; });
  traits_.merge(traits_of(example, layout_.value()));
}

void LearnedRules::draw_conclusions() {
  int variable = 0;
  for (auto& [field, values] : values_) {
    const LayoutBlock& block = layout_.value().blocks[field.first];
    if (block.shape == LayoutBlock::Shape::word || looks_like_free_text(values.seen))
      values.letters = letters_in(values.seen);
    if (!block.has_variables()) continue;
    values.variable = variable++;
    values.least_count = least_count_from(values.seen);
    // A size that never changes says nothing about which sizes are legal.
    if (values.seen.size() == 1) traits_.merge(parity_traits(values.variable));
  }
  traits_.merge(unrelated_traits(traits_));
}

bool LearnedRules::accepts_value(Field field, const std::string& token) const {
  const auto found = values_.find(field);
  if (found == values_.end()) return false;
  const Values& values = found->second;
  if (values.variable >= 0 && layout_.value().is_count(values.variable))
    return integer_in(token).value_or(-1) >= values.least_count;
  if (values.letters.empty()) return values.seen.contains(token);
  return !token.empty() && token.find_first_not_of(values.letters) == std::string::npos;
}

bool LearnedRules::accepts(const std::string& input) const {
  if (!layout_) return false;
  const TokenGrid grid = grid_of(input);
  const std::optional<std::vector<LaidOutCase>> cases = lay_out(grid, *layout_);
  return cases && std::ranges::all_of(*cases, [&](const LaidOutCase& one) {
           bool has_known_values = true;
           for_each_value(one, *layout_, [&](Field field, const std::string& token) {
             has_known_values = has_known_values && accepts_value(field, token);
           });
           return has_known_values && std::ranges::includes(traits_, traits_of(one, *layout_));
         });
}

}  // namespace judge
