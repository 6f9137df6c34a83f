#include "judge/run/task/checker.h"

#include <fmt/format.h>

#include "checkers/builtin/compare.h"
#include "judge/run/sandbox/inherited_limits.h"
#include "judge/run/task/protocols.h"

namespace judge {

JuryProgram::JuryProgram(Engine& engine, const Tool& tool, const Limits& limits)
    : program_(engine.build_tool(tool.source)),
      protocol_(tool.protocol),
      credit_(tool.credit),
      limits_(limits) {}

Action JuryProgram::action(const TestCase& test, const DataFile* output) const {
  const ProtocolRules& rules = rules_of(protocol_);
  std::vector<std::string> arguments;
  std::map<std::string, DataFile> files = test.feedback;
  files.insert({{"input", test.input}, {"answer", test.answer}});
  for (const auto& [name, file] : test.submitted) {
    // A submission must not bring its own answer or score.
    const std::string top = *fs::path(name).begin();
    if (std::ranges::count(rules.paths, top) + std::ranges::count(rules.paths, top + "/") == 0)
      files[name] = file;
  }
  for (const std::string& path : rules.paths) {
    arguments.push_back(std::string(scratch_prefix) + path);
    if (path.ends_with('/')) files[path] = {};
  }
  arguments.insert(arguments.end(), test.checker_options.arguments.begin(),
                   test.checker_options.arguments.end());
  Action action{.program = program_,
                .command = program_.command(limits_, arguments),
                .files = std::move(files),
                .kept_files = rules.feedback_files,
                .subject = test.label.name};
  if (output != nullptr)
    (rules.reads_output_on_stdin ? action.input : action.files["output"]) = *output;
  if (output == nullptr && !rules.reads_output_on_stdin) action.kept_files.emplace_back("output");
  action.may_reuse = [this](const ActionResult& run) { return gave_verdict(run); };
  return action;
}

Action JuryProgram::action(const TestCase& test, int copies, Connection connection) const {
  std::vector<std::string> fifos;
  for (int i = 0; i < copies; ++i)
    fifos.insert(fifos.end(),
                 {fmt::format("{{from_copy_{}}}", i), fmt::format("{{to_copy_{}}}", i)});
  fifos.insert(fifos.end(), test.checker_options.arguments.begin(),
               test.checker_options.arguments.end());
  return {.program = program_,
          .command = program_.command(limits_, fifos),
          .input = test.input,
          .files = {{"input.txt", test.input}},
          .connection = connection,
          .subject = test.label.name,
          .may_reuse = [this](const ActionResult& run) { return gave_verdict(run); }};
}

bool JuryProgram::gave_verdict(const ActionResult& run) const {
  if (run.outcome.termination != Termination::exited) return false;
  return rules_of(protocol_).read(run, credit_).value_or(CheckerResult{}).verdict !=
         Verdict::judge_error;
}

CheckerResult JuryProgram::read(const Action& action, const ActionResult& run) const {
  const ProtocolRules& rules = rules_of(protocol_);
  if (run.outcome.termination != Termination::exited)
    return {Verdict::judge_error, describe_failure(action, run)};
  std::optional<CheckerResult> result;
  try {
    result = rules.read(run, credit_);
  } catch (const MisconfiguredToolError& error) {
    throw MisconfiguredToolError(program_.name() + " " + error.what());
  }
  if (!result) return {Verdict::judge_error, describe_failure(action, run) + "\n" + rules.advice};
  // A runtime that cannot start exits with 1 too, but does not use testlib's words.
  if (run.outcome.code == 1 && !result->message.starts_with("wrong") &&
      result->verdict == Verdict::wrong_answer) {
    if (const auto cause = inherited_limit_behind(run.outcome, action.command.limits))
      return {Verdict::judge_error, program_.name() + ": " + *cause};
  }
  if (credit_.kind == Credit::none && (result->points || result->credit < 1))
    result = {Verdict::judge_error, R"(gave partial credit, but its "credit" is "none")"};
  if (result->verdict == Verdict::judge_error) result->message.insert(0, program_.name() + " ");
  if (result->verdict == Verdict::wrong_answer && result->message.empty())
    result->message = "rejected by " + program_.name();
  return *result;
}

DataFile JuryProgram::log_of(const ActionResult& run) {
  return run.files.contains("output") ? run.files.at("output") : DataFile::holding("");
}

bool JuryProgram::may_have_accepted(const Outcome& outcome) const {
  // With testlib's partial credit, any exit code may.
  return protocol_ == Protocol::testlib ? outcome.termination == Termination::exited
                                        : outcome.exited_with(success_code(protocol_));
}

CheckerResult compare_files(const Fd& answer, const Fd& output, const CompareOptions& options) {
  Comparison comparison = compare(answer.get(), output.get(), options);
  return {.verdict = comparison.accepted ? Verdict::accepted : Verdict::wrong_answer,
          .message = std::move(comparison.message),
          .worst_error = comparison.worst_error,
          .in_answer = {comparison.answer_line, comparison.answer_offset},
          .in_output = {comparison.output_line, comparison.output_offset}};
}

}  // namespace judge
