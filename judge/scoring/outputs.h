#pragma once

#include <map>
#include <string>
#include <vector>

#include "judge/model/problem.h"

namespace judge {

// Which files of a folder are outputs for an output-only problem. The output for the test
// manual/big-3 is big-3.out, .ans or .txt, or manual/big-3.out; "output" may stand for "input" in a
// name, or before it, as in output_big-3.txt. Letter case does not count.
class OutputNames {
 public:
  explicit OutputNames(const Problem& problem);

  // Whether the folder is a submission, rather than a folder of them.
  bool holds_outputs(const fs::path& folder) const;

  bool is_output(const fs::path& name) const { return !tests_for(name).empty(); }

  // A file that fits several tests, or two files for one, is a UsageError. Adds the files that fit
  // no test to `unused`.
  // With `at_any_depth`, a file's own name is enough wherever it lies.
  Source read(const fs::path& folder, std::vector<fs::path>& unused,
              bool at_any_depth = false) const;

 private:
  std::vector<const TestSpec*> tests_for(const fs::path& relative) const;

  const Problem& problem_;
  std::map<std::string, std::vector<const TestSpec*>> tests_;  // By each ending of their names.
};

}  // namespace judge
