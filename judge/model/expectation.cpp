#include "judge/model/expectation.h"

#include <fmt/format.h>

#include <map>

#include "judge/base/text.h"

namespace judge {
namespace {

bool is_among(Verdict verdict, const std::set<Verdict>& verdicts) {
  using enum Verdict;
  const bool is_crash = verdict == memory_limit || verdict == output_limit;
  return verdicts.contains(verdict) || (is_crash && verdicts.contains(runtime_error)) ||
         (verdict == output_limit && verdicts.contains(wrong_answer));
}

std::string either_of(const std::set<Verdict>& verdicts) {
  std::vector<std::string> codes;
  codes.reserve(verdicts.size());
  for (const Verdict verdict : verdicts) codes.emplace_back(code_of(verdict));
  return join(codes, " or ");
}

bool says(const TestResult& test, const std::string& text) {
  return test.message.find(text) != std::string::npos ||
         (test.whole_message && test.whole_message->text().find(text) != std::string::npos);
}

std::optional<std::string> unmet_by_tests(const Expectation& expectation, const Result& result) {
  bool has_required = expectation.required.empty();
  bool has_message = expectation.message.empty();
  for (std::size_t i = 0; i < result.tests.size(); ++i) {
    const TestResult& test = result.tests[i];
    const std::string& name = (*result.labels)[i].name;
    if (test.verdict == Verdict::skipped) continue;
    if (expectation.tests && !expectation.tests->contains(name)) continue;
    if (!expectation.permitted.empty() && !is_among(test.verdict, expectation.permitted)) {
      return fmt::format("gets {} on {}, where only {} is allowed", code_of(test.verdict), name,
                         either_of(expectation.permitted));
    }
    has_required |= is_among(test.verdict, expectation.required);
    has_message = has_message || says(test, expectation.message);
  }
  if (!has_required) return fmt::format("gets {} on no test", either_of(expectation.required));
  if (!has_message) return fmt::format("gets the message \"{}\" on no test", expectation.message);
  return std::nullopt;
}

std::optional<std::string> unmet_by_score(const Expectation& expectation, const Result& result) {
  constexpr double slack = 1e-4;
  double score = result.score.value_or(0);
  for (const GroupResult& group : result.groups) {
    if (group.name == expectation.group) score = group.score;
  }
  if (const auto& range = expectation.score;
      range && (score < range->low - slack || score > range->high + slack)) {
    const std::string up_to = range->low == range->high ? "" : " to " + format_number(range->high);
    return fmt::format("scores {}, not {}{}", format_score(score), format_number(range->low),
                       up_to);
  }
  if (expectation.partial_score && !result.lower_is_better &&
      (score <= 0 || score >= result.max_score)) {
    return fmt::format("scores {} of {}, which is not a partial score", format_score(score),
                       format_score(result.max_score));
  }
  return std::nullopt;
}

const std::map<std::string, Expectation>& expectations_by_folder() {
  using enum Verdict;
  static const std::map<std::string, Expectation> folders{
      {"accepted", {.permitted = {accepted}}},
      {"partially_accepted", {.partial_score = true}},
      {"wrong_answer", {.permitted = {accepted, wrong_answer}, .required = {wrong_answer}}},
      {"time_limit_exceeded", {.permitted = {accepted, time_limit}, .required = {time_limit}}},
      {"memory_limit_exceeded",
       {.permitted = {accepted, memory_limit}, .required = {memory_limit}}},
      {"run_time_error", {.permitted = {accepted, runtime_error}, .required = {runtime_error}}},
      {"rejected", {.required = {wrong_answer, time_limit, runtime_error}}},
      {"brute_force",
       {.permitted = {accepted, time_limit, runtime_error},
        .required = {time_limit, runtime_error}}},
  };
  return folders;
}

}  // namespace

std::optional<Expectation> expectation_of_folder(const std::string& folder) {
  const auto found = expectations_by_folder().find(lower_case(folder));
  return found == expectations_by_folder().end() ? std::nullopt : std::optional(found->second);
}

std::vector<std::string> folders_with_expectations() {
  std::vector<std::string> names;
  for (const auto& folder : expectations_by_folder()) names.push_back(folder.first);
  return names;
}

std::optional<std::string> unmet(const Expectation& expectation, const Result& result) {
  if (result.verdict == Verdict::compile_error) return "does not compile";
  if (result.verdict == Verdict::judge_error) return "could not be judged: " + result.message;
  std::optional<std::string> reason = unmet_by_tests(expectation, result);
  if (!reason) reason = unmet_by_score(expectation, result);
  if (reason && !expectation.group.empty()) *reason += ", in the group " + expectation.group;
  return reason;
}

}  // namespace judge
