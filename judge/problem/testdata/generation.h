#pragma once

#include <cstdint>
#include <string>

#include "judge/base/error.h"
#include "judge/model/problem.h"
#include "judge/run/engine/engine.h"

namespace judge {

// The problem's programs run, but a generator's output does not follow from its seed, or the
// reference disagrees with a given answer.
struct UnsoundTestError : ToolError {
  using ToolError::ToolError;
};

// From the name alone, so that adding a test changes no other. Below 2^63.
std::uint64_t seed_of(const std::string& test_name);

// That of the recipe's first attempt at the test, which has its full name.
std::uint64_t seed_of(const Recipe& recipe, const std::string& test);

// A built generator.
class Generator {
 public:
  Generator(Engine& engine, const Tool& tool, const Limits& limits)
      : program_(engine.build_tool(tool.source)),
        protocol_(tool.protocol),
        files_(tool.working_files),
        limits_(limits) {}

  // The seed is given as JUDGE_SEED, and in the place of any "{seed}" in the arguments. testlib
  // seeds itself from its arguments, so for a `variation` of a recipe it gets the seed as one more.
  Action action(const Recipe& recipe, std::uint64_t seed, bool variation) const;

 private:
  Program program_;
  Protocol protocol_;
  std::map<std::string, DataFile> files_;
  Limits limits_;
};

// The generator's name and its arguments, as they would be typed.
std::string recipe_text(const Recipe& recipe);

}  // namespace judge
