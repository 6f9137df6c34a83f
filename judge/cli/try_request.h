#pragma once

#include "judge/cli/results_output.h"
#include "judge/cli/watch.h"
#include "judge/problem/testdata/prepare.h"

// `judge try` runs a file on tests, or on one input, or against a brute force.
namespace judge {

struct TryArguments {
  std::string file;
  std::vector<std::string> tests;
  std::vector<std::string> globs;
  bool all_tests = false;
  std::string problem;
  std::string checker;
  std::string tolerance;
  bool debug = false;  // Failures are explained anyway. This adds an --input that seems to pass.
  bool no_debug = false;
  RerunOptions rerun;
  OutputOptions output;

  std::string input;

  std::string against;
  std::string generator;
  double seconds = 15;
  std::uint64_t seed = 1;
  bool no_save = false;
};

// The file, and the problem that it is tried on.
struct TriedProgram {
  Problem problem;
  Submission submission;
};

Exit try_input(Session& session, const TryArguments& arguments, const TriedProgram& tried);
Exit try_against(Session& session, const TryArguments& arguments, TriedProgram tried);

// From a path, or from a path and its arguments.
Recipe generator_recipe(const std::string& words);

}  // namespace judge
