#include <fmt/format.h>
#include <algorithm>
#include <set>
#include "judge/base/error.h"
#include "judge/base/saved_text.h"
#include "judge/base/text.h"
#include "judge/formats/common/package_files.h"
#include "judge/formats/common/test_pairs.h"
#include "judge/formats/common/unused_files.h"
#include "judge/formats/plain/format.h"

namespace judge {

// A tool's protocol is known only from the header that it is written with.
void add_plain_tool(Problem& problem, const fs::path& file) {
  const std::string stem = lower_case(file.stem().native());
  const std::string text = read_text(file, 16 * mebibyte);
  const bool is_known = std::ranges::any_of(
      std::array{"testlib.h", "checker.h", "validator.h"},
      [&](const char* header) { return text.find(header) != std::string::npos; });
  const bool is_interactor = stem.starts_with("interact");
  const bool is_validator =
      stem.starts_with("val") || stem.starts_with("ver") || stem.starts_with("input");
  const bool is_second =
      is_interactor ? problem.task.interactor() != nullptr : !is_validator && problem.task.checker;
  if (!is_known || is_second) {
    report_unused(problem, {file},
                  is_second ? "there is another like it"
                            : "it includes neither testlib.h nor one of judge's headers, so how to "
                              "call it is unknown");
  } else if (is_interactor) {
    problem.task.kind = Interactive{ProgramPath{file}};
  } else if (is_validator) {
    problem.data.validators.push_back({file});
  } else {
    problem.task.checker = {file};
  }
}

void load_plain_folder(Problem& problem) {
  static const std::set<std::string> names_of_solutions{"sol", "solution", "std",  "main",
                                                        "ac",  "correct",  "model"};
  // Those of Hydro, UOJ, SYZOJ, TPS and Kattis.
  static const std::set<std::string> names_of_settings{
      "config.yaml", "subtasks.json", "config.ini",      "problem.conf",
      "data.yml",    "testdata.yaml", "test_group.yaml", "domjudge-problem.ini"};
  static const std::set<std::string> names_of_graders{"grader", "scorer", "stub", "manager"};
  problem.limits.lacks_time = problem.limits.lacks_memory = true;
  if (const auto limit = find_in_package(problem, ".timelimit"))
    report_unused(problem, {*limit}, "a plain folder takes its limit from --time-limit");
  const std::vector<fs::path> files = list_files_below(problem.origin.root);
  if (files.size() > 2 * max_package_tests)
    throw UsageError(
        fmt::format("{} has more than {} files", problem.origin.argument, 2 * max_package_tests));
  std::vector<fs::path> own;
  std::vector<fs::path> others;
  for (const fs::path& file : files) {
    const fs::path top =
        problem.origin.root / *file.lexically_relative(problem.origin.root).begin();
    if (top == file || is_folder_of_tests(top)) {
      own.push_back(file);
    } else if (looks_like_test(file)) {
      others.push_back(file);
    }
  }
  add_paired_tests(problem, problem.origin.root, own);
  report_unused(problem, others,
                "tests are read from subfolders with names such as tests, in and sample; name that "
                "folder itself if it is another problem");
  problem.scoring = all_or_nothing(problem);

  for (const fs::path& file : files) {
    const std::string stem = lower_case(file.stem().native());
    if (stem == "statement" || stem == "problem") problem.statement.path = file;
    if (names_of_settings.contains(file.filename()))
      report_unused(problem, {file},
                    "a plain folder has no settings, so each test must pass as it is");
    if (!looks_like_source(file)) continue;
    if (looks_like_tool(file)) add_plain_tool(problem, package_file(problem, file));
    if (names_of_graders.contains(stem))
      report_unused(problem, {file}, "in a plain folder, nothing says how to call it");
    if (!names_of_solutions.contains(stem)) continue;
    problem.jury.solutions.push_back({file.lexically_relative(problem.origin.root),
                                      {package_file(problem, file)},
                                      {{.permitted = {Verdict::accepted}}},
                                      TimeRole::fast_enough});
  }
  if (problem.task.uses_builtin_checker()) problem.checker_options.comparison.case_sensitive = true;
}

}  // namespace judge
