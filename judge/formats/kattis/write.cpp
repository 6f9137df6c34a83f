#include "judge/formats/kattis/write.h"

#include <fmt/format.h>

#include <cmath>

#include "judge/base/hash.h"
#include "judge/base/text.h"
#include "judge/config/yaml.h"
#include "judge/formats/common/attribution.h"
#include "judge/formats/kattis/write_parts.h"
#include "judge/formats/writing/subtasks.h"

namespace judge {
namespace {

void set_unless_empty(Yaml& yaml, const char* key, const std::string& text) {
  if (!text.empty()) yaml[key] = text;
}

// If the problem has none, one of version 8.
std::string uuid_of(const Problem& problem) {
  if (!problem.statement.attribution.uuid.empty()) return problem.statement.attribution.uuid;
  const std::string hash = key_of({problem.id, problem.title});
  return fmt::format("{}-{}-8{}-a{}-{}", hash.substr(0, 8), hash.substr(8, 4), hash.substr(12, 3),
                     hash.substr(15, 3), hash.substr(18, 12));
}

void add_limits(const PackageDraft& draft, Yaml& yaml) {
  const Suite& suite = draft.suite;
  Yaml& limits = yaml["limits"];
  limits = {{"memory", suite.limits.memory_mib},
            {"output", suite.limits.output_mib},
            {"code", draft.problem.hand_in.source_limit_kib}};
  if (suite.task.max_passes > 1) limits["validation_passes"] = suite.task.max_passes;
  if (suite.tool_limits.time_s > default_tool_limits.time_s)
    limits["validation_time"] = std::ceil(suite.tool_limits.time_s);
}

Yaml types_of(const PackageDraft& draft) {
  const Task<Tool>& task = draft.suite.task;
  std::vector<std::string> types{is_pass_fail(draft) ? "pass-fail" : "scoring"};
  if (task.interactor() != nullptr) types.emplace_back("interactive");
  if (task.max_passes > 1) types.emplace_back("multi-pass");
  if (task.is_output_only()) types.emplace_back("submit-answer");
  return types.size() > 1 ? Yaml(types) : Yaml(types.front());
}

Yaml newest_problem_yaml(const PackageDraft& draft,
                         const std::map<std::string, std::string>& titles,
                         const std::vector<std::string>& languages) {
  const bool has_one_name = titles.empty() || (titles.size() == 1 && titles.contains("en"));
  Yaml yaml{{"problem_format_version", newest_kattis_version},
            {"name", has_one_name ? Yaml(draft.problem.title) : Yaml(titles)},
            {"uuid", uuid_of(draft.problem)}};
  write_attribution(draft.problem.statement.attribution, yaml);
  add_limits(draft, yaml);
  const double time_s = draft.suite.limits.time_s;
  yaml["limits"]["time_limit"] = time_s;
  // The limit must be a multiple of the resolution.
  if (time_s != std::floor(time_s)) yaml["limits"]["time_resolution"] = time_s;
  yaml["type"] = types_of(draft);
  if (!languages.empty()) yaml["languages"] = languages;
  if (draft.suite.task.may_write_files) yaml["allow_file_writing"] = true;
  return yaml;
}

void warn_of_what_systems_demand(PackageDraft& draft) {
  const Problem& problem = draft.problem;
  if (draft.validators.empty())
    draft.warn("the package has no input validator, which the format demands");
  if (problem.statement.attribution.uuid.empty() && problem.origin.workspace)
    draft.warn(fmt::format(
        R"(the uuid changes with the problem's id and title; to keep it, add "uuid": "{}" to its entry in config.json)",
        uuid_of(problem)));
  const std::string name = draft.root.filename();
  if (name.find_first_not_of("abcdefghijklmnopqrstuvwxyz0123456789") != std::string::npos)
    draft.warn(fmt::format("other systems need a name of only a-z and 0-9, unlike \"{}\"", name));
}

void write_kattis(PackageDraft& draft) {
  settle_kattis_credit(draft);
  write_kattis_tools(draft);
  const std::vector<std::string> languages =
      write_kattis_submissions(draft, write_kattis_tests(draft));
  const std::map<std::string, std::string> titles = write_kattis_statements(draft);
  draft.write_attachments("attachments");
  warn_of_what_systems_demand(draft);
  if (!is_legacy(draft))
    return draft.write("problem.yaml", yaml_text(newest_problem_yaml(draft, titles, languages)));

  draft.write("problem.yaml", yaml_text(legacy_problem_yaml(draft)));
  const double time_s = draft.suite.limits.time_s;
  draft.write(".timelimit", fmt::format("{}\n", time_s));
  draft.warn(
      fmt::format("the legacy format has no key for the time limit: {} s is in .timelimit, "
                  "and systems that do not read that file infer their own",
                  time_s));
  if (!languages.empty() && draft.problem.hand_in.allowed_languages.empty())
    draft.warn("only " + join(languages, ", ") + " have stubs; allow only those in the contest");
}

}  // namespace

void settle_kattis_credit(PackageDraft& draft) {
  if (std::ranges::any_of(draft.subtasks, [&](const Group& subtask) {
        return subtask.aggregate == Aggregate::average && !subtask.is_custom &&
               (!is_legacy(draft) || !subtask.weights.empty());
      }))
    turn_points_into_shares(draft);
}

Yaml legacy_problem_yaml(PackageDraft& draft) {
  const Attribution& attribution = draft.problem.statement.attribution;
  Yaml yaml{{"name", draft.problem.title}, {"uuid", uuid_of(draft.problem)}};
  if (attribution.people.contains("authors"))
    yaml["author"] = join(attribution.people.at("authors"), ", ");
  if (attribution.people.size() > attribution.people.count("authors") ||
      !attribution.translators.empty())
    draft.warn("the format credits only the authors");
  set_unless_empty(yaml, "source", attribution.source);
  set_unless_empty(yaml, "source_url", attribution.source_url);
  set_unless_empty(yaml, "license", attribution.license);
  set_unless_empty(yaml, "rights_owner", attribution.rights_owner);
  add_limits(draft, yaml);
  if (!is_pass_fail(draft)) {
    yaml["type"] = "scoring";
    yaml["grading"]["show_test_data_groups"] = true;
  }
  if (draft.suite.scoring.lower_is_better) yaml["grading"]["objective"] = "min";
  if (has_output_validator(draft))
    yaml["validation"] =
        fmt::format("custom{}{}", draft.suite.task.interactor() != nullptr ? " interactive" : "",
                    draft.credit != Credit::none ? " score" : "");
  set_unless_empty(yaml, "validator_flags", yaml_words(draft, unadapted_arguments(draft)));
  return yaml;
}

std::string yaml_words(const PackageDraft& draft, const std::vector<std::string>& words) {
  if (words_of(join(words, " ")) != words)
    draft.refuse("the format cannot hold an argument that is empty or has a space");
  return join(words, " ");
}

Target kattis_target() {
  using enum Feature;
  return {.name = newest_kattis_version,
          .features = {stubs, checker_after_interactor, passes, output_only, test_files,
                       arguments_by_test, unbounded_points, language_list, size_limits,
                       sample_stand_ins, pass_fail, attachment_templates},
          .write = write_kattis,
          .write_contest = write_kattis_contest};
}

Target legacy_kattis_target() {
  using enum Feature;
  return {.name = "legacy",
          .features = {stubs, checker_after_interactor, arguments_by_test, best_test, group_grader,
                       least_wins, unbounded_points, size_limits, pass_fail},
          .write = write_kattis,
          .write_contest = write_kattis_contest};
}

}  // namespace judge
