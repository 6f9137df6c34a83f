#pragma once

#include <map>
#include <optional>
#include <string>
#include <variant>
#include <vector>

#include "judge/model/programs.h"

namespace judge {

// One copy of a recipe's test.
struct Generated {
  std::size_t recipe = 0;  // An index into the problem's recipes.
  int copy = 1;
};

// By a validator's file name or stem; the key "" applies to those that have none. A validator runs
// once for each of its entries. With no entry at all, each runs once without arguments.
// The argument `{input}` stands for the input as a file, and `{env}NAME=value` sets a variable.
using ValidatorArguments = std::multimap<std::string, std::vector<std::string>>;

// Where a test comes from.
struct TestSpec {
  std::string name;
  std::variant<fs::path, Generated> input;
  std::optional<fs::path> answer{};  // If none, the reference's output.
  bool is_sample = false;
  std::vector<std::string> arguments{};
  std::optional<CheckerOptions> checker_options{};  // In the place of the problem's own.
  ValidatorArguments validator_arguments{};
  std::map<std::string, fs::path> files{};  // For the working folder, by their names there.
  std::string input_hash{};   // What the problem says that a made input's SHA-256 must be,
  std::string answer_hash{};  // and a made answer's.
  // Makes the answer in the place of the reference. An empty path gives an empty answer.
  std::optional<fs::path> solution{};
};

// An example that the problem's own tools must judge rightly.
struct ToolTest {
  TestSpec test;    // Its input is a file.
  fs::path output;  // For the checker. If empty, the validators judge the input.
  bool is_valid = false;
};

// One line of recipes.txt: `count` tests from one generator.
struct Recipe {
  std::string name;
  fs::path generator;
  std::vector<std::string> arguments{};
  int count = 1;
  std::string place{};           // Such as "generators/office/recipes.txt:12".
  std::string language{};        // As in ProgramPath.
  std::string output_file{};     // The file that it writes the input to, if not to stdout.
  std::string optional_files{};  // It may write this + ".in" rather than print, and this + ".ans".
  std::vector<fs::path> more_units{};   // As in ProgramPath.
  std::optional<std::uint64_t> seed{};  // If none, it comes from the test's name.
  int attempts = 1;                     // After a failure, it runs again with the next seed.

  // In the place of a generator: the validator composes the input, and the arguments are a Plan.
  static constexpr const char* composer = "@compose";
  bool is_composed() const { return generator == composer; }

  ProgramPath program() const {
    return {.path = generator, .language = language, .more_units = more_units};
  }
};

// A problem's tests, and the programs that make and validate them.
struct TestData {
  std::vector<TestSpec> tests;
  std::vector<ToolTest> tool_tests;
  std::vector<Recipe> recipes;
  std::vector<fs::path> generators;  // All that there are, used or not.
  std::vector<ProgramPath> validators;
};

}  // namespace judge
