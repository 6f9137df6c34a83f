#pragma once

#include "judge/cli/command_line.h"
#include "judge/cli/session.h"
#include "judge/model/suite.h"
#include "judge/scoring/submissions.h"

namespace judge {

// What is to be scored, as `score` and `batch plan` take it.
struct ScoringRequest {
  std::string problem;
  std::vector<std::string> paths;
  std::vector<std::string> tests;
  bool all_tests = false;
  bool whole_folders = false;

  void add_to(std::vector<CliCommand::Parameter>& parameters);

  // A shell line that scores one of the submissions again.
  std::string command_for(const Session& session, const std::string& submission) const;
};

struct ScoringWork {
  Suite suite;
  FoundSubmissions found;
  std::shared_ptr<TempDir> unpacked;  // Holds a zipped package's tests.
};

// Reads the submissions and brings the tests up to date. Drift from the lock is a DataError.
ScoringWork prepare_scoring(Session& session, const ScoringRequest& request);

}  // namespace judge
