#pragma once

#include "judge/search/inputs/blueprint.h"

// An input is chosen for what its plan promises, and a large one for what a smaller one showed. But
// bounds, short lists and a new order undo many a shape. A reason has only what holds in the end.
namespace judge {

// What came of a plan.
struct MadeInput {
  const InputSchema& schema;
  std::vector<Rule> rules;  // None for an edited input,
  InputDraft draft;         // which has no draft either.
  std::vector<std::string> answer_kinds;
  bool is_enlarged = false;
};

// From the traits for which it was chosen, the weightiest first.
std::string reason_for(const std::vector<Trait>& traits, const MadeInput& made);

}  // namespace judge
