#pragma once

#include "judge/problem/testdata/generation.h"
#include "judge/search/input_series.h"

namespace judge {

// What one generator prints for the seeds `first_seed`, `first_seed` + 1 and so on. They are small
// because such generators often read them with atoi. A generator that fails is a ToolError.
class SeededInputs : public InputSeries {
 public:
  // The seed goes in the place of "{seed}", or else after the recipe's arguments.
  SeededInputs(Engine& engine, const Tool& generator, Recipe recipe, const Limits& limits,
               std::uint64_t first_seed);

  Maker next() override;

  // Any thread may call it.
  Candidate at(std::size_t number, Worker& worker) const;

 private:
  Engine& engine_;
  Generator generator_;
  Recipe recipe_;
  std::uint64_t first_seed_;
  std::size_t count_ = 0;
};

}  // namespace judge
