#pragma once

#include "judge/search/stress/seeded_inputs.h"
#include "judge/search/stress/stress.h"

namespace judge {

// As `stress`, for inputs that only a generator vouches for. It takes the smallest of the
// generator's inputs that fails. It then shrinks that within what the validator allows or, without
// one, within what the generator's inputs have in common.
StressOutcome stress_with_generator(Engine& engine, const Oracle& oracle, SeededInputs& inputs,
                                    const Program& program, const Deadline& deadline);

// A wrong brute force, as the oracle's reference, would get a right program blamed.
void warn_if_brute_fails(Engine& engine, const Suite& suite, const Oracle& oracle);

// Beside the other tests if they are NAME.in files, or else beside the program. It is named after
// the program, since the folder may hold other problems. Returns its input's path.
std::string save_beside_tests(const Problem& problem, const fs::path& program,
                              const TestCase& test);

}  // namespace judge
