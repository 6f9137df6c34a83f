#include "judge/review/reviewer.h"

#include <fmt/format.h>

#include "judge/base/text.h"
#include "judge/formats/project/project.h"

namespace judge {

Reviewer::Reviewer(const Proposal& of, Engine& with, const ReviewOptions& chosen)
    : proposal(of), engine(with), options(chosen) {
  for (const ChangedFile& file : proposal.changes()) changed.insert(file.path);
}

void Reviewer::remark(Status status, const std::string& subject, const std::string& message) {
  found.remarks.push_back({status, subject, proposal.without_copies(message)});
}

std::string Reviewer::quoted(const std::string& message) const {
  return options.hides_tests ? "it is broken; leave out --hide-tests to see why" : message;
}

bool Reviewer::attempt(Status status, const std::string& subject, const std::string& where,
                       const std::function<void()>& action) {
  try {
    action();
    return true;
  } catch (const std::runtime_error& error) {
    remark(status, subject, where + quoted(error.what()));
    return false;
  }
}

bool holds_project(const fs::path& folder) {
  const fs::path config = folder / config_file_name;
  return fs::is_regular_file(fs::symlink_status(config)) && is_project_config(read_file(config));
}

void remark_on_removed_problem(Reviewer& reviewer, const std::string& name) {
  reviewer.found.problems.push_back({name, {"the problem is removed"}});
  reviewer.remark(Remark::Status::warning, name, "once merged, this is no problem any more");
}

bool begin_new_problem(Reviewer& reviewer, const std::string& name) {
  reviewer.found.problems.push_back({name, {"the problem is new"}});
  if (!reviewer.options.judges_new_problems)
    reviewer.remark(Remark::Status::warning, name,
                    "it is new, and nothing of it is run without --new-problems");
  return reviewer.options.judges_new_problems;
}

std::string describe_files(const Proposal& proposal, const std::set<std::string>& paths) {
  std::vector<std::string> lines;
  for (const ChangedFile& file : proposal.changes()) {
    if (paths.contains(file.path))
      lines.push_back(fmt::format("{} {}", name_of(file.kind), file.path));
  }
  return head_of(join(lines, "\n"), 10, 2000);
}

}  // namespace judge
