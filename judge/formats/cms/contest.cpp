#include <fmt/format.h>

#include <nlohmann/json.hpp>

#include "judge/base/text.h"
#include "judge/config/yaml.h"
#include "judge/formats/cms/format.h"
#include "judge/formats/cms/write.h"
#include "judge/formats/writing/draft.h"

namespace judge {
namespace {

// CMS has a rule for each task. Its default is the last submission, and task-maker's the subtasks.
void read_score_modes(const fs::path& folder, DescribedContest& described) {
  std::map<std::string, std::vector<std::string>> tasks;
  for (const ContestProblem& problem : described.contest.problems) {
    const fs::path task = problem.argument;
    if (!is_plain_file_name(task.native()) || fs::is_symlink(folder / task)) continue;
    const bool is_original = fs::exists(folder / task / "task.yaml.orig");
    const ConfigNode yaml =
        read_yaml(contest_file(folder, task / (is_original ? "task.yaml.orig" : "task.yaml")));
    const std::string usual = is_original ? "max_subtask" : "max_tokened_last";
    if (yaml) tasks[yaml["score_mode"] ? yaml["score_mode"].text() : usual].push_back(task);
  }
  const bool joins_subtasks = tasks.size() == 1 && tasks.contains("max_subtask");
  described.contest.ranking = joins_subtasks ? Ranking::best_subtasks : Ranking::best_submission;
  for (const auto& [mode, names] : tasks) {
    if (joins_subtasks || mode == "max") continue;
    described.warnings.push_back(
        fmt::format("judge ranks {} by the best submission, though CMS's score_mode is {} for {}",
                    shown(folder), mode, join(names, ", ")));
  }
}

// The map with the times: the contest's own, or that of its main group of contestants.
ConfigNode main_group_of(const ConfigNode& yaml) {
  const std::vector<ConfigNode> groups = yaml["groups"].items();
  const std::string name = yaml["main_group"] ? yaml["main_group"].text() : "main";
  for (const ConfigNode& group : groups) {
    if (groups.size() == 1 || group["name"].text() == name) return group;
  }
  if (!groups.empty()) yaml["groups"].refuse("none is the main_group");
  return yaml;
}

}  // namespace

std::optional<DescribedContest> read_cms_contest(const fs::path& folder) {
  const ConfigNode yaml = read_yaml(contest_file(folder, "contest.yaml"));
  const ConfigNode tasks = first_of(yaml, "tasks problemi");
  if (!tasks) return std::nullopt;
  DescribedContest described;
  Contest& contest = described.contest;
  contest.title = first_of(yaml, "description nome name nome_breve").text();
  for (const ConfigNode& task : tasks.items())
    add_contest_problem(contest, task, {"", task.text()});

  const ConfigNode group = main_group_of(yaml);
  const ConfigNode start = first_of(group, "start inizio");
  const ConfigNode stop = first_of(group, "stop fine");
  // Repositories have both at 0 until the day is known.
  if (start.spelling() != "0") read_start(contest, start);
  if (stop && stop.spelling() != "0") set_end(contest, read_contest_time(contest, stop), stop);
  for (const ConfigNode& rule :
       {group["per_user_time"], yaml["max_submission_number"], yaml["min_submission_interval"]}) {
    if (rule) described.warnings.push_back(rule.place() + " is not used: judge has no such rule");
  }
  if (yaml["groups"].items().size() > 1)
    described.warnings.push_back(yaml["groups"].place() + ": everyone gets the main group's times");
  if (!yaml["judge"]["ranking"]) read_score_modes(folder, described);
  read_contest_keys(yaml["judge"], contest);
  return described;
}

std::vector<std::string> write_cms_contest(const Contest& contest, const fs::path& folder) {
  const std::string name = short_name_of(folder.filename());
  nlohmann::ordered_json yaml{{"name", name},
                              {"description", contest.title.empty() ? name : contest.title},
                              {"token_mode", "disabled"},
                              {"tasks", arguments_of(contest)}};
  if (contest.start) yaml["start"] = contest.start->time_since_epoch().count();
  if (contest.end) yaml["stop"] = contest.end->time_since_epoch().count();
  std::string own_keys = "date rules freeze";
  std::vector<std::string> warnings;
  for (std::size_t i = 0; i < contest.problems.size(); ++i) {
    if (contest.problems[i].letter == letter_at(i)) continue;
    own_keys += " problems";
    break;
  }
  if (contest.freeze) warnings.emplace_back("CMS does not freeze its scoreboard");
  if (contest.ranking == Ranking::icpc) {
    own_keys += " ranking penalty_minutes";
    warnings.emplace_back("CMS lacks ICPC's rule, and will rank by each task's best submission");
  }
  write_contest_yaml(folder, yaml, contest, own_keys);
  return warnings;
}

}  // namespace judge
