#include "judge/formats/domjudge/format.h"

#include "judge/base/error.h"
#include "judge/base/text.h"
#include "judge/formats/common/package_files.h"
#include "judge/formats/kattis/format.h"
#include "judge/formats/kattis/metadata.h"

namespace judge {
namespace {

// DOMjudge looks only at a submission's verdict, so its other tests may get anything.
std::optional<Expectation> promise_in_domjudge(const std::string& folder) {
  using enum Verdict;
  static const std::map<std::string, Verdict> failures{
      {"wrong-answer", wrong_answer},      {"no-output", wrong_answer},
      {"time-limit-exceeded", time_limit}, {"timelimit", time_limit},
      {"run-time-error", runtime_error},   {"run-error", runtime_error},
      {"output-limit", output_limit}};
  const std::string name = replace_all(lower_case(folder), "_", "-");
  if (name == "accepted" || name == "correct") return Expectation{.permitted = {accepted}};
  if (!failures.contains(name)) return std::nullopt;
  return Expectation{.required = {failures.at(name)}};
}

bool has_validator_files(const Problem& problem) {
  return std::ranges::any_of(kattis_format().tool_folders, [&](const std::string& name) {
    const std::optional<fs::path> folder = find_in_package(problem, name);
    return folder && fs::is_directory(*folder) && !list_folder(*folder).empty();
  });
}

fs::path statement_in_domjudge(const Problem& problem) {
  for (const std::string stem : {"problem_statement/problem", "problem"}) {
    for (const char* const ending : {".pdf", ".html", ".txt"}) {
      if (fs::path file = problem.origin.root / (stem + ending); fs::exists(file)) return file;
    }
  }
  return {};
}

}  // namespace

Format domjudge_format() {
  return {.name = "DOMjudge",
          .signs = {"domjudge-problem.ini data"},
          .settings_files = {"domjudge-problem.ini", ".timelimit"},
          .read = load_domjudge};
}

void load_domjudge(Problem& problem) {
  for (const fs::path& file : list_folder(problem.origin.root)) {
    if (const std::string name = lower_case(file.filename().native());
        name == "problem.yaml" || name == "problem.yml")
      throw UsageError(shown(file) + " would be ignored; rename it to problem.yaml");
  }
  load_kattis_dialect(problem, {.takes_any_name = true,
                                .wants_custom_checker = has_validator_files(problem),
                                .promise_of = promise_in_domjudge});
  if (const auto name = ini_value(problem.origin.root / "domjudge-problem.ini", "name"))
    problem.title = *name;
  if (problem.statement.path.empty()) problem.statement.path = statement_in_domjudge(problem);
  // The rest is what a server has until its owner changes it.
  ProblemLimits& limits = problem.limits;
  if (limits.infers_time || limits.lacks_time) limits.run.time_s = 10;
  limits.infers_time = limits.lacks_time = false;
  problem.hand_in.source_limit_kib = 256;
  problem.build.rules.cpp_standard.clear();
}

}  // namespace judge
