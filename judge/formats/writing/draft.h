#pragma once

#include <map>
#include <set>
#include <string>
#include <vector>

#include "judge/formats/writing/jury_results.h"
#include "judge/formats/writing/target.h"
#include "judge/model/problem.h"
#include "judge/model/suite.h"
#include "judge/run/engine/engine.h"

namespace judge {

// A problem's id, with only letters, digits, "_" and "-".
std::string short_name_of(const std::string& id);

// A package that is being written, with what the writers of all formats need to know.
struct PackageDraft {
  const Problem& problem;
  const Suite& suite;
  Engine& engine;
  JuryResults& jury_results;
  const Target& target;
  fs::path root;
  std::string id;                    // For a format that has several problems in one folder.
  std::optional<Ranking> ranking{};  // Of the contest that it is written for.

  std::vector<Tool> validators{};  // Those that accept every test without arguments.
  std::vector<Group> subtasks{};   // The problem's score is the sum of theirs.
  Credit credit = Credit::none;    // That the package has room for.
  bool is_credit_assumed = false;  // The problem has not declared it, nor a solution shown it.
  double full_points = 0;  // If not 0, the problem's checker gives points, and this many are all.

  std::map<fs::path, std::size_t>
      inputs{};  // The suite's tests, by their files or unit tests' ids.
  std::map<const Solution*, fs::path> solutions{};  // And where each of the jury's is.
  std::set<fs::path> taken_files{};  // Of the problem's, what went with a statement or a sample.
  std::set<const Expectation*> written_expectations{};
  std::vector<std::string> warnings{};

  void warn(std::string warning);
  void leave_out(const std::string& what, const std::string& cause);
  [[noreturn]] void refuse(const std::string& cause) const;

  // The paths are relative to the root.
  void write(const fs::path& file, std::string_view content) const;
  void write_test(std::size_t test, const fs::path& input, const fs::path& answer);
  void write_attachments(const fs::path& folder);
  void write_interactions(const fs::path& folder) const;

  // The samples' conversations, by the samples' names.
  std::map<std::string, fs::path> interactions() const;

  // The files NAME.desc beside the inputs, by the tests' names.
  std::map<std::string, fs::path> descriptions() const;

  // For a format that has no keys for them. It warns of that.
  std::string credits_in_comments(const char* start, const char* end);

  std::string short_name() const { return short_name_of(problem.id); }

  std::vector<std::size_t> samples() const;

  // The checker's arguments, if all tests have the same, and otherwise none.
  std::vector<std::string> common_arguments() const;
  bool has_arguments_by_test() const;
  // Whether a validator is told more than the input, or is not for all tests.
  bool has_validator_arguments() const;

  // The end of a message about credit that is assumed. A package has no place to declare any.
  std::string credit_advice() const {
    return problem.origin.workspace ? R"(; say what it may give with "credit" in config.json)" : "";
  }

  // Whether the checker needs an adapter that fails if it gives credit after all.
  bool guards_against_credit() const { return is_credit_assumed && credit == Credit::none; }

 private:
  // Names an archive's files after it, and not after its temporary folder.
  std::string for_the_user(const std::string& message) const;

  // Whether it could.
  bool write_attachment(const fs::path& file, const fs::path& name);
};

}  // namespace judge
