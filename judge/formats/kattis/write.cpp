#include "judge/formats/kattis/write.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "judge/base/hash.h"
#include "judge/base/text.h"
#include "judge/config/yaml.h"
#include "judge/formats/common/inlined.h"
#include "judge/formats/writing/statements.h"
#include "judge/formats/writing/subtasks.h"

namespace judge {
namespace {

using Titles = std::map<std::string, std::string>;  // By language.

void require_kattis_task(const PackageDraft& draft) {
  const Task<Tool>& task = draft.suite.task;
  if (task.communication() != nullptr)
    draft.refuse("the format has no managers, and runs one copy of a submission; CMS has them");
  if (task.standard() && !(task.standard()->input_file + task.standard()->output_file).empty())
    draft.refuse(
        "the format has no named files in the place of stdin and stdout; CMS and Polygon have");
  if (!is_legacy(draft)) return require_plain_scoring(draft);
  draft.require_plain_tests();
  if (task.is_output_only()) draft.refuse("outputs as submissions need --format 2025-09 or cms");
  if (draft.format == "legacy" && task.max_passes > 1)
    draft.refuse("several passes need --format 2025-09 or domjudge");
  if (draft.format == "domjudge" && (task.group_grader || draft.suite.scoring.lower_is_better))
    require_plain_scoring(draft);
  const auto is_stub = [](const auto& folder) { return !folder.second.empty(); };
  if (draft.format == "domjudge" &&
      std::ranges::any_of(draft.problem.hand_in.included_files, is_stub))
    draft.refuse("DOMjudge does not add a package's stubs or other files to submissions");
}

// A Kattis package's LaTeX is in the format's own dialect, and uses the files beside it.
bool copy_kattis_latex(PackageDraft& draft, const ExportedStatement& statement,
                       const fs::path& folder) {
  if (extension_of(statement.file) != ".tex" ||
      !fs::exists(draft.problem.origin.root / "problem.yaml"))
    return false;
  const fs::path from = statement.file.parent_path();
  for (const fs::path& file : list_files_below(from)) {
    const bool is_statement =
        file.filename().native().starts_with("problem.") &&
        std::ranges::count(words_of(".tex .md .pdf .html"), extension_of(file)) > 0;
    if (is_statement || !fs::is_regular_file(file)) continue;
    draft.write(folder / file.lexically_relative(from), read_file(file));
    draft.taken_files.insert(file);
  }
  const std::string text = read_file(statement.file);
  if (text.find("\\constant{") != std::string::npos)
    draft.warn(shown(statement.file) + " uses \\constant, and the package has no constants");
  draft.write(folder / ("problem." + statement.language + ".tex"), text);
  return true;
}

// DOMjudge shows one statement, and hands out the others with the attachments.
void write_domjudge_statement(PackageDraft& draft, const ExportedStatement& statement,
                              bool is_main) {
  const std::string stem = is_main ? "problem" : "attachments/problem." + statement.language;
  if (const std::optional<std::string> pdf = as_pdf(draft, statement)) {
    draft.write(stem + ".pdf", *pdf);
  } else if (statement.text) {
    draft.write(stem + ".html", html_page(*statement.text));
    draft.warn("the statement is an HTML page instead");
  }
}

Titles write_kattis_statements(PackageDraft& draft) {
  const fs::path folder = is_legacy(draft) ? "problem_statement" : "statement";
  Titles titles;
  for (const ExportedStatement& statement : statements_of(draft)) {
    if (draft.format == "domjudge") {
      write_domjudge_statement(draft, statement, titles.empty());
    } else if (statement.text) {
      const auto render = is_legacy(draft) ? kattis_latex : kattis_markdown;
      for (const auto& [name, bytes] : render(*statement.text, draft.engine))
        draft.write(folder / name, bytes);
    } else if (extension_of(statement.file) == ".pdf") {
      draft.write(folder / ("problem." + statement.language + ".pdf"), read_file(statement.file));
    } else if (!copy_kattis_latex(draft, statement, folder)) {
      draft.leave_out(shown(statement.file), "judge converts only Markdown");
      continue;
    }
    titles[statement.language] = statement.title;
  }
  return titles;
}

// A version 8 UUID.
std::string derived_uuid(const Problem& problem) {
  const std::string hash = key_of({problem.id, problem.title});
  return fmt::format("{}-{}-8{}-a{}-{}", hash.substr(0, 8), hash.substr(8, 4), hash.substr(12, 3),
                     hash.substr(15, 3), hash.substr(18, 12));
}

std::string yaml_line(const std::string& key, const std::string& value) {
  return value.empty() ? "" : fmt::format("{}: {}\n", key, yaml_quoted(value));
}

std::string identity_yaml(PackageDraft& draft, const Titles& titles) {
  const Problem& problem = draft.problem;
  std::string text = is_legacy(draft) ? "" : "problem_format_version: 2025-09\n";
  if (is_legacy(draft) || titles.empty() || (titles.size() == 1 && titles.contains("en"))) {
    text += yaml_line("name", problem.title);
  } else {
    text += "name:\n";
    for (const auto& [language, title] : titles)
      text += yaml_line("  " + yaml_quoted(language), title);
  }
  const std::string uuid = problem.statement.attribution.uuid.empty()
                               ? derived_uuid(problem)
                               : problem.statement.attribution.uuid;
  if (problem.statement.attribution.uuid.empty() && problem.origin.workspace &&
      draft.format != "domjudge")
    draft.warn(fmt::format(
        R"(the uuid changes with the problem's id and title; to keep it, add "uuid": "{}" to its entry in config.json)",
        uuid));
  return text + yaml_line("uuid", uuid);
}

std::string credits_yaml(PackageDraft& draft) {
  const Attribution& credits = draft.problem.statement.attribution;
  std::string text;
  if (is_legacy(draft)) {
    for (const auto& [role, people] : credits.people) {
      if (role == "authors") text += yaml_line("author", join(people, ", "));
    }
    if (credits.people.size() > credits.people.count("authors") || !credits.translators.empty())
      draft.warn("the format credits only the authors");
    text += yaml_line("source", credits.source) + yaml_line("source_url", credits.source_url);
  } else {
    if (!credits.people.empty() || !credits.translators.empty()) text += "credits:\n";
    for (const auto& [role, people] : credits.people)
      text += fmt::format("  {}: {}\n", role, yaml_list(people));
    if (!credits.translators.empty()) text += "  translators:\n";
    for (const auto& [language, people] : credits.translators)
      text += fmt::format("    {}: {}\n", yaml_quoted(language), yaml_list(people));
    text += credits.source_url.empty() ? yaml_line("source", credits.source)
                                       : "source:\n" + yaml_line("  name", credits.source) +
                                             yaml_line("  url", credits.source_url);
  }
  return text + yaml_line("license", credits.license) +
         yaml_line("rights_owner", credits.rights_owner);
}

std::string legacy_judging(const PackageDraft& draft) {
  const Task<Tool>& task = draft.suite.task;
  const bool is_scoring = !is_pass_fail(draft);
  // DOMjudge takes only one word after "custom".
  const bool is_plain = draft.format == "domjudge";
  std::string text;
  if (is_scoring || task.max_passes > 1)
    text += fmt::format("type: {}{}\n", is_scoring ? "scoring" : "pass-fail",
                        task.max_passes > 1 && task.interactor() ? " multi-pass" : "");
  if (is_scoring) text += "grading:\n  show_test_data_groups: true\n";
  if (draft.suite.scoring.lower_is_better) text += "  objective: min\n";
  if (has_output_validator(draft))
    text += fmt::format("validation: custom{}{}\n",
                        task.interactor()     ? " interactive"
                        : task.max_passes > 1 ? " multi-pass"
                                              : "",
                        draft.credit != Credit::none && !is_plain ? " score" : "");
  if (!has_adapted_judge(draft) && !draft.common_arguments().empty())
    text += fmt::format("validator_flags: {}\n", yaml_words(draft, draft.common_arguments()));
  return text + "limits:\n";
}

std::string judging_of_2025(const PackageDraft& draft, const std::vector<std::string>& languages) {
  const double time_s = draft.suite.limits.time_s;
  const Task<Tool>& task = draft.suite.task;
  std::vector<std::string> types{is_pass_fail(draft) ? "pass-fail" : "scoring"};
  if (task.interactor()) types.emplace_back("interactive");
  if (task.max_passes > 1) types.emplace_back("multi-pass");
  if (task.is_output_only()) types.emplace_back("submit-answer");
  std::string text =
      fmt::format("type: {}\n", types.size() > 1 ? "[" + join(types, ", ") + "]" : types.front());
  if (!languages.empty()) text += fmt::format("languages: {}\n", yaml_list(languages));
  if (task.may_write_files) text += "allow_file_writing: true\n";
  text += fmt::format("limits:\n  time_limit: {}\n", time_s);
  // The limit must be a multiple of the resolution.
  if (time_s != std::floor(time_s)) text += fmt::format("  time_resolution: {}\n", time_s);
  return text;
}

std::string limits_yaml(const PackageDraft& draft) {
  const Suite& suite = draft.suite;
  std::string text =
      fmt::format("  memory: {}\n  output: {}\n  code: {}\n", suite.limits.memory_mib,
                  suite.limits.output_mib, draft.problem.hand_in.source_limit_kib);
  if (suite.task.max_passes > 1)
    text += fmt::format("  validation_passes: {}\n", suite.task.max_passes);
  if (suite.tool_limits.time_s > default_tool_limits.time_s)
    text += fmt::format("  validation_time: {}\n", std::ceil(suite.tool_limits.time_s));
  return text;
}

void write_legacy_time_limit(PackageDraft& draft) {
  const double time_s = draft.suite.limits.time_s;
  draft.write(".timelimit", fmt::format("{}\n", time_s));
  if (draft.format == "domjudge") {
    draft.write("domjudge-problem.ini", fmt::format("timelimit = {}\n", time_s));
  } else {
    draft.warn(
        fmt::format("the legacy format has no key for the time limit: {} s is in .timelimit, "
                    "and systems that do not read that file infer their own",
                    time_s));
  }
}

}  // namespace

std::string yaml_list(const std::vector<std::string>& items) {
  std::vector<std::string> quoted(items.size());
  std::ranges::transform(items, quoted.begin(), yaml_quoted);
  return "[" + join(quoted, ", ") + "]";
}

std::string yaml_words(const PackageDraft& draft, const std::vector<std::string>& words) {
  if (words_of(join(words, " ")) != words)
    draft.refuse("the format cannot hold an argument that is empty or has a space");
  return yaml_quoted(join(words, " "));
}

void write_kattis(PackageDraft& draft) {
  require_kattis_task(draft);
  // The format's groups only add up, so a mean of points must become a sum of shares.
  if (std::ranges::any_of(draft.subtasks, [&](const Group& subtask) {
        return subtask.aggregate == Aggregate::average && !subtask.is_custom &&
               (!is_legacy(draft) || !subtask.weights.empty());
      }))
    turn_points_into_shares(draft);
  write_kattis_tools(draft);
  const GroupFolders groups = write_kattis_tests(draft);
  const std::vector<std::string> languages = write_kattis_submissions(draft, groups);
  const Titles titles = write_kattis_statements(draft);
  draft.write_attachments("attachments");
  std::string yaml = identity_yaml(draft, titles);
  yaml += credits_yaml(draft);
  yaml += is_legacy(draft) ? legacy_judging(draft) : judging_of_2025(draft, languages);
  draft.write("problem.yaml", yaml + limits_yaml(draft));
  if (is_legacy(draft)) write_legacy_time_limit(draft);
  if (is_legacy(draft) && !languages.empty())
    draft.warn("the format cannot limit the languages; allow only " + join(languages, ", ") +
               " in the contest");
  if (draft.format == "domjudge" && !is_pass_fail(draft))
    draft.warn("this is a scoring problem; a DOMjudge that has none judges it as pass-fail");
  const std::string name = draft.root.filename();
  if (draft.format != "domjudge" &&
      name.find_first_not_of("abcdefghijklmnopqrstuvwxyz0123456789") != std::string::npos)
    draft.warn(fmt::format("other systems need a name of only a-z and 0-9, unlike \"{}\"", name));
}

}  // namespace judge
