#include "judge/audit/stress/supply.h"

#include <fmt/format.h>

#include <algorithm>
#include <set>

#include "judge/audit/inputs/edits.h"
#include "judge/audit/inputs/invention.h"
#include "judge/base/error.h"
#include "judge/base/text.h"
#include "judge/toolchain/sources.h"

namespace judge {
namespace {

constexpr std::size_t small_inputs_before_tests = 32;
constexpr std::size_t first_large_inputs = 12;
constexpr std::int64_t small_test_bytes = 2 * kibibyte;
constexpr Limits composing_limits{.time_s = 3, .memory_mib = 1024, .output_mib = 64};

}  // namespace

Supply::Supply(Workshop& workshop, const Problem& problem, const Suite& suite,
               const Referee& referee, std::uint64_t seed)
    : workshop_(workshop), problem_(problem), referee_(referee), seed_(seed) {
  for (const TestCase& test : suite.tests) tests_.push_back(&test);
  std::stable_sort(tests_.begin(), tests_.end(), [](const TestCase* a, const TestCase* b) {
    return a->input.size < b->input.size;
  });
  for (const auto& [path, tool] : referee.tools().generators)
    generators_.try_emplace(path, workshop, tool, problem.tool_limits);
  if (!referee.takes_new_inputs()) {
    limitation_ =
        fmt::format("{} {}, so only its tests and recipes are tried, and nothing is shrunk",
                    problem.id, referee.obstacle());
    plan_opening(0);
    return;
  }
  study_tests();
  study_validator();
  first_small_inputs_ = survey_ ? 400 : 100;
  plan_opening(small_inputs_before_tests);
  if (survey_) return;
  limitation_ = fmt::format(
      "the validator of {} does not show the input's structure as one written with validator.h "
      "does, "
      "so new inputs come only from its generators and from edits to its tests",
      problem.id);
}

// From both ends by turns: small tests give small finds, and large ones catch the most.
std::vector<Supply::Slot> Supply::tests_and_large_inputs() const {
  const std::size_t large_inputs = survey_ ? first_large_inputs : 0;
  std::vector<Slot> slots;
  for (std::size_t i = 0; i < std::max(tests_.size(), 4 * large_inputs); ++i) {
    if (i < tests_.size())
      slots.push_back({tests_[i % 2 == 0 ? i / 2 : tests_.size() - 1 - i / 2]});
    if (i % 4 == 3 && i / 4 < large_inputs) slots.push_back({.size = greatest_size});
  }
  return slots;
}

void Supply::plan_opening(std::size_t leading_small_inputs) {
  opening_.clear();
  std::size_t planned = 0;
  const auto add_small_up_to = [&](std::size_t count) {
    for (; planned < std::min(count, first_small_inputs_); ++planned)
      opening_.push_back({.size = 1 + static_cast<std::int64_t>(planned / 50)});
  };
  add_small_up_to(leading_small_inputs);
  for (const Slot& slot : tests_and_large_inputs()) {
    opening_.push_back(slot);
    add_small_up_to(planned + 1);
  }
  add_small_up_to(first_small_inputs_);
}

void Supply::study_tests() {
  std::set<std::int64_t> extremes{0, 1};
  for (const TestCase* test : tests_) {
    const std::string start = read_at(test->input.open(), 0, 32 * small_test_bytes);
    Sheet sheet = sheet_of(start);
    std::set<std::int64_t> numbers{0};
    for (const Place place : integer_places(sheet))
      numbers.insert(integer_in(sheet[place.line][place.column]).value_or(0));
    extremes.insert({*numbers.begin(), *numbers.rbegin()});
    const bool is_small = test->input.size <= small_test_bytes || small_tests_.empty();
    if (is_small && std::ssize(start) == test->input.size) small_tests_.push_back(std::move(sheet));
  }
  landmarks_.assign(extremes.begin(), extremes.end());
  // The two that are likeliest to be bounds are a third of the draws each.
  landmarks_.insert(landmarks_.end(), extremes.size(), *extremes.begin());
  landmarks_.insert(landmarks_.end(), extremes.size(), *extremes.rbegin());
}

void Supply::study_validator() {
  for (const Tool& tool : referee_.tools().validators) {
    if (survey_ || !mentions(tool.source, "\"--compose\"")) continue;
    validator_ = workshop_.toolchain.build_tool(tool.source);
    survey_ = survey_format(composer(0));
  }
}

Compose Supply::composer(std::size_t worker) const {
  return [this, worker](const Draft& draft) -> std::optional<Draft> {
    if (!validator_) return std::nullopt;
    const Command command = validator_->command(composing_limits, {"--compose"});
    const Capture run =
        workshop_.sandbox.runner(worker, Profile::tool).run(command, memory_file(draft.wishes()));
    if (!run.outcome.exited_with(42)) return std::nullopt;
    return parse_draft(read_all(run.output));
  };
}

Supply Supply::tiny_only() const {
  Supply tiny = *this;
  tiny.seed_ = ~seed_;
  tiny.is_tiny_only_ = true;
  return tiny;
}

Supply Supply::small_first() const {
  Supply other = *this;
  other.plan_opening(first_small_inputs_);
  return other;
}

bool Supply::is_spent(std::size_t number) const {
  const bool has_more = survey_ || !small_tests_.empty() || !generators_.empty();
  return !has_more && number >= opening_.size();
}

std::optional<Candidate> Supply::at(std::size_t number, std::size_t worker) const {
  Random random(Random(seed_).bits() ^ Random(number).bits());
  if (is_tiny_only_)
    return survey_ ? invented(random, random.integer(3, 10), worker) : edited_test(random);
  if (number < opening_.size()) {
    const auto [test, size] = opening_[number];
    if (test != nullptr)
      return Candidate{read_all(test->input.open()), "the test " + test->label.name, test};
    return size == greatest_size ? invented(random, size, worker) : small(random, size, worker);
  }
  number -= opening_.size();
  if (!referee_.takes_new_inputs()) return generated(random, false, worker);

  // One large input costs as much as a hundred small ones.
  if (number % 400 == 399) return invented(random, greatest_size, worker);
  if (number % (survey_ ? 200 : 20) == 10) return generated(random, false, worker);
  if (number % (survey_ ? 50 : 10) == 5) return generated(random, true, worker);
  if (number % 10 == 1) return small(random, random.pick({20, 50, 200, 1000}), worker);
  return small(random, random.integer(2, 12), worker);
}

std::optional<Candidate> Supply::small(Random& random, std::int64_t size,
                                       std::size_t worker) const {
  return survey_ && random.chance(0.85) ? invented(random, size, worker) : edited_test(random);
}

std::optional<Candidate> Supply::invented(Random& random, std::int64_t size,
                                          std::size_t worker) const {
  if (!survey_) return std::nullopt;
  std::optional<std::string> text = invent_input(*survey_, composer(worker), size, random);
  if (!text) return std::nullopt;
  return Candidate{std::move(*text), "the validator's bounds"};
}

std::optional<Candidate> Supply::edited_test(Random& random) const {
  if (small_tests_.empty()) return std::nullopt;
  const std::size_t chosen = random.index(small_tests_.size());
  return Candidate{text_of(edited(small_tests_[chosen], landmarks_, random)),
                   "an edit of " + tests_[chosen]->label.name};
}

std::optional<Candidate> Supply::generated(Random& random, bool scales_down,
                                           std::size_t worker) const {
  if (problem_.recipes.empty()) return std::nullopt;
  Recipe recipe = random.pick(problem_.recipes);
  if (scales_down) recipe.arguments = scaled_down(recipe.arguments, random);
  const std::uint64_t seed = random.bits() >> 1;
  try {
    const Fd input = generators_.at(recipe.generator).generate(recipe, seed, true, worker);
    return Candidate{read_all(input),
                     fmt::format("`{}` with the seed {}", recipe_text(recipe), seed)};
  } catch (const ToolError&) {
    // A generator may refuse arguments, or a seed, that its author never gave it.
    return std::nullopt;
  }
}

}  // namespace judge
