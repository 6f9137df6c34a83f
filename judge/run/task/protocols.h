#pragma once

#include <optional>
#include <string>
#include <vector>

#include "judge/base/error.h"
#include "judge/model/source.h"
#include "judge/run/engine/action.h"
#include "judge/run/task/checker_result.h"

namespace judge {

// A checker whose settings keep it from giving any verdict. It ends the command.
struct MisconfiguredToolError : UsageError {
  using UsageError::UsageError;
};

// How one family of checkers and interactors is called, and how it gives its verdict.
struct ProtocolRules {
  std::vector<std::string> paths;  // Its first arguments: names in its working folder.
  bool reads_output_on_stdin;      // Or else from the file "output".
  std::vector<std::string> feedback_files;

  // For a run that exited. None if the protocol has no such ending; `advice` then says what it has.
  std::optional<CheckerResult> (*read)(const ActionResult& run, const CreditRule& credit);
  const char* advice;
};

const ProtocolRules& rules_of(Protocol protocol);

}  // namespace judge
