#pragma once

#include "judge/model/result.h"

namespace judge {

// A test that nearly all programs fail, most of them with the same output. Its answer may be wrong.
struct SuspectTest {
  std::string problem;
  std::string test;
  std::size_t ran = 0;
  std::size_t agreeing = 0;
};

// Among the results of one problem, before `hide_tests`.
std::vector<SuspectTest> find_suspect_tests(const std::vector<const Result*>& results);

// A sentence for each of a problem's first few, since a flaw of the problem shows on every test.
// They quote nothing of a test.
std::vector<std::string> describe(const std::vector<SuspectTest>& suspects);

}  // namespace judge
