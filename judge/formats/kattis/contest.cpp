#include "judge/base/pattern.h"
#include "judge/base/text.h"
#include "judge/config/yaml.h"
#include "judge/formats/kattis/format.h"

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
  if (!contest.start) {
    if (end) described.warnings.push_back(end.place() + " is not used: there is no start_time");
    return;
  }
  const auto time_of = [&, start = *contest.start](const ConfigNode& node) {
    const bool is_length = !node.key().ends_with("_time") || length_in(node);
    return is_length ? start + required_length(node) : read_contest_time(contest, node);
  };
  if (end) set_end(contest, time_of(end), end);
  if (const ConfigNode length = first_of(
          yaml, "scoreboard_freeze_duration scoreboard-freeze-duration scoreboard-freeze-length")) {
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

}  // namespace judge
