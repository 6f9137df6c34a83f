#include "judge/search/mutate/campaign.h"

#include <fmt/format.h>

#include <algorithm>
#include <set>
#include <utility>

#include "judge/base/error.h"
#include "judge/base/once_each.h"
#include "judge/base/text.h"
#include "judge/search/minimize.h"
#include "judge/search/mutate/mutant_tester.h"

namespace judge {
namespace {

// About 3,000 small inputs, and some of every size.
constexpr double effort_for_survivors_s = 1.5;

class Campaigner {
 public:
  Campaigner(const Search& search, const Suite& suite, const Source& solution, std::uint64_t seed,
             const Deadline& deadline)
      : search_(search),
        task_(suite.task),
        seed_(seed),
        solution_(solution),
        deadline_(deadline),
        original_(engine_.build_tool(solution)),
        tester_(engine_, oracle_, suite, original_),
        mutations_(mutations_of(text_, syntax_of(solution.units.front()))),
        programs_(mutations_.size()),
        hashes_(mutations_.size()) {
    for (const Mutation& mutation : mutations_)
      campaign_.mutants.push_back({mutation.kind, changed_line(text_, mutation)});
  }

  // Seeing a loop out to the time limit is the dearest step and tells the least, so it comes last.
  Campaign run() && {
    search_survivors(test_all(with_status(MutantStatus::not_reached)));
    // The search may have left some of the time that was kept for it.
    search_survivors(test_all(std::exchange(untested_, {})));
    search_survivors(outlast_stalled());
    campaign_.is_unchecked = oracle_.is_unchecked();
    return std::move(campaign_);
  }

 private:
  using Indices = std::vector<std::size_t>;

  static MutantStatus status_after(MutantTester::Passage passage) {
    if (passage == MutantTester::Passage::killed) return MutantStatus::killed;
    return passage == MutantTester::Passage::stalled ? MutantStatus::stalled
                                                     : MutantStatus::possibly_equivalent;
  }

  MutantStatus& status_of(std::size_t index) { return campaign_.mutants[index].status; }

  Indices with_status(MutantStatus status) {
    Indices found;
    for (std::size_t i = 0; i < mutations_.size(); ++i) {
      if (status_of(i) == status) found.push_back(i);
    }
    return found;
  }

  // Returns those that pass.
  Indices test_all(const Indices& mutants) {
    if (mutants.empty()) return {};
    // Shuffled, so that a run that is cut short has looked at all parts of the source.
    Indices order = mutants;
    Random(0).shuffle(order);
    const Deadline testing(0.7 * deadline_.left_s());
    const Stage stage(engine_.progress, "testing mutants", order.size());
    engine_.executor.for_each(order.size(), [&](std::size_t item, Worker& worker) {
      if (!testing.has_passed()) status_of(order[item]) = test(order[item], worker);
      stage.advance();
    });
    Indices survivors;
    for (const std::size_t i : mutants) {
      if (!hashes_[i].empty() && !seen_hashes_.insert(hashes_[i]).second)
        status_of(i) = MutantStatus::same_program;
      if (status_of(i) == MutantStatus::not_reached) untested_.push_back(i);
      if (status_of(i) == MutantStatus::possibly_equivalent) survivors.push_back(i);
    }
    return survivors;
  }

  Source source_of(std::size_t index) const { return mutated(solution_, mutations_[index]); }

  MutantStatus test(std::size_t index, Worker& worker) {
    const std::optional<Program> program =
        engine_.toolchain.build(source_of(index), worker, Reuse::likely).program;
    if (!program) return MutantStatus::not_compiled;
    hashes_[index] = program->identity();
    if (hashes_[index] == original_.identity()) return MutantStatus::same_program;
    const MutantStatus status = status_by_hash_.get(
        hashes_[index], [&] { return status_after(tester_.run_briefly(*program, worker)); });
    if (status != MutantStatus::killed) programs_.at(index) = std::make_unique<Program>(*program);
    return status;
  }

  // Returns those that turn out to pass.
  Indices outlast_stalled() {
    Indices stalled = with_status(MutantStatus::stalled);
    const Stage stage(engine_.progress, "running slow mutants to the time limit", stalled.size());
    engine_.executor.for_each(stalled.size(), [&](std::size_t item, Worker& worker) {
      if (deadline_.has_passed()) return;
      status_of(stalled[item]) =
          status_after(tester_.run_in_full(*programs_[stalled[item]], worker));
      stage.advance();
    });
    std::erase_if(stalled,
                  [&](std::size_t i) { return status_of(i) != MutantStatus::possibly_equivalent; });
    return stalled;
  }

  void search_survivors(const Indices& survivors) {
    if (survivors.empty()) return;
    std::vector<Suspect> programs;
    for (const std::size_t index : survivors) programs.push_back({*programs_[index]});
    const Deadline searching(0.7 * deadline_.left_s());
    // A worker keeps only so many fork servers.
    constexpr std::size_t max_probes = 28;
    engine_.executor.for_each(
        std::min(programs.size(), max_probes), [&](std::size_t i, Worker& worker) {
          if (searching.has_passed()) return;
          programs[i].probe = build_probe(source_of(survivors[i]), SearchBuild::served, task_,
                                          engine_.toolchain, worker);
        });
    Findings outcome = search_.ask({.suspects = programs,
                                    .seed = seed_,
                                    .max_effort_s = effort_for_survivors_s,
                                    .is_for_each = true},
                                   searching);
    const Stage stage(engine_.progress, "shrinking", survivors.size());
    for (std::size_t i = 0; i < survivors.size(); ++i) {
      Mutant& mutant = campaign_.mutants[survivors[i]];
      if (std::optional<Counterexample>& counterexample = outcome.counterexamples[i]) {
        mutant.counterexample = engine_.executor.run([&](Worker& worker) {
          return simplest(std::move(*counterexample), programs[i], worker);
        });
        mutant.status = MutantStatus::missed;
      } else if (outcome.trials == 0) {
        mutant.status = MutantStatus::not_reached;
      } else {
        campaign_.trials =
            std::min(campaign_.trials == 0 ? SIZE_MAX : campaign_.trials, outcome.trials);
        campaign_.search_was_cut_short |= outcome.ran_out_of_time;
      }
      stage.advance();
    }
  }

  // An earlier mutant's input is reused if it will do, so that few new tests are asked for.
  Counterexample simplest(Counterexample counterexample, const Suspect& mutant, Worker& worker) {
    for (const Counterexample& earlier : shrunk_) {
      if (auto failure = oracle_.failure_on(mutant.program, earlier.input, worker)) {
        counterexample = earlier;
        counterexample.result = std::move(*failure);
        return counterexample;
      }
    }
    counterexample =
        scaled_down(std::move(counterexample), mutant, search_.maker(), deadline_, worker);
    counterexample = minimized(std::move(counterexample), mutant, oracle_, deadline_, worker);
    require_original_passes(counterexample.input, worker);
    return shrunk_.emplace_back(std::move(counterexample));
  }

  void require_original_passes(const std::string& input, Worker& worker) const {
    const auto failure = oracle_.failure_on(original_, input, worker);
    if (!failure) return;
    throw DataError(
        fmt::format("{} gets {} even unchanged, on the {} input {}; `judge stress` shows more",
                    original_.name(), code_of(failure->verdict),
                    oracle_.is_unchecked() ? "perhaps illegal" : "legal",
                    shown(keep_input(engine_.cache, input))));
  }

  const Search& search_;
  Engine& engine_ = search_.engine();
  const Oracle& oracle_ = search_.oracle();
  const Task<Tool>& task_;
  std::uint64_t seed_;
  const Source& solution_;
  const std::string& text_ = solution_.files.at(solution_.own_unit());
  const Deadline& deadline_;
  const Program original_;
  MutantTester tester_;
  const std::vector<Mutation> mutations_;
  std::vector<std::unique_ptr<Program>> programs_;  // Of those that are still alive.
  std::vector<std::string> hashes_;
  std::set<std::string> seen_hashes_;
  Indices untested_;
  OnceEach<MutantStatus> status_by_hash_;
  std::vector<Counterexample> shrunk_;
  Campaign campaign_;
};

}  // namespace

std::string_view name_of(MutantStatus status) {
  constexpr std::array names{"not_reached", "not_compiled",        "same_program", "killed",
                             "stalled",     "possibly_equivalent", "missed"};
  return names.at(static_cast<std::size_t>(status));
}

std::size_t Campaign::count(MutantStatus status) const {
  return std::count_if(mutants.begin(), mutants.end(),
                       [&](const Mutant& mutant) { return mutant.status == status; });
}

bool Campaign::has_judged_any() const {
  return count(MutantStatus::killed) + count(MutantStatus::missed) +
             count(MutantStatus::possibly_equivalent) >
         0;
}

bool Campaign::is_complete() const {
  return has_judged_any() && !search_was_cut_short &&
         count(MutantStatus::not_reached) + count(MutantStatus::stalled) == 0;
}

Campaign run_campaign(const Search& search, const Suite& suite, const Source& solution,
                      std::uint64_t seed, const Deadline& deadline) {
  return Campaigner(search, suite, solution, seed, deadline).run();
}

std::vector<NewTest> tests_asked_for(const Campaign& campaign, const std::string& solution) {
  std::vector<NewTest> tests;
  for (const Mutant& mutant : campaign.mutants) {
    if (!mutant.counterexample) continue;
    const std::string& input = mutant.counterexample->input;
    const auto is_same = [&](const NewTest& test) { return test.input == input; };
    if (std::any_of(tests.begin(), tests.end(), is_same)) continue;
    tests.push_back({input, fmt::format("Catches {} with `{}` changed to `{}`.",
                                        fs::path(solution).filename().string(), mutant.line.before,
                                        mutant.line.after)});
    tests.back().title = fmt::format("line {}; {}", mutant.line.number, mutant.kind);
    tests.back().is_unvalidated = campaign.is_unchecked;
  }
  return tests;
}

}  // namespace judge
