#pragma once

#include <functional>
#include <map>
#include <span>
#include <stop_token>
#include <string>
#include <string_view>
#include <vector>

#include "judge/model/data_file.h"
#include "judge/run/sandbox/executor.h"
#include "judge/run/toolchain/program.h"

namespace judge {

// What an action did.
struct ActionResult {
  Outcome outcome;
  DataFile output{};
  DataFile errors{};
  std::map<std::string, DataFile> files{};  // What it wrote of `Action::kept_files`.
  bool ended_first = false;                 // Of two that talked to each other.
  bool is_reused = false;
  std::shared_ptr<const Coverage> coverage{};  // From a fork server.
};

// At the start of an argument, this stands for the program's working folder.
inline constexpr std::string_view scratch_prefix = "{scratch}/";

// One run of a program, with all that can affect it. Its key in the cache comes from these fields.
struct Action {
  const Program& program;
  Command command;
  SandboxPolicy policy = SandboxPolicy::tool;
  DataFile input{};
  std::map<std::string, DataFile>
      files{};  // Put into its folder. A name that ends in "/" is a folder.
  std::vector<std::string> kept_files{};   // Likewise; of a folder, all that is in it.
  std::optional<Connection> connection{};  // For a manager: how the copies reach it.
  bool is_timed = false;                   // Its time counts, so the sandbox's level matters too.
  bool is_recorded = false;  // With an interactor: its output is the end of their conversation.
  std::size_t pass = 0;  // Each has its own sandbox, since even a process id could carry a message.
  std::string series{};  // Runs of different series never stand in for each other.

  // The rest does not affect the run.
  std::string problem{};     // Its runs are stored apart from other problems'.
  std::string subject{};     // For the log, such as a test's name.
  DataFile likely_output{};  // An output equal to this needs no copy in the cache.
  // Whether a remembered result may stand. A tool's own failure, for one, may not.
  std::function<bool(const ActionResult&)> may_reuse{};
};

// Runs one action, or else connects the last to the others: an interactor to a submission, or a
// manager to its copies. If an interactor ends first and `settles` the test, the submission is
// cancelled.
std::vector<ActionResult> perform(std::span<const Action> actions, Worker& worker,
                                  const std::stop_token& stop,
                                  const std::function<bool(const Outcome&)>& settles);

// The first and the last lines of its stderr, with the user's own names for the files.
std::string errors_excerpt(const Program& program, const ActionResult& result);

// "generators/x/a.cpp exited with code 1", then an excerpt of its stderr.
std::string describe_failure(const Action& action, const ActionResult& result);

}  // namespace judge
