#pragma once

#include <deque>

#include "judge/search/input_maker.h"
#include "judge/search/input_series.h"
#include "judge/search/inputs/planner.h"
#include "judge/search/inputs/token_grid.h"
#include "judge/search/novelty.h"

namespace judge {

// Inputs of a few dozen numbers: new ones, the problem's small tests, and edits of any that made a
// program do something new. Each kind of answer gets as many edits, however rare it is.
class SmallInputs : public InputSeries {
 public:
  static constexpr std::int64_t max_bytes = 2 * kibibyte;

  // It starts with the `first` drafts.
  SmallInputs(const InputMaker& maker, std::uint64_t seed, std::span<const InputDraft> first = {});

  // Once the validator has passed many drafts in a row, it is to see only a sample of them.
  void presume_legality() { may_presume_ = true; }

  std::size_t lookahead() const override { return 48; }
  Maker next() override;
  void learn(const Trial& trial) override;

 private:
  // An input that is worth editing.
  struct Seed {
    std::string text;
    std::shared_ptr<const InputDraft> draft{};
    std::vector<Operands> compared{};
    std::string origin{};
  };
  using Seeds = std::vector<std::shared_ptr<const Seed>>;

  void study_tests();
  Maker choose();
  Maker composed();
  Maker edited();
  void learn_blueprint(const Trial& trial);
  static std::shared_ptr<const Seed> seed_of(const Trial& trial);

  const InputMaker& maker_;
  Random random_;
  Planner planner_;
  Novelty novelty_;
  std::size_t count_ = 0;
  std::size_t next_test_ = 0;
  double composed_yield_ = 1;  // How many of the latest were legal. The better way gets more turns.
  double edited_yield_ = 1;
  bool may_presume_ = false;
  std::size_t legal_in_a_row_ = 0;  // Of the drafts that the validator saw.
  double generating_credit_s_ = 0;  // Generators may take a share of the effort, and no more.
  std::vector<std::int64_t> boundary_values_;
  Seeds corpus_;
  std::map<std::string, Seeds> by_answer_;  // Some of the latest with each kind.
  std::map<const TestCase*, std::shared_ptr<const InputDraft>> drafts_of_tests_;
  // Of the inputs not yet learnt from, what each is an edit of, if anything.
  std::deque<std::shared_ptr<const Seed>> parents_;
  std::deque<InputDraft> waiting_;  // These come next.
  std::vector<Blueprint> legal_;    // Some of the latest.
  // By a blueprint's size, how often its inputs have lately been too hard for a slow solution.
  std::map<std::int64_t, double> hardness_;
};

}  // namespace judge
