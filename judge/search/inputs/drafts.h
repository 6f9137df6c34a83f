#pragma once

#include "judge/model/input_stats.h"
#include "judge/problem/compose/composition.h"

// Drafts that come from no plan.
namespace judge {

// The draft that has this text, so that a test can be edited as a composed input is. Null if the
// validator does not get there in a few runs.
std::shared_ptr<const InputDraft> draft_of(const std::string& text, const Compose& compose);

// Every input within the validator's bounds and the conditions that breaks no rule. Empty if that
// would take more than `most` tries.
std::vector<InputDraft> every_draft(const Compose& compose, const Conditions& conditions,
                                    std::size_t most);

}  // namespace judge
