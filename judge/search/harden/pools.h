#pragma once

#include <set>
#include <unordered_set>

#include "judge/search/harden/selection.h"
#include "judge/search/large_inputs.h"
#include "judge/search/novelty.h"

namespace judge {

// Inputs of which some are to become tests.
struct Pool {
  Selection selection;
  std::vector<Candidate> inputs{};
};

// Watches a search, and keeps what may be worth a test: inputs that are rare in some way, and a
// sample of the rest.
class Pools {
 public:
  // With `keeps_all`, for a problem with few legal inputs, it takes no sample.
  Pools(const InputMaker& maker, bool keeps_all) : maker_(maker), keeps_all_(keeps_all) {}

  void see(Scale scale, const Trial& trial);

  // After the last trial.
  void close(const std::vector<LargeInputs::Champion>& champions);

  // The answer that every new input had, if there were some.
  std::optional<std::string> only_answer() const;

  Pool as_tried{Selection(1500)};  // The rarest first.
  Pool to_enlarge{Selection(60)};  // These have only their blueprints.

 private:
  using Entry = std::pair<Candidate, Merits>;

  // What is kept of one series. The series' turns depend on timing, so they are not mixed before
  // the end.
  struct Catch {
    std::size_t seen = 0;
    Novelty novelty{};
    std::unordered_map<std::size_t, int>
        sightings{};  // Of a trait, or a feature with a kind of answer.
    std::unordered_set<std::size_t> hashes{};
    std::vector<Entry> rare{};
    std::vector<Entry> sampled{};
  };

  Merits merits_at(Scale scale, const Trial& trial) const;
  static bool is_rare(const Trial& trial, const Merits& merits, Catch& kept);

  const InputMaker& maker_;
  bool keeps_all_;
  Catch small_;
  Catch middling_;
  std::set<std::string> answers_;  // At most two.
};

}  // namespace judge
