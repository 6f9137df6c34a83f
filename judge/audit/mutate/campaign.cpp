#include "judge/audit/mutate/campaign.h"

#include <fmt/format.h>

#include <algorithm>
#include <set>
#include <utility>

#include "judge/audit/mutate/gauntlet.h"
#include "judge/audit/stress/minimize.h"
#include "judge/base/error.h"
#include "judge/base/once_each.h"
#include "judge/base/parallel.h"
#include "judge/base/text.h"

namespace judge {
namespace {

constexpr std::size_t inputs_for_survivors = 2000;

Syntax syntax_of(const Language& language) {
  const auto& extensions = language.extensions;
  const bool is_python = std::find(extensions.begin(), extensions.end(), ".py") != extensions.end();
  return is_python ? Syntax::python : Syntax::c_like;
}

class Campaigner {
 public:
  Campaigner(Workshop& workshop, const Referee& referee, const Supply& supply, const Suite& suite,
             const Source& solution, const Deadline& deadline)
      : workshop_(workshop),
        referee_(referee),
        supply_(supply.small_first()),
        solution_(solution),
        deadline_(deadline),
        original_(workshop.toolchain.build_tool(solution)),
        gauntlet_(workshop, referee, suite, original_),
        mutations_(mutations_of(solution.main_text(), syntax_of(original_.language()))),
        programs_(mutations_.size()),
        hashes_(mutations_.size()) {
    for (const Mutation& mutation : mutations_)
      campaign_.mutants.push_back({mutation.kind, changed_line(solution.main_text(), mutation)});
  }

  // Seeing a loop out to the time limit is the dearest step and tells the least, so it comes last.
  Campaign run() && {
    search_survivors(test_all(with_fate(Fate::not_reached)));
    // The search may have left some of the time that was kept for it.
    search_survivors(test_all(std::exchange(untested_, {})));
    search_survivors(outlast_stalled());
    return std::move(campaign_);
  }

 private:
  using Indices = std::vector<std::size_t>;

  static Fate fate_after(Gauntlet::Passage passage) {
    if (passage == Gauntlet::Passage::killed) return Fate::killed;
    return passage == Gauntlet::Passage::stalled ? Fate::stalled : Fate::possibly_equivalent;
  }

  Fate& fate_of(std::size_t index) { return campaign_.mutants[index].fate; }

  Indices with_fate(Fate fate) {
    Indices found;
    for (std::size_t i = 0; i < mutations_.size(); ++i) {
      if (fate_of(i) == fate) found.push_back(i);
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
    const Stage stage(workshop_.progress, "testing mutants", order.size());
    parallel_for(order.size(), workshop_.workers(), [&](std::size_t item, std::size_t worker) {
      if (!testing.has_passed()) fate_of(order[item]) = test(order[item], worker);
      stage.advance();
    });
    Indices survivors;
    for (const std::size_t i : mutants) {
      if (!hashes_[i].empty() && !seen_hashes_.insert(hashes_[i]).second)
        fate_of(i) = Fate::same_program;
      if (fate_of(i) == Fate::not_reached) untested_.push_back(i);
      if (fate_of(i) == Fate::possibly_equivalent) survivors.push_back(i);
    }
    return survivors;
  }

  Fate test(std::size_t index, std::size_t worker) {
    Source source = solution_;
    source.files[source.units.front()] = mutations_[index].applied_to(solution_.main_text());
    const std::optional<Program> program =
        workshop_.toolchain.build(source, worker, Reuse::likely).program;
    if (!program) return Fate::not_compiled;
    hashes_[index] = program->content_hash();
    if (hashes_[index] == original_.content_hash()) return Fate::same_program;
    const Fate fate = fates_by_hash_.get(
        hashes_[index], [&] { return fate_after(gauntlet_.run_briefly(*program, worker)); });
    if (fate != Fate::killed) programs_.at(index) = std::make_unique<Program>(*program);
    return fate;
  }

  // Returns those that turn out to pass.
  Indices outlast_stalled() {
    Indices stalled = with_fate(Fate::stalled);
    const Stage stage(workshop_.progress, "running slow mutants to the time limit", stalled.size());
    parallel_for(stalled.size(), workshop_.workers(), [&](std::size_t item, std::size_t worker) {
      if (deadline_.has_passed()) return;
      fate_of(stalled[item]) = fate_after(gauntlet_.run_in_full(*programs_[stalled[item]], worker));
      stage.advance();
    });
    std::erase_if(stalled, [&](std::size_t i) { return fate_of(i) != Fate::possibly_equivalent; });
    return stalled;
  }

  void search_survivors(const Indices& survivors) {
    if (survivors.empty()) return;
    std::vector<Program> programs;
    for (const std::size_t index : survivors) programs.push_back(*programs_[index]);
    SearchOutcome outcome = search(workshop_, referee_, supply_, programs, inputs_for_survivors,
                                   Deadline(0.7 * deadline_.left_s()));
    const Stage stage(workshop_.progress, "shrinking", survivors.size());
    for (std::size_t i = 0; i < survivors.size(); ++i) {
      Mutant& mutant = campaign_.mutants[survivors[i]];
      if (std::optional<Counterexample>& find = outcome.finds[i]) {
        mutant.counterexample = simplest(std::move(*find), programs[i]);
        mutant.fate = Fate::missed;
      } else if (outcome.trials == 0) {
        mutant.fate = Fate::not_reached;
      } else {
        campaign_.trials =
            std::min(campaign_.trials == 0 ? SIZE_MAX : campaign_.trials, outcome.trials);
        campaign_.search_was_cut_short |= outcome.ran_out_of_time;
      }
      stage.advance();
    }
  }

  // An earlier mutant's input is reused if it will do, so that few new tests are asked for.
  Counterexample simplest(Counterexample find, const Program& program) {
    for (const Counterexample& earlier : shrunk_) {
      const std::optional<Trial> trial = referee_.prepare(earlier.input, 0);
      if (auto failure = trial ? referee_.failure_of(program, *trial, 0) : std::nullopt) {
        find = earlier;
        find.result = std::move(*failure);
        return find;
      }
    }
    find = minimized(std::move(find), program, referee_, deadline_, 0);
    require_original_passes(find.input);
    return shrunk_.emplace_back(std::move(find));
  }

  void require_original_passes(const std::string& input) const {
    const std::optional<Trial> trial = referee_.prepare(input, 0);
    const auto failure = trial ? referee_.failure_of(original_, *trial, 0) : std::nullopt;
    if (!failure) return;
    throw DataError(
        fmt::format("{} gets {} even unchanged, on the legal input {}; `judge stress` shows more",
                    original_.name(), code_of(failure->verdict), shown(referee_.keep(input))));
  }

  Workshop& workshop_;
  const Referee& referee_;
  const Supply supply_;  // The survivors have passed the tests, so those can wait.
  const Source& solution_;
  const Deadline& deadline_;
  const Program original_;
  Gauntlet gauntlet_;
  const std::vector<Mutation> mutations_;
  std::vector<std::unique_ptr<Program>> programs_;  // Of those that are still alive.
  std::vector<std::string> hashes_;
  std::set<std::string> seen_hashes_;
  Indices untested_;
  OnceEach<Fate> fates_by_hash_;
  std::vector<Counterexample> shrunk_;
  Campaign campaign_;
};

}  // namespace

std::string_view name_of(Fate fate) {
  constexpr std::array names{"not_reached", "not_compiled",        "same_program", "killed",
                             "stalled",     "possibly_equivalent", "missed"};
  return names.at(static_cast<std::size_t>(fate));
}

std::size_t Campaign::count(Fate fate) const {
  return std::count_if(mutants.begin(), mutants.end(),
                       [&](const Mutant& mutant) { return mutant.fate == fate; });
}

bool Campaign::has_judged_any() const {
  return count(Fate::killed) + count(Fate::missed) + count(Fate::possibly_equivalent) > 0;
}

bool Campaign::is_complete() const {
  return has_judged_any() && !search_was_cut_short &&
         count(Fate::not_reached) + count(Fate::stalled) == 0;
}

Campaign run_campaign(Workshop& workshop, const Referee& referee, const Supply& supply,
                      const Suite& suite, const Source& solution, const Deadline& deadline) {
  return Campaigner(workshop, referee, supply, suite, solution, deadline).run();
}

}  // namespace judge
