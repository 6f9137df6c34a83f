#pragma once

#include <deque>

#include "judge/search/input_maker.h"
#include "judge/search/input_series.h"
#include "judge/search/inputs/planner.h"

namespace judge {

// Tries blueprints at middling sizes, which is cheap and shows which are legal and which cost the
// programs the most. It makes those, and the notorious ones, as large as the problem allows.
// Between them come the problem's large tests, and its recipes with new seeds.
class LargeInputs : public InputSeries {
 public:
  // The blueprint that has gone the furthest in one way.
  struct Champion {
    const char* description;
    std::optional<Blueprint> blueprint{};
    double value = 0;
    double enlarged_value = 0;  // When it was last made large.
  };

  // With `only_middling`, it gives nothing else.
  LargeInputs(const InputMaker& maker, std::uint64_t seed, const Deadline& deadline,
              bool only_middling = false);

  std::size_t lookahead() const override { return 6; }
  Maker next() override;
  void learn(const Trial& trial) override;

  void lower_max_bytes(std::int64_t bytes) { max_bytes_ = std::min(max_bytes_, bytes); }
  const std::vector<Champion>& champions() const { return champions_; }

 private:
  Maker middling();
  Blueprint new_blueprint();
  Maker large();
  Maker enlarged(const Blueprint& blueprint);
  Blueprint most_promising();
  void crown(const Trial& trial);

  const InputMaker& maker_;
  const Deadline& deadline_;
  bool only_middling_;
  Random random_;
  Planner planner_;
  std::int64_t max_bytes_;
  std::deque<const TestCase*> tests_;
  std::vector<Blueprint> showpieces_;  // Of this round, those still to be tried.
  int showpiece_rounds_ = 0;
  std::vector<Blueprint> legal_;
  std::vector<Champion> champions_;
  std::map<std::string, int> enlarged_traits_;
  std::map<std::string, std::int64_t> greatest_sizes_;  // By a blueprint's proportions.
  std::deque<bool> are_large_;                          // Of those not yet learnt from.
  std::size_t large_count_ = 0;
  double middling_effort_s_ = 0;
  double large_effort_s_ = 0;
};

}  // namespace judge
