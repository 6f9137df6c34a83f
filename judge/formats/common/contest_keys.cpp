#include "judge/formats/common/contest_keys.h"

#include <fmt/format.h>

#include <algorithm>
#include <nlohmann/json.hpp>

#include "judge/base/error.h"
#include "judge/base/pattern.h"
#include "judge/base/text.h"
#include "judge/base/times.h"
#include "judge/config/yaml.h"

namespace judge {
namespace {

constexpr std::size_t max_contest_problems = 1000;

struct ClockTime {
  Contest::Time time;
  std::chrono::minutes offset;
};

// "14:00" is on the day and the clock of the start, or else on the contest's date.
std::string with_day(const Contest& contest, const std::string& text) {
  if (!find_match(R"(\A \d{1,2} : \d\d (?! [:\d] ))", text)) return text;
  if (!contest.start && contest.date.empty())
    throw UsageError("a time of day needs a date; write it as 2026-03-04 09:00");
  if (!contest.start) return contest.date + " " + text;
  const std::vector<std::string> start = words_of(time_text(contest, *contest.start));
  const std::string whole = start[0] + " " + text;
  return parse_moment(whole).offset ? whole : whole + " " + start[2];
}

// A day alone stands for its beginning, or else for its end.
ClockTime clock_time(const Contest& contest, const ConfigNode& node, bool begins) {
  using std::chrono::minutes;
  using std::chrono::seconds;
  if (find_match(R"(\A (?: 0 | \d{9,10} ) (?: \.\d+ )? \z)", printable(node.spelling()))) {
    const std::int64_t stamp = std::stoll(node.spelling());
    return {Contest::Time(seconds(stamp)), minutes(local_offset(stamp))};
  }
  const std::string typed(trimmed(printable(replace_all(node.text(), "\u202F", " "))));
  try {
    Moment moment = parse_moment(with_day(contest, typed));
    if (typed.find(':') == std::string::npos) moment.minutes += begins ? 1 - minutes_per_day : 1;
    // A start in another zone than this machine's sets the clock for the rest.
    if (!moment.offset && !begins && contest.start &&
        contest.utc_offset.count() != local_offset(contest.start->time_since_epoch().count()))
      moment.offset = contest.utc_offset.count();
    moment = with_local_zone(moment);
    const minutes offset(moment.offset.value_or(0));
    const std::optional<Match> rest = find_match(R"(:\d\d : ([0-5]\d))", typed);
    return {
        Contest::Time(minutes(moment.minutes) - offset + seconds(rest ? std::stoi((*rest)[1]) : 0)),
        offset};
  } catch (const UsageError& error) {
    node.refuse(error.what());
  }
}

// A time, or a length of time that is counted from `base` in this direction.
Contest::Time time_or_length(const Contest& contest, const ConfigNode& node,
                             std::optional<Contest::Time> base, int direction) {
  const std::optional<std::int64_t> length = parse_duration(node.spelling());
  try {
    if (!length) return read_contest_time(contest, node);
  } catch (const UsageError& error) {
    throw UsageError(fmt::format(
        R"({}; or write a time such as "14:00", or a length such as "1h 30m")", error.what()));
  }
  if (!base)
    node.refuse(
        fmt::format("a length of time needs the contest's {}", direction > 0 ? "start" : "end"));
  return *base + std::chrono::minutes(*length * direction);
}

}  // namespace

fs::path contest_file(const fs::path& folder, const fs::path& name) {
  if (!is_within(fs::weakly_canonical(folder / name), fs::canonical(folder)))
    throw UsageError(shown(folder / name) + " leads out of the contest's folder");
  return folder / name;
}

ConfigNode first_of(const ConfigNode& map, const std::string& keys) {
  for (const std::string& key : words_of(keys)) {
    if (map[key]) return map[key];
  }
  return {};
}

void add_contest_problem(Contest& contest, const ConfigNode& entry, ContestProblem problem) {
  if (!find_match(R"(\A (?: [\p{L}\p{N}] [\p{L}\p{N}_-]{0,31} )? \z)", printable(problem.letter)))
    entry.refuse("a problem's letter is up to 32 letters and digits, such as A or B2");
  if (contest.problems.size() == max_contest_problems)
    entry.refuse(fmt::format("a contest has at most {} problems", max_contest_problems));
  for (const ContestProblem& earlier : contest.problems) {
    if (earlier.argument == problem.argument)
      entry.refuse(fmt::format("\"{}\" is in the contest twice", problem.argument));
    if (!problem.letter.empty() && lower_case(earlier.letter) == lower_case(problem.letter))
      entry.refuse("two problems have the letter " + problem.letter);
  }
  contest.problems.push_back(std::move(problem));
}

void read_start(Contest& contest, const ConfigNode& time) {
  if (!time) return;
  const ClockTime start = clock_time(contest, time, true);
  contest.start = start.time;
  contest.utc_offset = start.offset;
}

Contest::Time read_contest_time(const Contest& contest, const ConfigNode& time) {
  return clock_time(contest, time, false).time;
}

void set_end(Contest& contest, Contest::Time end, const ConfigNode& source) {
  if (!contest.start)
    contest.utc_offset = std::chrono::minutes(local_offset(end.time_since_epoch().count()));
  if (contest.start && end <= *contest.start)
    source.refuse(fmt::format("the end, {}, is not after the start, {}", time_text(contest, end),
                              time_text(contest, *contest.start)));
  contest.end = end;
}

void set_freeze(Contest& contest, Contest::Time freeze, const ConfigNode& source) {
  if (freeze < contest.start.value_or(freeze) || freeze > contest.end.value_or(freeze))
    source.refuse(
        fmt::format(R"(the freeze, {}, is not during the contest; a length is like "1 hour")",
                    time_text(contest, freeze)));
  if (freeze != contest.end) contest.freeze = freeze;
}

void read_contest_keys(const ConfigNode& map, Contest& contest) {
  map.expect_keys({"title", "date", "problems", "start", "end", "freeze", "ranking",
                   "penalty_minutes", "rules"});
  if (map["rules"]) contest.rules.clear();
  for (const ConfigNode& rule : map["rules"].as_list()) contest.rules.push_back(rule.text());
  if (map["title"]) contest.title = map["title"].text();
  if (map["date"]) contest.date = map["date"].text();
  if (const ConfigNode problems = map["problems"]) {
    contest.problems.clear();
    for (const ConfigNode& entry : problems.is_map() ? problems.members() : problems.items())
      add_contest_problem(contest, entry, {problems.is_map() ? entry.key() : "", entry.text()});
    if (contest.problems.empty()) problems.refuse("name a problem, or remove this key to have all");
  }
  read_start(contest, map["start"]);
  if (const ConfigNode end = map["end"])
    set_end(contest, time_or_length(contest, end, contest.start, 1), end);
  if (const ConfigNode freeze = map["freeze"])
    set_freeze(contest, time_or_length(contest, freeze, contest.end, -1), freeze);
  if (map["ranking"]) {
    const std::vector<std::string> names(ranking_names.begin(), ranking_names.end());
    contest.ranking = static_cast<Ranking>(std::ranges::find(names, map["ranking"].one_of(names)) -
                                           names.begin());
  }
  if (const ConfigNode penalty = map["penalty_minutes"]) {
    if (contest.ranking != Ranking::icpc) penalty.refuse(R"(it needs "ranking": "icpc")");
    contest.penalty_minutes = static_cast<int>(penalty.integer(0, minutes_per_day));
  }
}

nlohmann::ordered_json contest_keys(const Contest& contest) {
  nlohmann::ordered_json keys;
  if (!contest.title.empty()) keys["title"] = contest.title;
  if (!contest.date.empty()) keys["date"] = contest.date;
  for (const ContestProblem& problem : contest.problems)
    keys["problems"][problem.letter] = problem.argument;
  for (const auto& [key, time] :
       {std::pair{"start", contest.start}, {"end", contest.end}, {"freeze", contest.freeze}}) {
    if (!time) continue;
    std::string text = time_text(contest, *time);
    if (const std::int64_t seconds = time->time_since_epoch().count() % 60)
      text.insert(text.rfind(' '), fmt::format(":{:02}", seconds));
    keys[key] = text;
  }
  keys["ranking"] = ranking_names.at(static_cast<std::size_t>(contest.ranking));
  if (contest.ranking == Ranking::icpc) keys["penalty_minutes"] = contest.penalty_minutes;
  if (!contest.rules.empty()) keys["rules"] = contest.rules;
  return keys;
}

void write_contest_yaml(const fs::path& folder, nlohmann::ordered_json yaml, const Contest& contest,
                        const std::string& keys) {
  const nlohmann::ordered_json all = contest_keys(contest);
  for (const std::string& key : words_of(keys)) {
    if (all.contains(key)) yaml["judge"][key] = all[key];
  }
  write_file(folder / "contest.yaml", yaml_text(yaml));
}

}  // namespace judge
