#pragma once

#include "judge/search/stress/seeded_inputs.h"
#include "judge/search/stress/stress.h"

namespace judge {

// As `stress`, for inputs that only a generator vouches for. It takes the smallest of the
// generator's inputs that fails. It then shrinks that within what the validator allows or, without
// one, within what the generator's inputs have in common.
StressOutcome stress_with_generator(Engine& engine, const Oracle& oracle, SeededInputs& inputs,
                                    const Program& program, const Deadline& deadline);

}  // namespace judge
