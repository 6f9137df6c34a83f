#include <fmt/format.h>

#include "judge/base/pattern.h"
#include "judge/base/text.h"
#include "judge/config/yaml.h"
#include "judge/formats/kattis/format.h"
#include "judge/formats/kattis/write_parts.h"

// ICPC's contest package, with the older spellings of its keys that judging systems still take.
namespace judge {
namespace {

// Such as "5:00:00" or "+4:30".
std::optional<std::chrono::seconds> length_in(const ConfigNode& node) {
  const std::optional<Match> parts = find_match(
      R"(\A \+? (\d{1,6}) : ([0-5]\d) (?: : ([0-5]\d) (?:\.\d+)? )? \z)", printable(node.text()));
  if (!parts) return std::nullopt;
  return std::chrono::seconds(std::stoll((*parts)[1]) * 3600 + std::stoll((*parts)[2]) * 60 +
                              std::stoll("0" + (*parts)[3]));
}

std::chrono::seconds required_length(const ConfigNode& node) {
  const std::optional<std::chrono::seconds> length = length_in(node);
  if (!length) node.refuse("expected hours, minutes and seconds, such as 5:00:00");
  return *length;
}

void read_icpc_times(const ConfigNode& yaml, DescribedContest& described) {
  Contest& contest = described.contest;
  read_start(contest, first_of(yaml, "start_time start-time"));
  const ConfigNode end = first_of(yaml, "duration end_time");
  const ConfigNode length = first_of(
      yaml, "scoreboard_freeze_duration scoreboard-freeze-duration scoreboard-freeze-length");
  if (!contest.start) {
    for (const ConfigNode& key : {end, length}) {
      if (key) described.warnings.push_back(key.place() + " is not used: there is no start_time");
    }
    return;
  }
  const auto time_of = [&, start = *contest.start](const ConfigNode& node) {
    const bool is_length = !node.key().ends_with("_time") || length_in(node);
    return is_length ? start + required_length(node) : read_contest_time(contest, node);
  };
  if (end) set_end(contest, time_of(end), end);
  if (length) {
    if (!contest.end) length.refuse("it needs the contest's duration");
    set_freeze(contest, *contest.end - required_length(length), length);
  } else if (const ConfigNode time =
                 first_of(yaml, "scoreboard-freeze freeze scoreboard_freeze_time")) {
    set_freeze(contest, time_of(time), time);
  }
}

void read_icpc_problems(const ConfigNode& list, Contest& contest) {
  std::vector<ConfigNode> entries = (list.is_map() ? list["problems"] : list).items();
  if (std::ranges::all_of(entries, [](const ConfigNode& one) { return bool(one["ordinal"]); })) {
    std::stable_sort(entries.begin(), entries.end(), [](const ConfigNode& a, const ConfigNode& b) {
      return a["ordinal"].integer() < b["ordinal"].integer();
    });
  }
  for (const ConfigNode& entry : entries) {
    const ConfigNode id = first_of(entry, "id short-name label letter");
    if (!id) entry.refuse("a problem needs an id, which is its folder's name");
    add_contest_problem(contest, entry, {first_of(entry, "label letter").text(), id.text()});
  }
}

std::string length_text(std::chrono::seconds length) {
  return fmt::format("{}:{:02}:{:02}", length.count() / 3600, length.count() / 60 % 60,
                     length.count() % 60);
}

std::string iso_time(const Contest& contest, Contest::Time time) {
  const std::vector<std::string> parts = words_of(time_text(contest, time));
  return fmt::format("{}T{}:{:02}{}", parts[0], parts[1], time.time_since_epoch().count() % 60,
                     parts[2]);
}

}  // namespace

std::optional<DescribedContest> read_kattis_contest(const fs::path& folder) {
  const ConfigNode yaml = read_yaml(contest_file(folder, "contest.yaml"));
  DescribedContest described;
  Contest& contest = described.contest;
  // BAPCtools prints "title".
  contest.title = first_of(yaml, "title formal_name name").text();
  read_icpc_times(yaml, described);

  const ConfigNode type = first_of(yaml, "scoreboard_type scoreboard-type");
  if (!type || type.one_of({"pass-fail", "score"}) == "pass-fail") contest.ranking = Ranking::icpc;
  const ConfigNode penalty = first_of(yaml, "penalty_time penalty-time penalty");
  if (penalty && contest.ranking == Ranking::icpc) {
    const std::optional<std::chrono::seconds> length = length_in(penalty);
    contest.penalty_minutes =
        static_cast<int>(length ? length->count() / 60 : penalty.integer(0, 24L * 60));
  }

  ConfigNode problems = first_of(yaml, "problems problemset");
  for (const char* const name : {"problems.yaml", "problemset.yaml"}) {
    if (!problems) problems = read_any_yaml(contest_file(folder, name));
  }
  read_icpc_problems(problems, contest);
  read_contest_keys(yaml["judge"], contest);
  return described;
}

std::vector<std::string> write_kattis_contest(const Contest& contest, const fs::path& folder) {
  const std::string id = short_name_of(folder.filename());
  Yaml yaml{{"id", id}, {"name", contest.title.empty() ? id : contest.title}};
  std::string own_keys = "date rules";
  std::vector<std::string> warnings;
  if (contest.start) yaml["start_time"] = iso_time(contest, *contest.start);
  if (contest.start && contest.end) {
    yaml["duration"] = length_text(*contest.end - *contest.start);
    if (contest.freeze)
      yaml["scoreboard_freeze_duration"] = length_text(*contest.end - *contest.freeze);
  } else {
    own_keys += " end freeze";
    warnings.emplace_back(
        "judging systems need a start_time and a duration in contest.yaml; give the contest a "
        "start and an end");
  }
  const auto has_scores = [&](const ContestProblem& one) {
    const auto types = read_yaml(folder / one.argument / "problem.yaml")["type"].as_list();
    return std::ranges::any_of(types, [](const auto& type) { return type.text() == "scoring"; });
  };
  // Without a type it is pass-fail, which judging systems may keep to if nobody has chosen.
  if (contest.is_described || std::ranges::any_of(contest.problems, has_scores)) {
    yaml["scoreboard_type"] = contest.ranking == Ranking::icpc ? "pass-fail" : "score";
  } else {
    own_keys += " ranking";
  }
  if (contest.ranking == Ranking::icpc) yaml["penalty_time"] = contest.penalty_minutes;
  if (contest.ranking == Ranking::best_subtasks) {
    own_keys += " ranking";
    warnings.emplace_back(
        "the format has no rule of the best subtasks, so only judge will rank by it");
  }
  write_contest_yaml(folder, yaml, contest, own_keys);
  Yaml problems = Yaml::array();
  for (const auto& [letter, name] : contest.problems)
    problems.push_back({{"id", name}, {"label", letter}});
  write_file(folder / "problems.yaml", yaml_text(problems));
  return warnings;
}

}  // namespace judge
