#include "judge/run/task/protocols.h"

#include <fmt/format.h>

#include <algorithm>
#include <charconv>
#include <cmath>

#include "judge/base/text.h"

namespace judge {
namespace {

constexpr std::size_t max_message_bytes = 500;

std::string short_message(std::string_view text) {
  return head_of(trimmed(text), 8, max_message_bytes);
}

// The finite number with which the text starts, and the rest.
std::optional<std::pair<double, std::string_view>> leading_number(std::string_view text) {
  if (text.starts_with('+')) text.remove_prefix(1);
  double number = 0;
  const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), number);
  if (error != std::errc() || !std::isfinite(number)) return std::nullopt;
  return std::pair(number, text.substr(end - text.data()));
}

CheckerResult jury_fault(std::string message) { return {Verdict::judge_error, std::move(message)}; }

std::optional<CheckerResult> read_kattis(const ActionResult& run, const CreditRule& /*credit*/) {
  const auto feedback = [&](const std::string& name) -> std::optional<std::string> {
    const auto file = run.files.find("feedback/" + name);
    if (file == run.files.end()) return std::nullopt;
    return short_message(read_at(file->second.open(), 0, 2 * max_message_bytes));
  };
  const bool accepts = run.outcome.code == success_code(Protocol::kattis);
  if (!accepts && run.outcome.code != 43) return std::nullopt;
  CheckerResult result{accepts ? Verdict::accepted : Verdict::wrong_answer,
                       feedback("judgemessage.txt").value_or("")};
  if (result.message.empty()) result.message = feedback("teammessage.txt").value_or("");
  if (const auto file = run.files.find("feedback/judgemessage.txt"); file != run.files.end())
    result.whole_message = file->second;

  if (run.files.contains("feedback/nextpass.in")) {
    if (!accepts) return jury_fault("wrote nextpass.in, but rejected the output");
    result.feedback = run.files;
    result.next_input = result.feedback.extract("feedback/nextpass.in").mapped();
    return result;
  }
  if (const std::optional<std::string> gain = feedback("better.txt"); gain && accepts) {
    const auto number = leading_number(*gain);
    if (!number || number->first <= 0)
      return jury_fault(
          fmt::format("wrote \"{}\" into better.txt, which takes a number above 0", *gain));
    result.improvement = number->first;
  }

  const std::optional<std::string> score = feedback("score.txt");
  const std::optional<std::string> multiplier = feedback("score_multiplier.txt");
  if (!accepts || (!score && !multiplier)) return result;
  if (score && multiplier) return jury_fault("wrote both score.txt and score_multiplier.txt");
  const std::string& text = score ? *score : *multiplier;
  const auto number = leading_number(text);
  if (!number || !number->second.empty() || number->first < 0 ||
      (multiplier && number->first > 1)) {
    return jury_fault(fmt::format("wrote \"{}\" as its {}", text,
                                  score ? "score" : "score multiplier, which must be from 0 to 1"));
  }
  if (score) result.points = number->first;
  if (multiplier) result.credit = number->first;
  return result;
}

std::optional<CheckerResult> read_cms(const ActionResult& run, const CreditRule& /*credit*/) {
  // Only the first line counts.
  const std::string printed = read_at(run.output.open(), 0, max_message_bytes);
  const std::string output = short_message(printed.substr(0, printed.find('\n')));
  const auto score = leading_number(output);
  if (run.outcome.code != 0 || !score) return std::nullopt;
  if (score->first < 0 || score->first > 1 || !score->second.empty())
    return jury_fault(fmt::format("printed \"{}\", and not a score from 0 to 1", output));
  std::string message = short_message(read_at(run.errors.open(), 0, 2 * max_message_bytes));
  for (const char* const mark : {"translate:", "ADMIN_MESSAGE: "})
    message = replace_all(std::move(message), mark, "");
  if (message.starts_with("Judge Failure")) return jury_fault("said: " + message);
  if (score->first == 0) return CheckerResult{Verdict::wrong_answer, message};
  return CheckerResult{Verdict::accepted, score->first < 1 ? message : "", score->first};
}

// The text from the first line that starts with one of these; empty if none does.
std::string_view from_line(std::string_view text, std::initializer_list<std::string_view> starts) {
  for (const std::string_view line : lines_of(text)) {
    const auto opens = [&](std::string_view start) { return line.starts_with(start); };
    if (std::any_of(starts.begin(), starts.end(), opens))
      return text.substr(line.data() - text.data());
  }
  return {};
}

// `said` starts with `word`, and then has the points.
CheckerResult testlib_credit(std::string_view said, std::string_view word,
                             const CreditRule& credit) {
  const auto number = leading_number(said.substr(word.size()));
  if (!number || number->first < 0)
    return jury_fault(fmt::format("said \"{}\", which is no score", short_message(said)));
  if (!credit.full_points && number->first > 0 && word == "points ")
    return {.verdict = Verdict::accepted, .message = short_message(said), .points = number->first};
  double full_points = credit.full_points.value_or(0);
  if (credit.takes_percent && number->first > full_points) full_points = 100;
  // Nobody means full marks by "partially correct (1)".
  const bool lacks_scale = number->first == 1 && full_points == 1 && word.starts_with("partially");
  if (number->first > full_points || lacks_scale) {
    return jury_fault(fmt::format(
        R"(said "{}", which is no share of {}; only a project can set another scale, as "full_points")",
        short_message(said), full_points));
  }
  if (number->first == 0) return {Verdict::wrong_answer, short_message(said)};
  return {Verdict::accepted, short_message(said), number->first / full_points};
}

// testlib exits with 0 for "ok", 1, 2, 4 or 8 for a rejection, 3 for "FAIL", 7 for "points", and
// with n (or 50 + n) for "partially correct (n)". So the code and the words must agree. The words
// may come after debugging output, and may go on to quote the submission.
std::optional<CheckerResult> read_testlib(const ActionResult& run, const CreditRule& credit) {
  constexpr std::string_view partially = "partially correct (";
  const Fd errors = run.errors.open();
  std::string text = read_at(errors, 0, std::min(run.errors.size, mebibyte));
  if (run.errors.size > mebibyte)
    text += read_at(errors, std::max(mebibyte, run.errors.size - mebibyte), mebibyte);
  if (!from_line(text, {"See file to check exit message"}).empty()) {
    throw MisconfiguredToolError(
        R"(took the first of its "arguments" for testlib's report file, which hides its verdict; )"
        "remove them, or read them yourself and call registerTestlibCmd(4, argv)");
  }

  const int code = run.outcome.code;
  const bool has_rejecting_code = code == 1 || code == 2 || code == 4 || code == 8;
  const std::string_view rejection =
      from_line(text, {"wrong answer", "wrong output format", "unexpected eof"});
  if (has_rejecting_code && !rejection.empty())
    return CheckerResult{Verdict::wrong_answer, short_message(rejection)};
  if (code == 3 && !from_line(text, {"FAIL "}).empty()) return std::nullopt;
  if (const std::string_view said = from_line(text, {"points "}); code == 7 && !said.empty())
    return testlib_credit(said, "points ", credit);
  if (const std::size_t at = text.find(partially); at != std::string::npos) {
    const long share = std::atol(text.c_str() + at + partially.size()) % 256;
    if (share == code || (share + 50) % 256 == code)
      return testlib_credit(text.substr(at), partially, credit);
  }

  if (code == 0) {
    // Some systems' copies of testlib.h always exit with 0, and give the verdict another way.
    const bool prints_score =
        leading_number(trimmed(read_at(run.output.open(), 0, 100))).has_value();
    if (!from_line(text, {"ok"}).empty() || (rejection.empty() && !prints_score))
      return CheckerResult{Verdict::accepted};
    return jury_fault(prints_score ? R"(printed a score on stdout, so its "protocol" must be "cms")"
                                   : "exited with 0, but said: " + short_message(rejection));
  }
  // Python and Java end an uncaught exception with testlib's code for a wrong answer.
  if (!has_rejecting_code ||
      !from_line(text, {"Traceback (most recent", "Exception in thread"}).empty())
    return std::nullopt;
  return CheckerResult{Verdict::wrong_answer, short_message(text)};
}

}  // namespace

const ProtocolRules& rules_of(Protocol protocol) {
  static const std::map<Protocol, ProtocolRules> table{
      {Protocol::kattis,
       {.paths = {"input", "answer", "feedback/"},
        .reads_output_on_stdin = true,
        .feedback_files = {"feedback/"},
        .read = read_kattis,
        .advice = "It must exit with 42 to accept, or 43 to reject."}},
      {Protocol::cms,
       {.paths = {"input", "answer", "output"},
        .reads_output_on_stdin = false,
        .feedback_files = {},
        .read = read_cms,
        .advice = "It must print a score from 0 to 1, and exit with 0."}},
      {Protocol::testlib,
       {.paths = {"input", "output", "answer"},
        .reads_output_on_stdin = false,
        .feedback_files = {},
        .read = read_testlib,
        .advice = "In testlib's protocol, that is a failure of the problem or of this program."}}};
  return table.at(protocol);
}

}  // namespace judge
