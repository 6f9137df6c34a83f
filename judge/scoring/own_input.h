#pragma once

#include "judge/model/result.h"
#include "judge/model/suite.h"
#include "judge/run/engine/engine.h"

// Runs that give no score: on a few tests, or on an input that has no answer.
namespace judge {

// The suite with these tests, which pass or fail together.
Suite with_only(const Suite& suite, std::vector<TestCase> tests);

// With one test, which only an interactor can judge. It has the arguments of the suite's last.
Suite with_own_input(const Suite& suite, const std::string& name, DataFile input);

struct OwnRun {
  Result result;
  std::string output{};
  std::string errors{};
};

// Any output is accepted.
OwnRun run_own_input(Engine& engine, const Suite& suite, const Submission& submission);

}  // namespace judge
