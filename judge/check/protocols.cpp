#include "judge/check/protocols.h"

#include <fmt/format.h>

#include <charconv>
#include <cmath>

#include "judge/base/text.h"

namespace judge {
namespace {

constexpr std::size_t most_message_bytes = 500;

std::string short_message(const Fd& file) {
  return head_of(trimmed(read_at(file, 0, 2 * most_message_bytes)), 8, most_message_bytes);
}

std::optional<std::string> feedback_file(const fs::path& folder, const char* name) {
  if (!fs::is_regular_file(fs::symlink_status(folder / name))) return std::nullopt;
  return short_message(open_for_reading(folder / name));
}

// The finite number with which the text starts, and the rest.
std::optional<std::pair<double, std::string_view>> leading_number(std::string_view text) {
  if (text.starts_with('+')) text.remove_prefix(1);
  double number = 0;
  const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), number);
  if (error != std::errc() || !std::isfinite(number)) return std::nullopt;
  return std::pair(number, text.substr(end - text.data()));
}

Judgement jury_fault(std::string message) { return {Verdict::judge_error, std::move(message)}; }

std::optional<Judgement> kattis_judgement(int exit_code, const fs::path& feedback) {
  if (exit_code != 42 && exit_code != 43) return std::nullopt;
  Judgement judgement{exit_code == 42 ? Verdict::accepted : Verdict::wrong_answer};
  judgement.message = feedback_file(feedback, "judgemessage.txt").value_or("");
  if (judgement.message.empty())
    judgement.message = feedback_file(feedback, "teammessage.txt").value_or("");
  if (judgement.verdict != Verdict::accepted) return judgement;

  const std::optional<std::string> score = feedback_file(feedback, "score.txt");
  const std::optional<std::string> multiplier = feedback_file(feedback, "score_multiplier.txt");
  if (!score && !multiplier) return judgement;
  if (score && multiplier) return jury_fault("wrote both score.txt and score_multiplier.txt");
  const std::string& text = score ? *score : *multiplier;
  const auto number = leading_number(text);
  if (!number || !number->second.empty() || number->first < 0 ||
      (multiplier && number->first > 1)) {
    return jury_fault(fmt::format("wrote \"{}\" as its {}", text,
                                  score ? "score" : "score multiplier, which must be from 0 to 1"));
  }
  if (score) judgement.points = number->first;
  if (multiplier) judgement.credit = number->first;
  return judgement;
}

Judgement testlib_partial_credit(std::string_view points, std::string message, double full_points) {
  const auto number = leading_number(points);
  if (!number || number->first < 0 || number->first > full_points) {
    return jury_fault(fmt::format(
        R"(said "{}", but points must be from 0 to {}; set the checker's "full_points" in config.json)",
        message, full_points));
  }
  if (number->first == 0) return {Verdict::wrong_answer, std::move(message)};
  return {Verdict::accepted, std::move(message), number->first / full_points};
}

std::optional<Judgement> testlib_judgement(int exit_code, const Capture& run, double full_points) {
  enum Code { ok = 0, wrong = 1, presentation = 2, dirt = 4, points = 7, unexpected_eof = 8 };
  // The verdict comes last, after whatever the checker logged.
  const std::string message = run.end_of_errors();
  const std::vector<std::string_view> lines = lines_of(message);
  // quitf(_pc(n)) exits with n, which can be any of the other codes, so the words must decide.
  const std::string partial = fmt::format("partially correct ({})", exit_code);
  for (auto line = lines.rbegin(); line != lines.rend(); ++line) {
    if (line->starts_with(partial))
      return testlib_partial_credit(std::to_string(exit_code), message, full_points);
    if (exit_code == points && line->starts_with("points ")) {
      return testlib_partial_credit(line->substr(line->find(' ') + 1), message, full_points);
    }
  }
  if (exit_code == ok) return Judgement{Verdict::accepted};
  const bool rejects = exit_code == wrong || exit_code == presentation || exit_code == dirt ||
                       exit_code == unexpected_eof;
  return rejects ? std::optional(Judgement{Verdict::wrong_answer, message}) : std::nullopt;
}

}  // namespace

JuryProgram::JuryProgram(Program program, const Tool& tool, const Limits& limits)
    : program_(std::move(program)),
      protocol_(tool.protocol),
      full_points_(tool.full_points),
      limits_(limits) {}

Command JuryProgram::prepare(Runner& runner, const TestFiles& test) const {
  const fs::path& scratch = runner.prepare_scratch();
  save_file(scratch / "input", test.input);
  save_file(scratch / "answer", test.answer);
  const fs::path& inside = runner.scratch_inside();
  std::vector<std::string> arguments{inside / "input", inside / "output", inside / "answer"};
  if (protocol_ == Protocol::kattis) {
    fs::create_directory(scratch / "feedback");
    fs::permissions(scratch / "feedback", fs::perms::all);
    arguments = {inside / "input", inside / "answer", inside / "feedback/"};
  }
  arguments.insert(arguments.end(), test.checker_arguments.begin(), test.checker_arguments.end());
  return program_.command(limits_, arguments);
}

Judgement JuryProgram::read_judgement(const Runner& runner, const Command& command,
                                      const Capture& run) const {
  std::optional<Judgement> judgement;
  if (run.outcome.ending == Ending::exited) {
    judgement = protocol_ == Protocol::kattis
                    ? kattis_judgement(run.outcome.code, runner.scratch() / "feedback")
                    : testlib_judgement(run.outcome.code, run, full_points_);
  }
  if (!judgement) {
    const bool forgot_verdict = protocol_ == Protocol::kattis && run.outcome.exited_with(0);
    return jury_fault(describe_failure(program_, command, run) +
                      (forgot_verdict ? "\nIt must exit with 42 to accept, or 43 to reject." : ""));
  }
  if (judgement->verdict == Verdict::judge_error)
    judgement->message.insert(0, program_.name() + " ");
  if (judgement->verdict == Verdict::wrong_answer && judgement->message.empty()) {
    judgement->message = "rejected by " + program_.name();
  }
  return *judgement;
}

}  // namespace judge
