#pragma once

#include "judge/model/problem.h"

namespace judge {

// Whether a test's name, or one of its folders', says that it is a sample, and nothing else but a
// number or the problem's id: "sample/a", "Example_02", "sum-sample1", but not "counterexample",
// "random_sample" or "secret/sample1". Reports show a sample to everyone.
bool is_named_as_sample(const fs::path& name, const std::string& problem);

}  // namespace judge
