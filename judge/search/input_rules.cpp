#include "judge/search/input_rules.h"

#include <algorithm>

#include "judge/search/inputs/probing.h"

namespace judge {
namespace {

// With fewer, what they have in common may well be chance.
constexpr std::size_t min_unchecked_examples = 3;
constexpr std::size_t min_unambiguous_examples = 8;
constexpr int max_layouts_tried = 6;

// The smallest first. Beyond the small ones and the largest, they are a sample of each size.
// A group may have only large tests, so other small ones are added if `is_legal` is given and
// agrees.
std::vector<TokenGrid> examples_in(const Suite& suite, const Scope& scope,
                                   const IsLegal& is_legal = {}) {
  constexpr int max_outsiders = 10;
  constexpr std::int64_t small_bytes = mebibyte;
  constexpr std::int64_t large_bytes = 4 * mebibyte;
  std::map<std::pair<std::int64_t, std::string>, const DataFile*> by_size;
  std::int64_t total = 0;
  int outsiders = 0;
  for (std::size_t i = 0; i < suite.tests.size(); ++i) {
    const DataFile& input = suite.tests[i].input;
    const bool is_in_scope = scope.tests.empty() || std::ranges::count(scope.tests, i) > 0 ||
                             (is_legal && input.size <= kibibyte && ++outsiders <= max_outsiders &&
                              is_legal(input.text()));
    if (is_in_scope && input.size > 0 && input.size <= 32 * mebibyte &&
        by_size.emplace(std::pair(input.size, input.hash), &input).second)
      total += input.size;
  }
  const auto stride = static_cast<std::size_t>(1 + total / large_bytes);
  std::vector<TokenGrid> examples;
  std::int64_t passed = 0;
  for (std::size_t left = by_size.size(); const auto& [key, input] : by_size) {
    passed += input->size;
    if (--left % stride == 0 || passed <= small_bytes || examples.size() < min_unchecked_examples)
      examples.push_back(tidy_grid_of(input->text()));
  }
  return examples;
}

// Enough to tell the layout.
std::vector<TokenGrid> smallest_of(const std::vector<TokenGrid>& examples) {
  constexpr std::size_t max_tokens = 100'000;
  std::vector<TokenGrid> smallest;
  for (std::size_t tokens = 0; const TokenGrid& example : examples) {
    for (const TokenLine& line : example) tokens += 1 + line.size();
    if (tokens > max_tokens && smallest.size() >= min_unchecked_examples) break;
    smallest.push_back(example);
  }
  return smallest;
}

// Only such letters are composed.
bool is_plain_text(const TokenGrid& grid) {
  return std::ranges::all_of(text_of(grid), [](char letter) {
    return letter == '\n' || (' ' <= letter && letter <= '~');
  });
}

// Of a sample of its cases, if there are very many.
Traits traits_of_cases(const TokenGrid& grid, const InputLayout& layout) {
  constexpr std::size_t max_cases = 1000;
  const std::vector<LaidOutCase> cases = lay_out(grid, layout).value_or(std::vector<LaidOutCase>());
  Traits traits;
  for (std::size_t i = 0; i < cases.size(); i += 1 + cases.size() / max_cases)
    traits.merge(traits_of(cases[i], layout));
  return traits;
}

}  // namespace

InputRules::InputRules(Engine& engine, const Problem& problem, const Prepared& prepared,
                       const Scope& scope, bool for_search, double learning_s)
    : scope_(scope),
      validators_(engine, problem, prepared.tools.validators, for_search),
      arguments_(validators_.composing_arguments(scope.calls)) {
  if (problem.data.validators.empty()) doubt_ = "has no validator";
  if (validators_.size() < problem.data.validators.size())
    doubt_ = "has a validator that judge cannot run";
  if (!for_search) return;
  const Deadline deadline(learning_s);
  if (!doubt_.empty()) {
    learned_ = learn_alone(prepared.suite, deadline);
  } else {
    learned_ = engine.executor.run(
        [&](Worker& worker) { return learn_with_validators(prepared.suite, deadline, worker); });
  }
  learning_spent_s_ = deadline.spent_s();
}

std::optional<LearnedFormat> InputRules::learn_with_validators(const Suite& suite,
                                                               const Deadline& deadline,
                                                               Worker& worker) const {
  const IsLegal is_legal = [&](const std::string& text) {
    return stats_if_legal(DataFile::holding(text), worker).has_value();
  };
  const Compose by_validator = [&](const std::string& wishes) { return compose(wishes, worker); };
  const bool can_compose = by_validator("") != nullptr;
  // Another's header may read a line without saying what is in it.
  if (can_compose && (!validators_.is_adapted() || composes_legal_inputs(by_validator, is_legal)))
    return std::nullopt;

  const std::vector<TokenGrid> examples = examples_in(suite, scope_, is_legal);
  if (examples.empty()) return std::nullopt;
  std::optional<LearnedFormat> best;
  int tries = 0;
  std::size_t most_grown = 0;
  // Under the right layout, every count can grow. A sample's "2" may count lines, columns or both.
  infer_layout(smallest_of(examples), [&](const InputLayout& layout) {
    LearnedFormat format(layout, examples);
    const std::size_t grown = widen(format, examples, [&](const std::string& text) {
      return !deadline.has_passed() && is_legal(text);
    });
    const bool has_all_grown =
        grown > 0 && std::cmp_greater_equal(
                         grown, std::ranges::count_if(format.fields(), &LearnedField::is_count));
    if (!best || grown > most_grown) best = std::move(format);
    most_grown = std::max(most_grown, grown);
    return has_all_grown || deadline.has_passed() || examples.size() >= min_unambiguous_examples ||
           ++tries >= max_layouts_tried;
  });
  const Compose by_tests = [&](const std::string& wishes) { return best.value().compose(wishes); };
  if (best && can_compose && !composes_legal_inputs(by_tests, is_legal)) best.reset();
  return best;
}

std::optional<LearnedFormat> InputRules::learn_alone(const Suite& suite, const Deadline& deadline) {
  const std::vector<TokenGrid> examples = examples_in(suite, scope_);
  if (examples.size() < min_unchecked_examples || !std::ranges::all_of(examples, is_plain_text))
    return std::nullopt;
  const std::optional<InputLayout> layout = infer_layout(smallest_of(examples));
  if (!layout) return std::nullopt;
  LearnedFormat format(*layout, examples);
  if (format.has_free_lines()) return std::nullopt;
  // Fewer traits only make it stricter.
  for (std::size_t i = 0;
       i < examples.size() && (i < min_unchecked_examples || !deadline.has_passed()); ++i)
    traits_.merge(traits_of_cases(examples[i], *layout));
  traits_.merge(unrelated_traits(traits_));
  for (LearnedField& field : format.fields()) field.unchecked = field.range;
  return format;
}

std::optional<InputStats> InputRules::stats_if_legal(const DataFile& input, Worker& worker,
                                                     bool is_authors) const {
  if (input.size > scope_.max_bytes) return std::nullopt;
  std::optional<InputStats> stats = validators_.stats_if_legal({input, scope_.calls}, worker);
  if (!stats || !meets(*stats, scope_.when)) return std::nullopt;
  const bool must_resemble = !doubt_.empty() && !is_authors;
  if (!learned_ || (!stats->empty() && !must_resemble)) return stats;

  const TokenGrid grid = grid_of(input.text());
  std::optional<LearnedFormat::Reading> reading = learned_->read(grid);
  // A validator that only says yes may not look at every line, or every value.
  if (!is_authors && !(reading && reading->keeps_unchecked_bounds)) return std::nullopt;
  if (must_resemble && !(reading && reading->is_in_range &&
                         std::ranges::includes(traits_, traits_of_cases(grid, learned_->layout()))))
    return std::nullopt;
  return reading && stats->empty() ? std::move(reading->stats) : stats;
}

std::shared_ptr<const InputDraft> InputRules::compose(const std::string& wishes,
                                                      Worker& worker) const {
  return learned_ ? learned_->compose(wishes) : validators_.compose(wishes, arguments_, worker);
}

}  // namespace judge
