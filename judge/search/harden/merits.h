#pragma once

#include "judge/search/harden/selection.h"
#include "judge/search/trial.h"

namespace judge {

// Of a legal trial, as a test of that scale. For a large one, the trial is a smaller copy.
Merits merits_of(const Trial& trial, Scale scale, const Conditions& when, const Keywords& keywords);

// Which of the validator's bounds an input reaches, within a group's conditions.
std::vector<Trait> bounds_reached(const InputStats& stats, const Conditions& when);

}  // namespace judge
