#include "judge/verify/tool_tests.h"

#include <fmt/format.h>

#include "judge/base/text.h"
#include "judge/run/task/task_runner.h"

namespace judge {
namespace {

// Byte for byte: a CRLF may be what makes the example invalid.
DataFile example_file(const Problem& problem, const fs::path& file) {
  const auto derived = problem.build.derived_files.find(file);
  return derived != problem.build.derived_files.end()
             ? DataFile::holding(derived->second)
             : DataFile::holding(sealed_copy(open_for_reading(file)));
}

// Empty if the checker does as the example says.
std::string fault_of_checker(const ToolTest& example, const Problem& problem,
                             const TaskRunner& runner, Caching caching, Worker& worker) {
  const TestSpec& spec = example.test;
  const TestCase test{.label = {spec.name},
                      .input = example_file(problem, std::get<fs::path>(spec.input)),
                      .answer = example_file(problem, spec.answer.value_or("")),
                      .checker_options = spec.checker_options.value_or(problem.checker_options)};
  const CheckerResult said =
      runner.check(test, example_file(problem, example.output), caching, worker);
  if (said.verdict == (example.is_valid ? Verdict::accepted : Verdict::wrong_answer)) return "";
  if (said.verdict == Verdict::accepted) return "the checker accepts the output of " + spec.name;
  return fmt::format("the checker {} the output of {}: {}",
                     said.verdict == Verdict::judge_error ? "fails on" : "rejects", spec.name,
                     said.message);
}

}  // namespace

Check check_tool_tests(Engine& engine, const Problem& problem, const Suite& suite,
                       const Validators& validators) {
  const TaskRunner runner(engine, suite);
  std::vector<Check::Finding> findings(problem.data.tool_tests.size());
  engine.executor.for_each(findings.size(), [&](std::size_t i, Worker& worker) {
    const ToolTest& example = problem.data.tool_tests[i];
    const TestSpec& spec = example.test;
    if (example.output.empty()) {
      const ValidatorInput input{example_file(problem, std::get<fs::path>(spec.input)),
                                 spec.validator_calls, spec.name};
      // A validator that judge cannot run may be the one that rejects it.
      if (validators.accepts(input, engine.grading, worker))
        findings[i] = {validators.size() < problem.data.validators.size() ? Check::Status::warning
                                                                          : Check::Status::failed,
                       "no validator rejects " + spec.name};
    } else if (suite.task.interactor() != nullptr) {
      findings[i] = {Check::Status::warning,
                     spec.name + " is not used: a conversation has no output to check"};
    } else {
      findings[i] = {Check::Status::failed,
                     fault_of_checker(example, problem, runner, engine.grading, worker)};
    }
  });
  Check check{"examples", count_of(findings.size(), "example") + " of valid and invalid files"};
  for (const Check::Finding& finding : findings) {
    if (!finding.message.empty()) check.findings.push_back(finding);
  }
  return check;
}

}  // namespace judge
