#include "judge/search/harden/group_hardener.h"

#include <fmt/format.h>

#include <atomic>
#include <cmath>

#include "judge/base/error.h"
#include "judge/base/hash.h"
#include "judge/base/text.h"
#include "judge/problem/compose/shapes.h"
#include "judge/search/harden/merits.h"
#include "judge/search/harden/mutant_jury.h"
#include "judge/search/harden/pools.h"
#include "judge/search/harden/reasons.h"
#include "judge/search/small_inputs.h"

namespace judge {
namespace {

// For each second that is given.
constexpr double searching_effort_s = 0.1;
constexpr double mutants_effort_s = 0.28;

// Of the tests.
constexpr double large_share = 0.5;
constexpr double light_large_share = 0.15;  // Where even the largest input is no burden.
constexpr double plain_share = 0.15;

constexpr std::int64_t heavy_bytes = 32 * kibibyte;
constexpr double heavy_steps = 1e6;
constexpr std::int64_t max_test_bytes = 16 * mebibyte;
constexpr std::size_t max_listed_inputs = 2000;
constexpr double least_large_worth = 1.5;

// A few integers are their own best name. Otherwise it is empty.
std::string title_of(const std::string& input) {
  constexpr std::size_t max_bytes = 24;
  if (input.size() > max_bytes) return "";
  const std::vector<std::string> words = words_of(input);
  const auto is_integer = [](const std::string& word) { return integer_in(word).has_value(); };
  return std::ranges::all_of(words, is_integer) ? "input " + join(words, " ") : "";
}

class GroupHardener {
 public:
  GroupHardener(const Search& search, const HardenOptions& options, const Deadline& deadline,
                Lineup& lineup, Hardening& hardening)
      : search_(search),
        options_(options),
        deadline_(deadline),
        lineup_(lineup),
        hardening_(hardening) {
    for (const Suspect& solution : search.suspects()) solutions_.push_back(&solution);
  }

  void run(const Problem& problem) {
    cover_known_tests(problem);
    explore();
    if (!hardening_.counterexample) consult_mutants();
    const auto share = [&](double part) {
      return static_cast<std::size_t>(std::lround(part * static_cast<double>(options_.max_tests)));
    };
    const std::size_t end = hardening_.proposals.size() + options_.max_tests;
    const auto left = [&] { return end - hardening_.proposals.size(); };
    // What is cheap comes first. The first large ones then show whether size matters.
    propose(small_, share(plain_share / 2), plain_trait);
    propose(small_, std::min(left(), share(1 - large_share - plain_share)));
    // The notorious shapes come as one case, which is small where the cases are single commands.
    propose(large_, std::min<std::size_t>(left(), 1), many_cases_trait);
    propose(large_, std::min(left(), share(light_large_share)));
    if (is_heavy_) propose(large_, std::min(left(), share(large_share - light_large_share)));
    propose(is_heavy_ ? large_ : small_, std::min(left(), share(plain_share / 2)), plain_trait);
    propose(small_, left());
    propose(large_, left());
    remark_on_answers();
  }

 private:
  struct Made {
    Candidate candidate;
    std::vector<std::string> recipe{};
    std::vector<Rule> rules{};  // If they made it,
    InputDraft draft{};         // with this. Both are dropped once there is a reason.
    std::string reason{};
    DataFile answer{};
    bool is_sound = false;                // It is legal, and every accepted solution passes it.
    const Suspect* dissenter = nullptr;   // One that does not pass it,
    std::optional<TestResult> failure{};  // and how, if that is beyond doubt.
  };

  void cover_known_tests(const Problem& problem) {
    const Scope& scope = oracle_.scope();
    for (const TestCase* test : maker_.tests()) cover_bounds(test->stats);
    for (const std::size_t index : scope.tests) {
      const auto* const generated = std::get_if<Generated>(&problem.data.tests.at(index).input);
      if (generated == nullptr || !problem.data.recipes[generated->recipe].is_composed()) continue;
      for (const std::string& key :
           trait_keys_of(parse_plan(problem.data.recipes[generated->recipe].arguments)))
        large_.selection.cover(key);
    }
    for (const auto& [stats, merits] : lineup_.small_proposals) {
      if (meets(stats, scope.when) && scope.calls.size() < 2) small_.selection.cover(merits);
    }
  }

  // A large test that has a value at a bound hardly shows what that value does.
  void cover_bounds(const InputStats& stats) {
    for (const Trait& trait : bounds_reached(stats, oracle_.scope().when)) {
      if (trait.key.starts_with("only ")) small_.selection.cover(trait.key);
    }
  }

  void explore() {
    // A solution in a slow language would set the pace, so it runs only on what is chosen.
    std::vector<Suspect> traced;
    std::ranges::copy_if(search_.suspects(), std::back_inserter(traced),
                         [&](const Suspect& one) { return one.probe && !oracle_.is_unchecked(); });
    Findings outcome = search_.ask(
        {.suspects = traced,
         .seed = options_.seed,
         .max_effort_s = searching_effort_s * options_.seconds,
         .only_middling = true,
         .first = every_input_,
         .observer = [&](Scale scale, const Trial& trial) { pools_.see(scale, trial); }},
        Deadline(0.4 * deadline_.left_s()));
    hardening_.trials += outcome.trials;
    hardening_.is_complete &= !outcome.ran_out_of_time;
    for (std::size_t i = 0; i < traced.size(); ++i) {
      if (auto& found = outcome.counterexamples[i]) report(traced[i], std::move(*found));
    }
    pools_.close(outcome.champions);
    is_heavy_ = outcome.champions.front().value > heavy_steps;
  }

  void consult_mutants() {
    if (small_.inputs.size() <= options_.max_tests) return;
    const MutantFailures failures =
        try_mutants(search_, small_.inputs, options_.seed, mutants_effort_s * options_.seconds,
                    Deadline(0.55 * deadline_.left_s()));
    hardening_.is_complete &= !failures.ran_out_of_time;
    for (std::uint32_t mutant = 0; mutant < failures.inputs.size(); ++mutant) {
      for (const std::size_t input : failures.inputs[mutant])
        small_.selection.add_feature(input, {InputFeature::mutant, mutant});
    }
  }

  void remark_on_answers() {
    if (!oracle_.task().needs_answers() || hardening_.counterexample) return;
    const auto remark = [&](const char* subject, const std::string& answer) {
      const Scope& scope = oracle_.scope();
      const bool is_narrowed = !scope.when.empty() || scope.calls.size() > 1;
      hardening_.notes.push_back(fmt::format(
          "{}{} has the answer \"{}\"; if there are other answers, write a generator for them",
          subject, is_narrowed ? " for the group " + scope.group : "",
          head_of(trimmed(answer), 1, 40)));
    };
    if (const auto answer = pools_.only_answer(); answer && every_input_.empty()) {
      remark("every new input that was tried", *answer);
    } else if (is_heavy_ && large_answers_.size() == 1 && large_answers_.begin()->second > 2) {
      remark("every new large test", large_answers_.begin()->first.second);
    }
  }

  // What is checked and saved is what the recipe gives, by the same way as `judge gen` takes.
  Made make(const Candidate& chosen, Worker& worker) const {
    Made made{chosen};
    if (chosen.text.empty())
      made.candidate = maker_.largest(chosen.blueprint.value(), InputMaker::greatest_size,
                                      max_test_bytes, deadline_, worker);
    if (!made.candidate.stats || made.candidate.bytes() <= SmallInputs::max_bytes) return made;
    if (oracle_.rules().is_learned()) return made;
    InputPlan plan = maker_.plan_of(chosen.blueprint.value(), made.candidate.size);
    state_true_sizes(plan, *made.candidate.stats);
    std::string text;
    try {
      plan = parse_plan(words_of(plan));
      made.draft = maker_.planned(plan, deadline_, worker);
      text = made.draft.text();
      made.recipe = words_of(plan);
      made.rules = std::move(plan.rules);
    } catch (const UsageError&) {
      text.clear();  // The validator's names cannot be written in a recipe.
    }
    if (text != made.candidate.text) made.candidate.stats.reset();
    made.candidate.text = std::move(text);
    return made;
  }

  // So that a recipe says n=200000 rather than a size that the validator would cut down to that.
  static void state_true_sizes(InputPlan& plan, const InputStats& stats) {
    for (Rule& rule : plan.rules) {
      const auto fact = stats.find(rule.names.front());
      if (fact == stats.end() || !rule.gives_size()) continue;
      const Range& seen = fact->second.seen;
      const Range& allowed = fact->second.allowed;
      if (seen.low == seen.high && rule.shape->name == "cases.each") {
        rule.size = static_cast<std::int64_t>(seen.high);
        rule.min = rule.max = std::nullopt;
      } else {
        rule.size = static_cast<std::int64_t>(std::min<Number>(rule.size, allowed.high));
      }
    }
  }

  // As `verify` will judge it.
  void check(Made& made, Worker& worker) const {
    if (deadline_.has_passed()) return;
    Candidate& candidate = made.candidate;
    const DataFile input = DataFile::holding(candidate.text);
    if (!candidate.stats && input.size > 0) candidate.stats = oracle_.stats_if_legal(input, worker);
    const std::optional<TestCase> test =
        candidate.stats ? oracle_.answered(input, worker) : std::nullopt;
    if (!test) return;
    made.answer = test->answer;
    const TestCase as_saved = oracle_.with_own_tolerance(*test);
    for (const Suspect* solution : solutions_) {
      if (deadline_.has_passed()) return;
      const TestResult result = oracle_.run(solution->program, as_saved, worker);
      if (result.verdict == Verdict::accepted && !oracle_.falls_short(result, as_saved, worker))
        continue;
      if (oracle_.is_unchecked()) return;  // The input is more likely to be illegal.
      made.dissenter = solution;
      made.failure = oracle_.failure_of(solution->program, test, worker);
      return;
    }
    made.is_sound = true;
  }

  void explain(Made& made, const std::vector<Trait>& traits, bool is_enlarged,
               Worker& worker) const {
    if (!made.is_sound && made.dissenter == nullptr) return;
    if (const Candidate& input = made.candidate; made.recipe.empty() && input.blueprint) {
      InputPlan plan = maker_.plan_of(*input.blueprint, input.size);
      made.draft = maker_.planned(plan, deadline_, worker);
      if (made.draft.text() == input.text) made.rules = std::move(plan.rules);
    }
    if (made.rules.empty()) {
      const auto read = maker_.draft_of(made.candidate.text, worker);
      made.draft = read ? *read : InputDraft{};
    }
    made.reason = reason_for(
        traits, {maker_.schema(), std::move(made.rules), std::move(made.draft),
                 kinds_of_answer(read_at(made.answer.open(), 0, 4 * kibibyte), maker_.keywords()),
                 is_enlarged});
  }

  // So many more, with that trait if one is given. Each round makes and checks its choices side by
  // side.
  void propose(Pool& pool, std::size_t count, std::string_view trait = {}) {
    constexpr std::size_t max_round = 4;

    const bool is_large = &pool == &large_;
    const std::size_t wanted = hardening_.proposals.size() + count;
    const Stage stage(engine_.progress, "making tests", count);
    for (std::size_t misses = 0; misses < 20 + 3 * count && !hardening_.counterexample;) {
      std::vector<Selection::Choice> choices;
      while (choices.size() < max_round && hardening_.proposals.size() + choices.size() < wanted) {
        std::optional<Selection::Choice> choice =
            pool.selection.take(is_large && trait.empty() ? least_large_worth : 0, trait);
        if (!choice) break;
        choices.push_back(std::move(*choice));
      }
      if (choices.empty()) return;
      // A large one is not begun unless it can end.
      const auto is_late = [&] { return deadline_.left_s() <= (is_large ? longest_s_.load() : 0); };
      std::vector<Made> checked(choices.size());
      engine_.executor.for_each(choices.size(), [&](std::size_t i, Worker& worker) {
        if (is_late()) return;
        const Deadline stopwatch(0);
        checked[i] = make(pool.inputs[choices[i].index], worker);
        check(checked[i], worker);
        explain(checked[i], choices[i].reasons, is_large, worker);
        longest_s_ = std::max<double>(longest_s_, stopwatch.spent_s());
      });
      for (std::size_t i = 0; i < choices.size(); ++i) {
        if (const Made& made = checked[i]; made.failure)
          return report(*made.dissenter, counterexample_of(made.candidate, *made.failure));
        if (accept(pool, choices[i], checked[i])) {
          stage.advance();
        } else {
          ++misses;
        }
      }
      if (is_late() && hardening_.proposals.size() < wanted) {
        hardening_.is_complete = false;
        return;
      }
    }
  }

  // Half of the large tests may have one answer, such as -1. A few more are made to find another.
  bool is_too_usual(const DataFile& answer) {
    constexpr int max_refusals = 8;
    int& count = large_answers_[{answer.hash, read_at(answer.open(), 0, 64)}];
    if (count >= large_share * static_cast<double>(options_.max_tests) / 2 &&
        ++refusals_ <= max_refusals)
      return true;
    ++count;
    return false;
  }

  bool accept(Pool& pool, const Selection::Choice& choice, const Made& checked) {
    if (checked.dissenter != nullptr) {
      hardening_.notes.push_back(fmt::format(
          "a test is left out because {} only just fails it, by its time or its precision ({})",
          checked.dissenter->program.name(), checked.reason));
      return false;
    }
    if (!checked.is_sound) {
      pool.selection.give_back(choice.index);
      return false;
    }
    const Candidate& made = checked.candidate;
    const std::string hash = sha256(made.text);
    if (lineup_.known_inputs.contains(hash)) return false;
    if (&pool == &large_ && is_too_usual(checked.answer)) return false;
    lineup_.known_inputs.insert(hash);
    is_heavy_ |= made.bytes() > heavy_bytes;
    cover_bounds(made.stats.value());
    if (&pool == &small_)
      lineup_.small_proposals.emplace_back(made.stats.value(),
                                           pool.selection.merits_of(choice.index));
    hardening_.proposals.push_back(
        {{checked.recipe.empty() ? made.text : "", checked.reason, checked.recipe, hash,
          title_of(made.text), oracle_.is_unchecked()},
         oracle_.scope().group,
         made.bytes()});
    return true;
  }

  void report(const Suspect& solution, Counterexample counterexample) {
    hardening_.dissenter = solution.program.name();
    hardening_.counterexample = search_.shrunk(std::move(counterexample), solution, deadline_);
  }

  const Search& search_;
  Engine& engine_ = search_.engine();
  const InputMaker& maker_ = search_.maker();
  const Oracle& oracle_ = search_.oracle();
  const HardenOptions& options_;
  const Deadline& deadline_;
  Lineup& lineup_;
  Hardening& hardening_;
  const Suspect reference_{oracle_.reference()};
  std::vector<const Suspect*> solutions_{&reference_};
  const std::vector<InputDraft> every_input_ = engine_.executor.run(  // If there are only a few.
      [this](Worker& worker) {
        return maker_.every_draft(max_listed_inputs, Deadline(0.15 * deadline_.left_s()), worker);
      });
  Pools pools_{maker_, !every_input_.empty()};
  Pool& small_ = pools_.as_tried;
  Pool& large_ = pools_.to_enlarge;
  bool is_heavy_ = false;              // Its large inputs can make a program slow.
  std::atomic<double> longest_s_ = 0;  // Of making and checking a test.
  std::map<std::pair<std::string, std::string>, int> large_answers_;  // Tests, by hash and start.
  int refusals_ = 0;
};

}  // namespace

void harden_group(const Search& search, const Problem& problem, const HardenOptions& options,
                  const Deadline& deadline, Lineup& lineup, Hardening& hardening) {
  GroupHardener(search, options, deadline, lineup, hardening).run(problem);
}

}  // namespace judge
