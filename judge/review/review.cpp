#include "judge/review/review.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>

#include "judge/base/error.h"
#include "judge/base/text.h"
#include "judge/formats/common/package_files.h"
#include "judge/formats/common/unused_files.h"
#include "judge/review/package_review.h"
#include "judge/review/project_review.h"
#include "judge/run/toolchain/languages.h"

namespace judge {
namespace {

bool is_program_or_test(const fs::path& file, const Languages& languages) {
  const auto takes_it = [&](const Language& language) { return has_extension_of(file, language); };
  return top_folder_of(file) != ".github" && !file.filename().native().starts_with("._") &&
         (std::ranges::any_of(languages, takes_it) || looks_like_test(file));
}

// As in "ANY/accepted/a.cpp".
bool names_a_promise(const fs::path& file) {
  const fs::path folder = file.parent_path();
  return looks_like_source(file) && std::any_of(folder.begin(), folder.end(), [](auto& part) {
           return expectation_of_folder(part).has_value();
         });
}

// A project below the top of what is reviewed has its own languages, and so needs its own review.
std::optional<fs::path> inner_project_of(const fs::path& file, const Proposal& proposal) {
  for (fs::path folder = file.parent_path(); !folder.empty(); folder = folder.parent_path()) {
    if (is_projects_own(file.lexically_relative(folder)) &&
        (holds_project(proposal.base() / folder) || holds_project(proposal.merged() / folder)))
      return folder;
  }
  return std::nullopt;
}

void remark_on_files(Reviewer& reviewer) {
  using enum Remark::Status;
  const Proposal& proposal = reviewer.proposal;
  if (proposal.changes_workflows())
    reviewer.remark(warning, ".github",
                    "the head changes it, and so may change what its own checks do");
  for (const ChangedFile& file : proposal.changes()) {
    const bool is_used = reviewer.accounted.contains(file.path) || is_projects_own(file.path) ||
                         is_program_or_test(file.path, reviewer.languages());
    if (!file.fault.empty()) {
      reviewer.remark(is_used ? failed : warning, file.path, file.fault);
    } else if (file.is_also_changed_in_base && !is_accessory(file.path)) {
      reviewer.remark(warning, file.path,
                      "the base has changed it too, and this review takes the head's version; "
                      "merge the base into the branch");
    }
  }
}

// Many of one folder get one remark.
void warn_of_each(Reviewer& reviewer, const std::vector<fs::path>& files, const char* reason) {
  constexpr std::size_t max_named = 5;
  std::map<fs::path, std::vector<fs::path>> by_folder;
  for (const fs::path& file : files) by_folder[file.parent_path()].push_back(file);
  for (const auto& [folder, in_it] : by_folder) {
    const bool is_joined = in_it.size() > max_named;
    for (const fs::path& file : std::span(in_it).first(is_joined ? 1 : in_it.size()))
      reviewer.remark(
          Remark::Status::warning, file,
          is_joined ? fmt::format("{}; so with {} more of its folder", reason, in_it.size() - 1)
                    : reason);
  }
}

// No changed program or test passes without a word.
void remark_on_the_rest(Reviewer& reviewer) {
  using enum Remark::Status;
  std::set<fs::path> projects;
  std::vector<fs::path> unused;
  for (const ChangedFile& file : reviewer.proposal.changes()) {
    if (reviewer.accounted.contains(file.path) || !file.fault.empty()) continue;
    if (const auto project = inner_project_of(file.path, reviewer.proposal)) {
      projects.insert(*project);
    } else if (file.kind != ChangedFile::Kind::removed && names_a_promise(file.path)) {
      reviewer.remark(failed, file.path,
                      "it is placed like a solution, but is none of any problem that judge reads");
    } else if (is_program_or_test(file.path, reviewer.languages())) {
      unused.emplace_back(file.path);
    }
  }
  for (const fs::path& project : projects)
    reviewer.remark(
        unjudged, project,
        "it is a project of its own; review it with -C " + shell_quoted(project.native()));
  warn_of_each(reviewer, unused, "no problem runs or reads it, so nothing checks its change");

  std::vector<fs::path> elsewhere;
  for (const std::string& path : reviewer.proposal.changes_elsewhere()) {
    if (is_program_or_test(path, reviewer.languages()))
      elsewhere.push_back((reviewer.proposal.repository().root() / path)
                              .lexically_relative(reviewer.proposal.working_copy()));
  }
  warn_of_each(reviewer, elsewhere, "it is outside the project's folder, and is not reviewed");
}

}  // namespace

std::string_view name_of(Remark::Status status) {
  constexpr std::array names{"passed", "ignored", "removed", "warning", "failed", "unjudged"};
  return names.at(static_cast<std::size_t>(status));
}

Review review(const Proposal& proposal, Engine& engine, const ReviewOptions& options) {
  engine.toolchain.keep_secret(
      [&](Secrets& secrets) { secrets.add(proposal.repository().root()); });
  Reviewer reviewer(proposal, engine, options);
  if (!proposal.changes().empty()) review_project(reviewer);
  if (!review_packages(reviewer) && !proposal.is_of_project() &&
      !holds_project(proposal.merged())) {
    throw UsageError(
        "neither the base nor the head has a package that judge reads, or a config.json in this "
        "folder or above it; enter the project's folder, or name it with -C");
  }
  remark_on_files(reviewer);
  remark_on_the_rest(reviewer);
  std::ranges::stable_sort(reviewer.found.remarks, {}, &Remark::subject);
  return std::move(reviewer.found);
}

}  // namespace judge
