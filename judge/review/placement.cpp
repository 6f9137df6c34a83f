#include "judge/review/placement.h"

#include <fmt/format.h>

#include <algorithm>

#include "judge/base/text.h"
#include "judge/formats/common/unused_files.h"
#include "judge/run/toolchain/gathering.h"
#include "judge/run/toolchain/languages.h"

namespace judge {
namespace {

Placement misplaced(std::string reason) {
  return {.kind = Placement::Kind::misplaced, .reason = std::move(reason)};
}

bool is_hidden_name(const std::string& name) { return name.starts_with('.'); }

}  // namespace

std::string fault_of_folder(const std::string& folder) {
  return fmt::format("the folder \"{}\" does not say what it should get; {}", folder,
                     suggestion(folder, folders_with_expectations()));
}

std::string problem_in_path(const std::string& path) {
  const std::size_t start = path.find('/') + 1;
  const std::size_t end = path.find('/', start);
  return end == std::string::npos ? "" : path.substr(start, end - start);
}

Placement place(const std::string& path, const Problem* problem,
                const std::vector<std::string>& problem_ids, const Languages& languages) {
  const fs::path file = path;
  const std::vector<std::string> parts(file.begin(), file.end());
  const bool is_source = std::ranges::any_of(
      languages, [&](const Language& language) { return has_extension_of(file, language); });
  const bool is_left_by_a_mac = parts.back().starts_with("._");
  if (is_left_by_a_mac ||
      (!is_source && (is_accessory(file) || is_header(file) || is_hidden_name(parts.back()))))
    return {Placement::Kind::accessory};

  const std::string id = problem_in_path(path);
  if (id.empty()) return misplaced("a solution belongs in a folder such as solutions/ID/accepted/");
  if (problem == nullptr)
    return misplaced(
        fmt::format("the base has no problem \"{}\"; {}", id, suggestion(id, problem_ids)));
  if (std::ranges::any_of(parts, is_hidden_name))
    return misplaced("judge passes over names that start with a dot; rename it");
  const fs::path& reference = problem->jury.reference.path;
  if (!reference.empty() && is_within(problem->origin.root / path, reference))
    return {Placement::Kind::solution, id,
            reference.lexically_relative(problem->origin.solutions_dir)};
  if (parts.size() == 3)
    return misplaced(
        "it is in no folder that says what it should get; move it into one such as accepted/");
  if (!expectation_of_folder(parts[2])) return misplaced(fault_of_folder(parts[2]));
  if (parts.size() == 4 && !is_source) return misplaced("it is in no language that the base knows");
  return {Placement::Kind::solution, id, parts[2] + "/" + parts[3]};
}

std::vector<Expectation> expectations_for(const std::string& name, const Problem& problem) {
  const auto known = std::ranges::find(problem.jury.solutions, name, &Solution::name);
  if (known != problem.jury.solutions.end()) return known->expectations;
  const bool is_reference = problem.origin.solutions_dir / name == problem.jury.reference.path;
  const auto promised =
      expectation_of_folder(is_reference ? "accepted" : name.substr(0, name.find('/')));
  return promised ? std::vector{*promised} : std::vector<Expectation>{};
}

}  // namespace judge
