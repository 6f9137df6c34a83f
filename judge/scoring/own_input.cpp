#include "judge/scoring/own_input.h"

#include <numeric>

#include "judge/run/task/calls.h"
#include "judge/run/task/task_runner.h"
#include "judge/scoring/summary.h"

namespace judge {

Suite with_only(const Suite& suite, std::vector<TestCase> tests) {
  Group all{.name = "full", .points = 100, .test_points = 100};
  all.tests.resize(tests.size());
  std::iota(all.tests.begin(), all.tests.end(), 0);
  Suite few = suite;
  few.tests = std::move(tests);
  few.scoring = sum_of({std::move(all)});
  return few;
}

Suite with_own_input(const Suite& suite, const std::string& name, DataFile input) {
  const bool has_interactor = suite.task.interactor() != nullptr;
  TestCase test{.label = {.name = name, .input = name, .is_sample = true},
                .input = std::move(input),
                .answer = DataFile::holding(suite.task.call() != nullptr ? "null" : "")};
  if (!suite.tests.empty()) test.arguments = suite.tests.back().arguments;
  if (!suite.tests.empty() && has_interactor)
    test.checker_options = suite.tests.back().checker_options;
  Suite own = with_only(suite, {std::move(test)});
  own.task.checker.reset();
  if (!has_interactor) own.task.max_passes = 1;
  return own;
}

OwnRun run_own_input(Engine& engine, const Suite& suite, const Submission& submission) {
  const Source& source = submission.source;
  OwnRun own{blank_result(suite, labels_of(suite), source)};
  const TaskRunner runner(engine, suite);
  engine.executor.for_each(1, [&](std::size_t /*item*/, Worker& worker) {
    own.result.sandbox = name_of(worker.level(source.is_trusted));
    if (!submission.refusal.empty())
      return summarize_refusal(own.result, suite, submission.refusal_verdict, submission.refusal);
    const Build built = engine.toolchain.build(source, worker);
    if (!built.program)
      return summarize_refusal(own.result, suite, Verdict::compile_error, built.complaint);
    bool has_output = false;
    const auto keep = [&](const Action& action, const ActionResult& run) {
      if (action.policy != SandboxPolicy::solution || action.is_recorded) return;
      const bool lacks_value = suite.task.call() != nullptr && lack_of_value(run.output);
      has_output = action.kept_files.size() == run.files.size() && !lacks_value;
      if (!lacks_value)
        own.output = (run.files.empty() ? run.output : run.files.begin()->second).text();
      own.errors = built.program->with_own_name(run.errors.text());
    };
    TestResult test = runner.run(
        *built.program, suite.tests.front(),
        {.records_conversation = true, .remeasures_alone = false, .observer = keep}, worker);
    // It was compared with an empty answer.
    if (test.verdict == Verdict::wrong_answer && has_output && suite.task.interactor() == nullptr) {
      test.verdict = Verdict::accepted;
      test.message.clear();
      test.excerpts.reset();
    }
    own.result.tests = {std::move(test)};
    own.result.limits = runner.limits_for(built.program->language());
    summarize(own.result, suite);
  });
  return own;
}

}  // namespace judge
