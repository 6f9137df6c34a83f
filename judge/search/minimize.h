#pragma once

#include "judge/search/input_maker.h"
#include "judge/search/lanes.h"

namespace judge {

// Stands in for a validator.
using InputFilter = std::function<bool(const std::string&)>;

// Makes a large counterexample's blueprint again at the least size at which it still fails so.
Counterexample scaled_down(Counterexample counterexample, const Suspect& suspect,
                           const InputMaker& maker, const Deadline& deadline, Worker& worker);

// Shrinks a counterexample to a smaller legal input with the same verdict. The effort is bounded by
// counting work, so that the result repeats; the deadline is only a backstop.
Counterexample minimized(Counterexample counterexample, const Suspect& suspect,
                         const Oracle& oracle, const Deadline& deadline, Worker& worker,
                         const InputFilter& looks_legal = {});

}  // namespace judge
