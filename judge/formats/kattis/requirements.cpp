#include "judge/formats/kattis/requirements.h"

#include <fmt/format.h>
#include <fnmatch.h>

#include <algorithm>

#include "judge/base/text.h"
#include "judge/formats/kattis/metadata.h"

namespace judge {
namespace {

constexpr std::size_t max_pattern_bytes = 1024;
constexpr std::size_t max_expansions = 4096;

// The patterns that the first innermost pair of braces stands for; none without such a pair.
std::vector<std::string> expand_one_pair(const std::string& pattern) {
  const std::size_t close = pattern.find('}');
  const std::size_t open = pattern.rfind('{', close);
  std::vector<std::string> expanded;
  if (close == std::string::npos || open == std::string::npos) return expanded;
  for (std::size_t start = open + 1; start <= close;) {
    const std::size_t end = std::min(close, pattern.find(',', start));
    expanded.push_back(pattern.substr(0, open) + pattern.substr(start, end - start) +
                       pattern.substr(close + 1));
    start = end + 1;
  }
  return expanded;
}

bool is_requirement(const std::string& key) {
  return key == "permitted" || key == "required" || key == "score" || key == "message" ||
         key == "use_for_time_limit";
}

std::set<Verdict> verdicts_from(const ConfigNode& list) {
  std::set<Verdict> verdicts;
  for (const ConfigNode& item : list.as_list()) {
    const auto verdict = verdict_from_code(item.one_of({"AC", "WA", "TLE", "RTE"}));
    if (verdict) verdicts.insert(*verdict);
  }
  if (verdicts.empty()) list.refuse("expected at least one verdict");
  return verdicts;
}

Range range_from(const ConfigNode& score) {
  const std::vector<ConfigNode> ends = score.as_list();
  if (ends.empty() || ends.size() > 2 || ends.front().number() > ends.back().number()) {
    score.refuse("expected a number, or a list of the least and the greatest");
  }
  return {ends.front().number(), ends.back().number()};
}

Expectation amended(Expectation expectation, const ConfigNode& entry) {
  if (entry["permitted"]) expectation.permitted = verdicts_from(entry["permitted"]);
  if (entry["required"]) expectation.required = verdicts_from(entry["required"]);
  if (entry["score"]) expectation.score = range_from(entry["score"]);
  expectation.message = entry["message"].text();
  return expectation;
}

bool expects_anything(const Expectation& expectation) {
  return !expectation.permitted.empty() || !expectation.required.empty() || expectation.score ||
         expectation.partial_score || !expectation.message.empty();
}

TimeRole time_role_of(const Expectation& expectation, const ConfigNode& use) {
  if (use.text() == "lower") return TimeRole::fast_enough;
  if (use.text() == "upper") return TimeRole::too_slow;
  if (use && !use.boolean()) return TimeRole::none;
  if (expectation.required == std::set{Verdict::time_limit}) return TimeRole::too_slow;
  const bool may_be_slow =
      expectation.permitted.empty() || expectation.permitted.contains(Verdict::time_limit);
  return may_be_slow ? TimeRole::none : TimeRole::fast_enough;
}

void add_expectation(const Expectation& expectation, TimeRole role, Solution& solution) {
  if (expects_anything(expectation)) solution.expectations.push_back(expectation);
  if (role != TimeRole::none) solution.time_role = role;
}

void expect_group_scores(const PathPattern& pattern, const ConfigNode& score, const Group& root,
                         Solution& solution) {
  const std::size_t before = solution.expectations.size();
  for (const Group* group : shown_groups(root)) {
    if (!pattern.matches(group->name)) continue;
    solution.expectations.push_back({.score = range_from(score), .group = group->name});
  }
  if (solution.expectations.size() > before) return;
  if (!pattern.matches("secret")) score.refuse("only a group of tests has a score");
  solution.expectations.push_back({.score = range_from(score)});
}

}  // namespace

PathPattern::PathPattern(const ConfigNode& entry) {
  if (entry.key().size() > max_pattern_bytes) {
    entry.refuse(fmt::format("a pattern may have at most {} characters", max_pattern_bytes));
  }
  std::vector<std::string> pending{entry.key()};
  while (!pending.empty()) {
    std::string pattern = std::move(pending.back());
    pending.pop_back();
    if (pattern.ends_with('/')) pattern.pop_back();
    const std::vector<std::string> expanded = expand_one_pair(pattern);
    if (expanded.empty()) globs_.push_back(pattern);
    pending.insert(pending.end(), expanded.begin(), expanded.end());
    if (pending.size() + globs_.size() > max_expansions) {
      entry.refuse(fmt::format("its braces stand for more than {} patterns", max_expansions));
    }
  }
}

bool PathPattern::matches_it_or_a_parent(const std::string& path) const {
  return matches_with(path, FNM_LEADING_DIR);
}

bool PathPattern::matches_with(const std::string& path, int flags) const {
  return std::any_of(globs_.begin(), globs_.end(), [&](const std::string& glob) {
    return fnmatch(glob.c_str(), path.c_str(), FNM_PATHNAME | flags) == 0;
  });
}

Requirements::Requirements(const ConfigNode& yaml, const Problem& problem) : problem_(problem) {
  for (const ConfigNode& entry : yaml.members()) entries_.push_back({entry, PathPattern(entry)});
}

void Requirements::apply(Solution& solution, const std::optional<Expectation>& promise) {
  const std::string folder = fs::path(solution.name).parent_path();
  bool is_amended = false;
  for (Entry& entry : entries_) {
    if (!entry.pattern.matches_it_or_a_parent(solution.name)) continue;
    entry.is_used = true;
    const bool amends = promise && entry.yaml.key() == folder;
    apply_entry(entry.yaml, amends ? *promise : Expectation{}, solution);
    is_amended |= amends;
  }
  if (promise && !is_amended) apply_entry({}, *promise, solution);
}

void Requirements::apply_entry(const ConfigNode& entry, const Expectation& base,
                               Solution& solution) {
  const Expectation expectation = amended(base, entry);
  add_expectation(expectation, time_role_of(expectation, entry["use_for_time_limit"]), solution);
  for (const ConfigNode& value : entry.members()) {
    const std::string& key = value.key();
    if (key == "language") {
      solution.program.language = language_ids(value.text()).front();
    } else if (key == "entrypoint") {
      solution.program.entry = value.text();
    } else if (!is_requirement(key) && key != "authors" && key != "model_solution") {
      apply_to_some_tests(value, solution);
    }
  }
}

void Requirements::apply_to_some_tests(const ConfigNode& entry, Solution& solution) {
  if (!entry.is_map()) entry.refuse("unknown key");
  for (const ConfigNode& value : entry.members()) {
    if (!is_requirement(value.key())) value.refuse("unknown key");
  }
  const PathPattern pattern(entry);
  std::set<std::string> tests;
  for (const TestSpec& test : problem_.data.tests) {
    if (pattern.matches_it_or_a_parent(test.name)) tests.insert(test.name);
  }
  if (tests.empty()) warnings_.insert(entry.place() + ": this matches no test");
  if (entry["score"]) expect_group_scores(pattern, entry["score"], problem_.scoring, solution);

  Expectation expectation = amended({.tests = std::move(tests)}, entry);
  expectation.score.reset();
  TimeRole role = time_role_of(expectation, entry["use_for_time_limit"]);
  if (role == TimeRole::fast_enough) {
    role = TimeRole::none;
    solution.timed_tests.insert(expectation.tests->begin(), expectation.tests->end());
  }
  add_expectation(expectation, role, solution);
}

void Requirements::add_warnings(std::vector<std::string>& warnings) const {
  for (const Entry& entry : entries_) {
    if (!entry.is_used) warnings.push_back(entry.yaml.place() + ": this matches no submission");
  }
  warnings.insert(warnings.end(), warnings_.begin(), warnings_.end());
}

}  // namespace judge
