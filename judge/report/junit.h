#pragma once

#include <iosfwd>
#include <vector>

#include "judge/model/result.h"
#include "judge/scoring/submissions.h"

namespace judge {

// JUnit XML: a suite for each submission, and a case for each test. Ignored files are the skipped
// cases of one more suite.
void write_junit(std::ostream& out, const std::vector<Result>& results,
                 const std::vector<IgnoredFile>& ignored);

struct JunitCase {
  enum class Outcome { passed, skipped, failure, error };

  std::string name;
  Outcome outcome;
  std::string message;
};

// One suite of checks that are not a submission's tests.
void write_junit_cases(std::ostream& out, std::string_view suite_name,
                       const std::vector<JunitCase>& cases);

}  // namespace judge
