#pragma once

#include <map>
#include <optional>
#include <string>

#include "judge/model/data_file.h"
#include "judge/model/verdict.h"
#include "judge/run/task/excerpts.h"

namespace judge {

// What a checker says of one output: AC, WA, or JE if the checker itself failed.
struct CheckerResult {
  Verdict verdict = Verdict::judge_error;
  std::string message{};
  double credit = 1;
  std::optional<double> points{};
  double worst_error = 0;
  FilePlace in_answer{};  // Where the first difference is, if that is known.
  FilePlace in_output{};
  double improvement = 0;                      // As in TestResult.
  std::optional<DataFile> next_input{};        // It asks for another pass.
  std::map<std::string, DataFile> feedback{};  // For itself in that pass.
  std::optional<DataFile> whole_message{};     // Of which `message` is the start.
};

}  // namespace judge
