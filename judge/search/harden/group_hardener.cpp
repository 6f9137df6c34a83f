#include "judge/search/harden/group_hardener.h"

#include <fmt/format.h>

#include "judge/base/error.h"
#include "judge/base/hash.h"
#include "judge/problem/compose/shapes.h"
#include "judge/search/harden/merits.h"
#include "judge/search/small_inputs.h"

namespace judge {
namespace {

constexpr double effort_per_second = 0.12;
constexpr double large_share = 0.6;
constexpr std::size_t max_pool = 4000;
constexpr std::int64_t max_test_bytes = 16 * mebibyte;
constexpr double champion_weight = 20;

class GroupHardener {
 public:
  GroupHardener(const Search& search, const Deadline& deadline, Lineup& lineup,
                Hardening& hardening)
      : search_(search), deadline_(deadline), lineup_(lineup), hardening_(hardening) {
    for (const Suspect& solution : search.suspects()) solutions_.push_back(&solution);
  }

  void run(const Problem& problem, const HardenOptions& options) {
    cover_known_tests(problem);
    explore(options);
    const std::size_t before = hardening_.proposals.size();
    const auto large_tests =
        static_cast<std::size_t>(large_share * static_cast<double>(options.max_tests));
    propose(large_, before + large_tests);
    propose(small_, before + options.max_tests);
    propose(large_, before + options.max_tests);
  }

 private:
  // The inputs of one scale, of which some are to be chosen.
  struct Pool {
    Selection selection;
    std::vector<Candidate> inputs{};
  };

  struct Made {
    Candidate candidate;
    std::vector<std::string> recipe{};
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

  void explore(const HardenOptions& options) {
    // A solution in a slow language would set the pace, so it runs only on what is chosen.
    std::vector<Suspect> traced;
    std::ranges::copy_if(search_.suspects(), std::back_inserter(traced),
                         [&](const Suspect& one) { return one.probe && !oracle_.is_unchecked(); });
    const auto see = [&](Scale scale, const Trial& trial) {
      if (trial.is_legal) scale == Scale::small ? see_small(trial) : see_middling(trial);
    };
    Findings outcome = search_.ask({.suspects = traced,
                                    .seed = options.seed,
                                    .max_effort_s = effort_per_second * options.seconds,
                                    .only_middling = true,
                                    .observer = see},
                                   Deadline(0.5 * deadline_.left_s()));
    hardening_.trials += outcome.trials;
    hardening_.is_complete &= !outcome.ran_out_of_time;
    for (std::size_t i = 0; i < traced.size(); ++i) {
      if (auto& found = outcome.counterexamples[i]) report(traced[i], std::move(*found));
    }
    for (auto& [candidate, merits] : middling_)
      add(small_, std::move(candidate), std::move(merits));
    for (const LargeInputs::Champion& champion : outcome.champions) {
      if (!champion.blueprint) continue;
      Merits merits{champion.blueprint->traits(Scale::large)};
      const std::string description =
          fmt::format("{} of all that were tried", champion.description);
      merits.traits.push_back({description, champion_weight, description});
      add(large_, {.blueprint = champion.blueprint}, std::move(merits));
    }
  }

  static void add(Pool& pool, Candidate candidate, Merits merits) {
    candidate.draft.reset();
    pool.inputs.push_back(std::move(candidate));
    pool.selection.add(std::move(merits));
  }

  void see_small(const Trial& trial) {
    const Conditions& when = oracle_.scope().when;
    if (trial.candidate.test != nullptr)
      return small_.selection.cover(merits_of(trial, Scale::small, when));
    const bool is_new = novelty_.add(trial);
    const bool is_sampled = ++small_count_ < 300 || small_count_ % 8 == 0;
    if ((is_new || is_sampled) && small_.inputs.size() < max_pool &&
        trial.candidate.bytes() <= SmallInputs::max_bytes)
      add(small_, trial.candidate, merits_of(trial, Scale::small, when));
  }

  void see_middling(const Trial& trial) {
    const Candidate& tried = trial.candidate;
    const Conditions& when = oracle_.scope().when;
    // They join the small ones later, since the two series' turns depend on timing.
    if (tried.bytes() <= SmallInputs::max_bytes && middling_.size() < max_pool / 4)
      middling_.emplace_back(tried, merits_of(trial, Scale::small, when));
    if (tried.is_representative() && large_.inputs.size() < max_pool)
      add(large_, {.blueprint = tried.blueprint}, merits_of(trial, Scale::large, when));
  }

  // What is checked and saved is what the recipe gives, by the same way as `judge gen` takes.
  Made make_large(const Candidate& chosen, Worker& worker) const {
    const Blueprint& blueprint = chosen.blueprint.value();
    Made made{
        maker_.largest(blueprint, InputMaker::greatest_size, max_test_bytes, deadline_, worker)};
    if (!made.candidate.stats || made.candidate.bytes() <= SmallInputs::max_bytes) return made;
    if (oracle_.rules().is_learned()) return made;
    InputPlan plan = maker_.plan_of(blueprint, made.candidate.size);
    state_true_sizes(plan, *made.candidate.stats);
    try {
      plan = parse_plan(words_of(plan));
      made.candidate.text = maker_.text_of(plan, worker);
      made.recipe = words_of(plan);
    } catch (const UsageError&) {
      made.candidate.text.clear();  // The validator's names cannot be written in a recipe.
    }
    made.candidate.stats.reset();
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
    Candidate& candidate = made.candidate;
    const DataFile input = DataFile::holding(candidate.text);
    if (!candidate.stats && input.size > 0) candidate.stats = oracle_.stats_if_legal(input, worker);
    const std::optional<TestCase> test =
        candidate.stats ? oracle_.answered(input, worker) : std::nullopt;
    if (!test) return;
    const TestCase as_saved = oracle_.with_own_tolerance(*test);
    for (const Suspect* solution : solutions_) {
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

  // Until there are so many proposals in all. Each round makes and checks its choices side by side.
  void propose(Pool& pool, std::size_t wanted) {
    constexpr std::size_t max_round = 8;

    const Stage stage(engine_.progress, "making tests",
                      wanted - std::min(wanted, hardening_.proposals.size()));
    for (std::size_t misses = 0; misses < 3 * wanted && !hardening_.counterexample;) {
      std::vector<Selection::Choice> choices;
      while (choices.size() < max_round && hardening_.proposals.size() + choices.size() < wanted) {
        std::optional<Selection::Choice> choice = pool.selection.take();
        if (!choice) break;
        choices.push_back(std::move(*choice));
      }
      if (choices.empty()) return;
      // The small ones cost next to nothing, so they are made even after the deadline.
      const auto is_late = [&] { return &pool == &large_ && deadline_.has_passed(); };
      std::vector<Made> checked(choices.size());
      engine_.executor.for_each(choices.size(), [&](std::size_t i, Worker& worker) {
        if (is_late()) return;
        const Candidate& chosen = pool.inputs[choices[i].index];
        checked[i] = &pool == &large_ ? make_large(chosen, worker) : Made{chosen};
        check(checked[i], worker);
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
      if (is_late()) {
        hardening_.is_complete = false;
        return;
      }
    }
  }

  bool accept(Pool& pool, const Selection::Choice& choice, const Made& checked) {
    if (checked.dissenter != nullptr) {
      hardening_.notes.push_back(fmt::format(
          "a test is left out because {} only just fails it, by its time or its precision ({})",
          checked.dissenter->program.name(), choice.reason));
      return false;
    }
    if (!checked.is_sound) {
      pool.selection.give_back(choice.index);
      return false;
    }
    const Candidate& made = checked.candidate;
    const std::string hash = sha256(made.text);
    if (!lineup_.known_inputs.insert(hash).second) return false;
    cover_bounds(made.stats.value());
    if (&pool == &small_)
      lineup_.small_proposals.emplace_back(made.stats.value(),
                                           pool.selection.merits_of(choice.index));
    hardening_.proposals.push_back(
        {{checked.recipe.empty() ? made.text : "", choice.reason, checked.recipe, hash},
         oracle_.scope().group,
         made.bytes()});
    return true;
  }

  void report(const Suspect& solution, Counterexample counterexample) {
    constexpr double min_shrinking_s = 5;
    hardening_.dissenter = solution.program.name();
    hardening_.counterexample =
        search_.shrunk(std::move(counterexample), solution,
                       Deadline(std::max(min_shrinking_s, deadline_.left_s())));
  }

  const Search& search_;
  Engine& engine_ = search_.engine();
  const InputMaker& maker_ = search_.maker();
  const Oracle& oracle_ = search_.oracle();
  const Deadline& deadline_;
  Lineup& lineup_;
  Hardening& hardening_;
  const Suspect reference_{oracle_.reference()};
  std::vector<const Suspect*> solutions_{&reference_};
  Novelty novelty_;
  std::size_t small_count_ = 0;
  Pool small_{Selection(400)};
  Pool large_{Selection(40)};
  std::vector<std::pair<Candidate, Merits>> middling_;
};

}  // namespace

void harden_group(const Search& search, const Problem& problem, const HardenOptions& options,
                  const Deadline& deadline, Lineup& lineup, Hardening& hardening) {
  GroupHardener(search, deadline, lineup, hardening).run(problem, options);
}

}  // namespace judge
