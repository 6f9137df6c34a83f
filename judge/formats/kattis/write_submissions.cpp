#include <algorithm>

#include <fmt/format.h>

#include "judge/base/text.h"
#include "judge/config/yaml.h"
#include "judge/formats/kattis/submissions.h"
#include "judge/formats/kattis/write_parts.h"
#include "judge/formats/writing/solutions.h"
#include "judge/formats/writing/subtasks.h"

namespace judge {
namespace {

std::string kattis_code(const std::string& id) {
  return id == "python" || id == "pypy" ? "python3" : id;
}

// The format starts the included file that has its language's usual name for the main one.
Stubs write_includes(PackageDraft& draft) {
  const char* const python = is_legacy(draft) ? "main" : "__main__";
  Stubs stubs = stubs_for(
      draft,
      {.solution = "solution", .main = {{"python", python}, {"java", "Main"}, {"rust", "main"}}});
  for (const auto& [language, files] : stubs.by_language) {
    write_folder(draft.root / "include" / kattis_code(language), files);
    write_folder(draft.root / "include" / kattis_code(language), stubs.shared);
  }
  for (const auto& [language, file] :
       {std::pair("python", "solution.py"), {"rust", "solution.rs"}}) {
    if (stubs.by_language.contains(language))
      draft.warn(fmt::format("the format renames no submission, so contestants must name theirs {}",
                             file));
  }
  return stubs;
}

void copy_includes(const PackageDraft& draft) {
  for (const auto& [language, files] : draft.problem.hand_in.included_files) {
    for (const auto& [name, file] : files)
      draft.write(fs::path("include") / kattis_code(language) / name, included_text(draft, file));
  }
}

std::string folder_by_result(const Result& result, const PackageDraft& draft) {
  using enum Verdict;
  if (has_full_marks(result)) return "accepted";
  if (!is_legacy(draft)) return draft.credit == Credit::none ? "rejected" : "partially_accepted";
  if (result.score.value_or(0) > 0) return "partially_accepted";
  const auto gets = [&](Verdict verdict) {
    return std::ranges::count(result.tests, verdict, &TestResult::verdict) > 0;
  };
  if (gets(runtime_error) || gets(memory_limit) || gets(output_limit)) return "run_time_error";
  if (gets(time_limit)) return "time_limit_exceeded";
  return gets(wrong_answer) ? "wrong_answer" : "";
}

// Empty if the format has no place for the solution. The legacy format has few folders, and files
// every solution that earns some of the points as partially accepted.
std::string kattis_folder(const PackageDraft& draft, const ExportedSolution& solution) {
  std::string folder =
      solution.folder == "memory_limit_exceeded" ? "run_time_error" : solution.folder;
  const FormatVersion version = is_legacy(draft) ? FormatVersion::legacy : FormatVersion::v2025_09;
  // With partial credit it may well pass every test.
  if (!is_legacy(draft) && folder == "partially_accepted")
    return draft.credit == Credit::none ? "rejected" : folder;
  if (folder == "accepted" ||
      (expectation_in(version, folder) && (!is_legacy(draft) || is_pass_fail(draft))))
    return folder;
  const Result* const result = draft.jury_results.of(*solution.solution);
  return result != nullptr ? folder_by_result(*result, draft) : "";
}

// Returns the name that it has in `folder`.
std::string write_submission(const PackageDraft& draft, const ExportedSolution& solution,
                             const fs::path& folder, const std::string& name) {
  FileTexts files = solution.files;
  // Stubs find a solution in Python, Rust or Java by its file's name.
  const bool keeps_its_name = !solution.source.included.empty() && !is_c_family(solution.source);
  const fs::path only = files.begin()->first;
  if (keeps_its_name && only.stem() == draft.problem.hand_in.solution_stem) {
    const std::string stem = only.extension() == ".java" ? "Solution" : "solution";
    std::string text = std::move(files.extract(only).mapped());
    files[stem + only.extension().native()] = std::move(text);
  }
  // Java wants a file to keep the name of its class.
  const bool is_renamed_java = only.extension() == ".java" && only.stem() != name;
  if (files.size() > 1 || is_renamed_java || keeps_its_name) {
    write_folder(draft.root / folder / name, files);
    return name;
  }
  std::string file = name + only.extension().native();
  draft.write(folder / file, files.begin()->second);
  return file;
}

void write_submissions(PackageDraft& draft, const Stubs* stubs, const GroupFolders& groups) {
  std::map<std::string, std::set<std::string>> names;
  Yaml rules;
  for (const ExportedSolution& solution : solutions_for(draft, stubs)) {
    const std::string folder = kattis_folder(draft, solution);
    if (folder.empty()) {
      draft.leave_out(solution.solution->name, "no folder of the format fits it");
      continue;
    }
    // An included file would take the place of one with its name.
    for (const fs::path included : solution.source.included) names[folder].insert(included.stem());
    const std::string stem = unique_name(fs::path(solution.solution->name).stem(), names[folder]);
    const std::string name = write_submission(draft, solution, "submissions/" + folder, stem);
    const fs::path path = fs::path(folder) / name;
    draft.solutions[solution.solution] = "submissions" / path;
    if (is_legacy(draft)) continue;
    if (const Yaml own = submission_rules(draft, *solution.solution, groups); !own.is_null())
      rules[path.native()] = own;
  }
  if (!names.contains("accepted"))
    draft.warn("the package has no accepted solution, which the format demands");
  if (is_legacy(draft)) return;
  if (names.contains("partially_accepted"))
    rules["partially_accepted"]["permitted"] = {"AC", "WA", "TLE", "RTE"};
  if (!rules.empty()) draft.write("submissions/submissions.yaml", yaml_text(rules));
}

}  // namespace

std::vector<std::string> write_kattis_submissions(PackageDraft& draft, const GroupFolders& groups) {
  if (draft.suite.task.is_output_only()) {
    draft.warn(
        "the solutions are left out; submissions/accepted/answers holds the answers as a "
        "submission");
    return {};
  }
  std::set<std::string> codes;
  if (draft.problem.hand_in.solution_stem.empty()) {
    copy_includes(draft);
    write_submissions(draft, nullptr, groups);
    for (const std::string& id : draft.problem.hand_in.allowed_languages)
      codes.insert(kattis_code(id));
  } else {
    const Stubs stubs = write_includes(draft);
    write_submissions(draft, &stubs, groups);
    for (const auto& stub : stubs.by_language) codes.insert(kattis_code(stub.first));
  }
  return {codes.begin(), codes.end()};
}

}  // namespace judge
