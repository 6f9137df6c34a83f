#pragma once

#include "judge/search/input_maker.h"
#include "judge/search/input_series.h"
#include "judge/search/inputs/planner.h"
#include "judge/search/inputs/token_grid.h"
#include "judge/search/novelty.h"

namespace judge {

// Inputs of a few dozen numbers: new ones, the problem's small tests, and edits of any that made a
// program do something new.
class SmallInputs : public InputSeries {
 public:
  static constexpr std::int64_t max_bytes = 2 * kibibyte;

  SmallInputs(const InputMaker& maker, std::uint64_t seed);

  std::size_t lookahead() const override { return 48; }
  Maker next() override;
  void learn(const Trial& trial) override;

 private:
  // An input that is worth editing.
  struct Seed {
    TokenGrid grid;
    std::shared_ptr<const InputDraft> draft{};
    std::vector<Operands> compared{};
    std::string origin{};
  };

  void study_tests();
  Maker composed();
  Maker edited();

  const InputMaker& maker_;
  Random random_;
  Planner planner_;
  Novelty novelty_;
  std::size_t count_ = 0;
  std::size_t next_test_ = 0;
  double generating_credit_s_ = 0;  // Generators may take a share of the effort, and no more.
  std::vector<std::int64_t> boundary_values_;
  std::vector<std::shared_ptr<const Seed>> corpus_;
  std::vector<Blueprint> legal_;  // Some of the latest.
  // By a blueprint's size, how often its inputs have lately been too hard for a slow solution.
  std::map<std::int64_t, double> hardness_;
};

}  // namespace judge
