#pragma once

#include "judge/formats/kattis/format.h"
#include "judge/model/scoring.h"
#include "judge/tests/support/support.h"

namespace judge {

inline Problem read_package(const fs::path& folder) {
  Problem problem;
  problem.id = folder.filename();
  problem.origin.argument = problem.origin.root = problem.origin.boundary = folder;
  problem.origin.is_trusted = false;
  problem.policy = Policy::for_packages();
  load_kattis(problem);
  return problem;
}

// A package in a temporary folder, with an accepted solution and an empty problem.yaml.
class PackageTest : public testing::Test {
 protected:
  PackageTest() { add({{"problem.yaml", ""}, {"submissions/accepted/echo.cpp", ""}}); }

  void add(const FileTree& files) const { write_files(root_, files); }

  void add_tests(const std::vector<std::string>& names) const {
    for (const std::string& name : names) {
      add({{"data/" + name + ".in", "1\n"}, {"data/" + name + ".ans", "1\n"}});
    }
  }

  Problem read() const { return read_package(root_); }

  std::string refusal() const {
    return error_from([&] { read(); });
  }

  TempDir scratch_;
  fs::path root_ = scratch_.path() / "echo";
};

// One result for each character: "+" passes and "-" fails.
inline std::vector<TestResult> results_of(std::string_view pattern) {
  std::vector<TestResult> results;
  for (const char sign : pattern) {
    results.push_back({.verdict = sign == '+' ? Verdict::accepted : Verdict::wrong_answer});
  }
  return results;
}

inline double score_of(const Problem& problem, std::string_view pattern) {
  EXPECT_EQ(pattern.size(), problem.data.tests.size());
  return tally(problem.scoring, results_of(pattern)).score;
}

}  // namespace judge
