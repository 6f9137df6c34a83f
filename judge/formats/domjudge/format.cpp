#include "judge/formats/domjudge/format.h"

#include <fmt/format.h>

#include "judge/base/error.h"
#include "judge/base/saved_text.h"
#include "judge/base/text.h"
#include "judge/config/numbers.h"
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

// The value of a line such as timelimit='2', without its quotes or a comment.
std::optional<std::string> ini_value(const fs::path& file, std::string_view key) {
  const std::string text = read_text(file, 64 * kibibyte);
  std::optional<std::string> last;
  for (const std::string_view line : lines_of(text)) {
    const std::size_t equals = line.find('=');
    if (equals == std::string_view::npos || lower_case(trimmed(line.substr(0, equals))) != key)
      continue;
    const std::string_view rest = trimmed(line.substr(equals + 1));
    const bool is_quoted = rest.starts_with('"') || rest.starts_with('\'');
    last = is_quoted ? rest.substr(1, rest.find(rest.front(), 1) - 1)
                     : trimmed(rest.substr(0, rest.find_first_of(";#")));
  }
  return last;
}

// These name programs that are installed on a server, and are not in the package.
void refuse_server_programs(const fs::path& ini, const Task<ProgramPath>& task) {
  for (const auto& [key, is_replaced] : {std::pair("special_compare", !task.uses_builtin_checker()),
                                         {"special_run", task.interactor() != nullptr}}) {
    if (is_replaced || ini_value(ini, key).value_or("").empty()) continue;
    throw UsageError(fmt::format("{}: {} is not supported; use an output validator or its flags",
                                 shown(ini), key));
  }
}

// The package's other files go first.
void read_time_limit(const fs::path& ini, std::optional<double> usual, Problem& problem) {
  const std::optional<std::string> text = ini_value(ini, "timelimit");
  ProblemLimits& limits = problem.limits;
  if (!limits.infers_time && !limits.lacks_time) {
    if (text && number_from(*text) != limits.run.time_s)
      problem.remarks.warnings.push_back(fmt::format(
          "{}: timelimit is not used: another file says {}", shown(ini), limits.run.time_s));
  } else if (text || usual) {
    limits.run.time_s = text ? seconds_from(*text, ini) : *usual;
    limits.infers_time = limits.lacks_time = false;
  }
}

// What it lacks is as a server has it until its owner changes that.
void load_without_problem_yaml(const fs::path& ini, Problem& problem) {
  for (const fs::path& file : list_folder(problem.origin.root)) {
    if (const std::string name = lower_case(file.filename().native());
        name == "problem.yaml" || name == "problem.yml")
      throw UsageError(shown(file) + " would be ignored; rename it to problem.yaml");
  }
  load_kattis_dialect(problem, {.takes_any_name = true,
                                .wants_custom_checker = has_validator_files(problem),
                                .promise_of = promise_in_domjudge});
  if (const auto name = ini_value(ini, "name")) problem.title = *name;
  problem.hand_in.source_limit_kib = 256;
  problem.build.rules.cpp_standard.clear();
}

}  // namespace

Format domjudge_format() {
  Format format = kattis_format();
  format.name = "DOMjudge";
  format.signs = {"domjudge-problem.ini data", "domjudge-problem.ini problem.yaml",
                  "domjudge-problem.ini problem.yaml data"};
  format.settings_files.emplace_back("domjudge-problem.ini");
  format.read = load_domjudge;
  return format;
}

void load_domjudge(Problem& problem) {
  const fs::path ini = package_file(problem, "domjudge-problem.ini");
  const bool has_yaml = find_in_package(problem, "problem.yaml").has_value();
  if (has_yaml) {
    load_kattis_dialect(problem, {.takes_any_score = true});
  } else {
    load_without_problem_yaml(ini, problem);
  }
  refuse_server_programs(ini, problem.task);
  read_time_limit(ini, has_yaml ? std::nullopt : std::optional(10.0), problem);
  if (problem.statement.translations.empty()) {
    if (fs::path file = statement_in_domjudge(problem); !file.empty())
      problem.statement.path = std::move(file);
  }
}

}  // namespace judge
