#pragma once

#include "judge/review/review.h"

namespace judge {

// What the parts of one review share.
struct Reviewer {
  using Status = Remark::Status;

  Reviewer(const Proposal& of, Engine& with, const ReviewOptions& chosen);

  const Languages& languages() const { return engine.toolchain.submission_languages(); }

  void remark(Status status, const std::string& subject, const std::string& message);

  // A tool's words, which may quote a test.
  std::string quoted(const std::string& message) const;

  // Turns a failure into a remark that starts with `where`, since one problem's must not keep the
  // others from being reviewed. Returns whether there was none.
  bool attempt(Status status, const std::string& subject, const std::string& where,
               const std::function<void()>& action);

  const Proposal& proposal;
  Engine& engine;
  const ReviewOptions& options;
  std::set<std::string> changed;    // The paths of the proposal's changes,
  std::set<std::string> accounted;  // and those that the review has said something of.
  Review found;
};

inline constexpr const char* once_merged = "once merged, ";
inline constexpr const char* in_the_base = "in the base, ";

inline constexpr const char* advice_on_new_problem =
    "the branch adds its problem, so the base has no tests for it; read the problem, and add "
    "--new-problems to judge by the branch's own tests";

bool holds_project(const fs::path& folder);

void remark_on_removed_problem(Reviewer& reviewer, const std::string& name);

// Notes that the branch adds it. Returns whether it is to be judged.
bool begin_new_problem(Reviewer& reviewer, const std::string& name);

// Such as "edited testdata/sum/manual/1.in", for each of these paths.
std::string describe_files(const Proposal& proposal, const std::set<std::string>& paths);

}  // namespace judge
