#include <fmt/format.h>

#include <cstring>
#include "checkers/builtin/flags.h"
#include "judge/base/error.h"
#include "judge/base/text.h"
#include "judge/formats/common/translations.h"
#include "judge/formats/common/unused_files.h"
#include "judge/formats/kattis/contents.h"
#include "judge/formats/kattis/format.h"
#include "judge/formats/kattis/groups.h"
#include "judge/formats/kattis/programs.h"
#include "judge/formats/kattis/submissions.h"

namespace judge {
namespace {

fs::path find_statement(const fs::path& root) {
  fs::path any;
  for (const char* const folder : {"statement", "problem_statement"}) {
    for (const fs::path& file : list_folder(root / folder)) {
      const std::string ending = extension_of(file);
      if (ending != ".md" && ending != ".tex" && ending != ".pdf") continue;
      if (file.stem() == "problem" || file.stem() == "problem.en") return file;
      if (any.empty() && file.stem().stem() == "problem") any = file;
    }
  }
  return any;
}

std::vector<fs::path> parts_of_programs(std::vector<fs::path> files, const fs::path& root) {
  std::erase_if(files, [&](const fs::path& file) {
    const std::string part = *file.lexically_relative(root).begin();
    // The tests that generators.yaml copies lie among the generators.
    if (part == "generators") return is_test_extension(extension_of(file));
    return !is_listed(part,
                      "graders include input_format_validators input_validators output_validator "
                      "output_validators submissions");
  });
  return files;
}

// A legacy package may have its name only in its LaTeX statement.
std::string title_in(const fs::path& statement) {
  if (extension_of(statement) != ".tex") return "";
  const std::string text = read_at(open_for_reading(statement), 0, 64 * kibibyte);
  for (const auto& [mark, end] :
       {std::pair("%% plainproblemname:", '\n'), {"\\problemname{", '}'}}) {
    const std::size_t at = text.find(mark);
    if (at == std::string::npos) continue;
    const std::string_view rest = std::string_view(text).substr(at + std::strlen(mark));
    const std::string_view title = trimmed(rest.substr(0, rest.find(end)));
    if (title.find_first_of("\\$\n") == std::string::npos) return std::string(title);
  }
  return "";
}

// In the legacy format a flag may come again, and the last counts.
std::vector<std::string> without_repeats(const std::vector<std::string>& words) {
  std::map<std::string, std::string> values;
  for (std::size_t i = 0; i < words.size(); ++i) {
    const std::string& flag = words[i];
    const std::string value = flag.starts_with("float_") && i + 1 < words.size() ? words[++i] : "";
    const bool sets_both = flag == "float_tolerance" && !value.empty();
    values[sets_both ? "float_absolute_tolerance" : flag] = value;
    if (sets_both) values["float_relative_tolerance"] = value;
  }
  std::vector<std::string> flags;
  for (const auto& [flag, value] : values) {
    flags.push_back(flag);
    if (!value.empty()) flags.push_back(value);
  }
  return flags;
}

// So far all words are arguments, and a test has only those that come after the problem's.
void settle_checker_options(const Metadata& metadata, Problem& problem) {
  const std::vector<std::string> common = problem.checker_options.arguments;
  const auto settle = [&](CheckerOptions& options, const std::string& place) {
    if (!problem.task.uses_builtin_checker()) return;
    const bool may_repeat = metadata.version == FormatVersion::legacy;
    try {
      options = CheckerOptions::from_flags(may_repeat ? without_repeats(options.arguments)
                                                      : options.arguments);
    } catch (const UsageError& error) {
      throw UsageError(fmt::format("{}: {}: {}", problem.origin.argument, place, error.what()));
    }
  };
  const auto settle_test = [&](TestSpec& test) {
    if (!test.checker_options) return;
    std::vector<std::string>& words = test.checker_options->arguments;
    words.insert(words.begin(), common.begin(), common.end());
    settle(*test.checker_options, "the YAML settings of data/" + test.name);
  };
  settle(problem.checker_options, "problem.yaml");
  for (TestSpec& test : problem.data.tests) settle_test(test);
  for (ToolTest& example : problem.data.tool_tests) settle_test(example.test);
}

// The legacy format may say that a checker gives credit, which is then in points.
void declare_credit(const Metadata& metadata, Problem& problem) {
  if (metadata.version != FormatVersion::legacy || !metadata.checker_may_score) return;
  problem.task = problem.task.with_programs([&](ProgramPath tool) {
    tool.credit.kind = Credit::points;
    return tool;
  });
}

bool has_custom_group(const Group& group) {
  return group.is_custom || std::ranges::any_of(group.groups, has_custom_group);
}

void match_grader_with_groups(Problem& problem) {
  const bool is_needed = has_custom_group(problem.scoring);
  if (is_needed == problem.task.group_grader.has_value()) return;
  if (is_needed)
    throw UsageError(shown(problem.origin.root / "graders") +
                     " has no program, but a testdata.yaml says \"grading: custom\"");
  problem.remarks.warnings.push_back(
      shown(problem.origin.root / "graders") +
      " is not used: no group of a scoring problem says \"grading: custom\"");
  problem.task.group_grader.reset();
}

}  // namespace

void load_kattis(Problem& problem) { load_kattis_dialect(problem, {}); }

void load_kattis_dialect(Problem& problem, const Dialect& dialect) {
  problem.origin.solutions_dir = problem.origin.root / "submissions";
  problem.build.rules.defines_online_judge = false;
  if (problem.policy.needs_only_samples)
    problem.build.passed_over.insert(problem.origin.root / "data" / "secret");
  const std::vector<fs::path> files = checked_contents(
      problem, {"problem.yaml", ".timelimit", "statement", "problem_statement", "data", "graders",
                "include", "submissions", "input_validators", "input_format_validators",
                "output_validator", "output_validators"});
  const Metadata metadata = read_metadata(problem, dialect);
  if (!dialect.takes_any_name) pass_over_odd_names(files, problem);
  metadata.constants.apply_to(parts_of_programs(files, problem.origin.root), problem);
  problem.statement.path = find_statement(problem.origin.root);
  if (problem.title.empty()) problem.title = title_in(problem.statement.path);
  find_translations(problem);
  for (Translation& translation : problem.statement.translations) {
    if (metadata.titles.contains(translation.language))
      translation.title = metadata.titles.at(translation.language);
  }
  problem.statement.sample_folder = problem.origin.root / "data" / "sample";
  problem.statement.constants = {metadata.constants.values().begin(),
                                 metadata.constants.values().end()};
  problem.statement.attachments = list_folder(problem.origin.root / "attachments");
  read_tools(metadata, problem);
  const DataFolder data = read_data_folder(metadata, problem);
  if (!problem.data.recipes.empty())
    metadata.constants.apply_to(
        parts_of_programs(checked_contents(problem, {"generators"}), problem.origin.root), problem);
  settle_checker_options(metadata, problem);
  declare_credit(metadata, problem);
  if (problem.policy.needs_only_samples) return read_submissions(metadata, dialect, problem);
  problem.scoring = scoring_of(data, metadata, problem);
  problem.scoring.lower_is_better = metadata.lower_is_better;
  // Nobody hands in a sample's output.
  if (metadata.is_output_only && data.folders.size() > 1)
    problem.scoring.groups.front().counts = false;
  match_grader_with_groups(problem);
  read_submissions(metadata, dialect, problem);
  if (std::ranges::count(problem.jury.solutions, TimeRole::fast_enough, &Solution::time_role) == 0)
    problem.limits.lacks_time = std::exchange(problem.limits.infers_time, false);
}

}  // namespace judge
