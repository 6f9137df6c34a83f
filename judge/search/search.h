#pragma once

#include "judge/search/lanes.h"
#include "judge/search/large_inputs.h"

namespace judge {

// What `stress`, `mutate` or `harden` wants to know: on which legal inputs do these programs fail?
struct Question {
  std::vector<Suspect> suspects;
  std::uint64_t seed = 1;
  double max_effort_s = std::numeric_limits<double>::infinity();  // As in LaneOptions,
  bool is_for_each = false;                                       // like this.
  std::int64_t max_bytes = INT64_MAX;                             // Of a large input.
  bool only_middling = false;                                     // As in LargeInputs.
  std::span<const InputDraft> first{};                            // As in SmallInputs.
  double head_start_s = 0.05;                                     // Of the small inputs.
  // Sees the trials of each scale in order, one at a time.
  std::function<void(Scale, const Trial&)> observer{};
};

struct Findings : SearchOutcome {
  std::vector<LargeInputs::Champion> champions;
};

// The one search over a problem's inputs. It draws small and large ones, has the oracle tell which
// are legal and what their answers are, tries the suspects on them, and shrinks what they fail on.
class Search {
 public:
  struct Options {
    Oracle::Options oracle;
    std::vector<Source> suspects{};
    bool are_suspects_jurys = false;  // Then a compile error is the problem's, a ToolError.
  };

  // Compiles all that it needs, side by side.
  Search(Engine& engine, const Problem& problem, const Prepared& prepared, const Options& options);

  Engine& engine() const { return engine_; }
  const Oracle& oracle() const { return oracle_; }
  const InputMaker& maker() const { return maker_; }

  // Those of the options, with their probes.
  const std::vector<Suspect>& suspects() const { return suspects_; }

  Findings ask(const Question& question, const Deadline& deadline) const;

  // Makes a counterexample as small as it can by the deadline.
  Counterexample shrunk(Counterexample counterexample, const Suspect& suspect,
                        const Deadline& deadline) const;

 private:
  Engine& engine_;
  std::vector<Suspect> suspects_;
  Oracle oracle_;
  InputMaker maker_;
};

// The tests as they are now. Drift and empty groups are only warnings: they are what an unfinished
// problem looks like, and a search is a way to finish it. `saves` needs a problem that can be
// written to.
Prepared prepare_for_search(const Problem& problem, Engine& engine, bool saves);

}  // namespace judge
