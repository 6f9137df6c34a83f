#include "judge/run/task/task_runner.h"

#include <fmt/format.h>
#include <spdlog/spdlog.h>

#include <algorithm>
#include <array>

#include "judge/base/error.h"
#include "judge/base/pattern.h"
#include "judge/base/text.h"
#include "judge/run/sandbox/inherited_limits.h"
#include "judge/run/task/calls.h"
#include "judge/run/task/conversation.h"
#include "judge/run/task/excerpts.h"
#include "judge/run/task/prompts.h"
#include "judge/run/task/unit_tests.h"
#include "judge/run/task/values.h"
#include "judge/run/toolchain/sanitized.h"

namespace judge {

namespace {

TestResult result_from(CheckerResult said, const TestCase& test, const DataFile& output,
                       const std::function<std::string()>& errors, const RunOptions& options) {
  TestResult result{.verdict = said.verdict,
                    .credit = said.credit,
                    .points = said.points,
                    .worst_error = said.worst_error,
                    .improvement = said.improvement,
                    .message = std::move(said.message)};
  if (said.improvement > 0 && options.keeps_better_output)
    result.better_output = std::make_shared<const DataFile>(output);
  if (said.whole_message && options.keeps_whole_message)
    result.whole_message = std::make_shared<const DataFile>(*said.whole_message);
  if (is_failure(result.verdict) && options.wants_excerpts) {
    const MarkedExcerpt expected = excerpt_of(test.answer.open(), said.in_answer);
    const MarkedExcerpt actual = excerpt_of(output.open(), said.in_output);
    FailureExcerpts excerpts{.input = excerpt_of(test.input.open()).text,
                             .expected = expected.text,
                             .actual = actual.text,
                             .error_output = errors(),
                             .expected_mark = expected.mark,
                             .actual_mark = actual.mark};
    excerpts.arguments = shell_line(test.arguments);
    if (test.label.is_sample) {
      // Far more than the answer holds is a runaway loop, which nobody reads to its end.
      const auto most = std::min<std::size_t>(max_shown_bytes, 4 * (test.answer.size + kibibyte));
      std::string whole = head_of(read_at(output.open(), 0, 2 * max_shown_bytes), most, most);
      if (whole != excerpts.actual) excerpts.whole_output = std::move(whole);
    }
    result.excerpts = std::make_shared<const FailureExcerpts>(std::move(excerpts));
  }
  return result;
}

// A cold start might have passed the limit.
bool memory_is_in_doubt(const Outcome& outcome, const Command& command) {
  return command.warm.zygote_arguments > 0 && outcome.termination != Termination::memory_limit &&
         outcome.memory_kib * kibibyte + WarmStart::max_uncounted_bytes >
             command.limits.memory_bytes;
}

CheckerResult too_many_passes(int max_passes) {
  return {
      Verdict::judge_error,
      fmt::format(
          "the checker wrote nextpass.in after pass {}, which is this problem's last; raise "
          R"("passes" in a project, or "validation_passes" in a package of the type multi-pass)",
          max_passes)};
}

}  // namespace

TaskRunner::TaskRunner(Engine& engine, const Suite& suite)
    : actions_(engine.actions),
      problem_(suite.problem),
      task_(suite.task),
      limits_(suite.limits),
      has_allowances_(suite.has_allowances) {
  if (suite.task.checker) checker_.emplace(engine, *suite.task.checker, suite.tool_limits);
  if (const Tool* const interactor = suite.task.interactor())
    interactor_.emplace(engine, *interactor, suite.tool_limits);
}

Limits TaskRunner::limits_for(const Language& language) const {
  return has_allowances_ ? language.allow(limits_) : limits_;
}

Action TaskRunner::timed_action(const Program& program, const TestCase& test,
                                double headroom) const {
  // Where a runtime gets no memory on top, its heap must leave it some.
  const Limits allowed = limits_for(program.language());
  Limits heap = limits_;
  heap.memory_mib =
      std::max(allowed.memory_mib - program.language().extra_memory_mib, limits_.memory_mib / 2);
  Action solution{
      .program = program, .command = program.command(heap, test.arguments), .is_timed = true};
  solution.command.limits.memory_bytes = allowed.memory_mib * mebibyte;
  solution.command.limits.may_write_files = task_.may_write_files;
  solution.command.limits.cpu_s = allowed.time_s * headroom;
  solution.command.limits.idle_s = solution.command.limits.cpu_s + 1;
  solution.command.limits.processes = task_.max_processes;
  // Under an interpreter, a crash may have a cause elsewhere, such as a module that is not
  // installed.
  solution.may_reuse = [is_native = program.language().run.front() ==
                                    "{program}"](const ActionResult& run) {
    const Outcome& outcome = run.outcome;
    const bool has_crashed = outcome.termination == Termination::signalled ||
                             (outcome.termination == Termination::exited && outcome.code != 0);
    return !has_crashed || (is_native && !outcome.exited_with(127));
  };

  return solution;
}

TestResult TaskRunner::run_once(const Program& program, const TestCase& test,
                                const RunOptions& options, Worker& worker) const {
  Action solution = timed_action(program, test, options.headroom);
  // The limits hold for each pass, so a test's figures are those of its dearest one.
  Outcome peak;
  bool is_reused = false;
  std::optional<TestCase> later;  // The test as this pass and its checker see it, if that differs.
  if (program.is_in_working_folder() && !task_.uses_builtin_checker())
    later.emplace(test).submitted = program.working_files();
  for (int pass = 1;; ++pass, ++solution.pass) {
    const TestCase& current = later ? *later : test;
    Execution execution = execute(solution, current, options, worker);
    const bool was_in_doubt = memory_is_in_doubt(execution.run.outcome, solution.command);
    if (was_in_doubt) solution.command.warm = {};
    if (was_in_doubt || execution.run.outcome.may_have_been_killed())
      execution = execute(solution, current, options, worker);
    if (options.stop.stop_requested()) return {};
    const ActionResult& run = execution.run;
    peak = {.cpu_ms = std::max(peak.cpu_ms, run.outcome.cpu_ms),
            .wall_ms = std::max(peak.wall_ms, run.outcome.wall_ms),
            .memory_kib = std::max(peak.memory_kib, run.outcome.memory_kib)};
    is_reused |= run.is_reused;

    CheckerResult said = verdict_on(solution, execution, current, options, worker);
    if (said.next_input && pass < task_.max_passes) {
      if (!later) later = test;
      later->input = *said.next_input;
      later->feedback = std::move(said.feedback);
      continue;
    }
    if (said.next_input) said = too_many_passes(pass);
    if (task_.max_passes > 1 && is_failure(said.verdict))
      said.message = fmt::format("in pass {}: {}", pass, said.message);
    // The answer is the first pass's, so it is not what a later one should have printed.
    if (later && pass > 1) later->answer = DataFile::holding("");
    TestResult result = result_from(
        std::move(said), current, run.output, [&] { return errors_excerpt(program, run); },
        options);
    // A unit test's input and output are its runner's business.
    if (result.excerpts && task_.unit_tests() != nullptr) {
      result.excerpts = std::make_shared<const FailureExcerpts>(
          FailureExcerpts{"", "", "", result.excerpts->error_output});
    }
    if (result.excerpts && options.records_conversation && interactor_ &&
        task_.communication() == nullptr) {
      result.excerpts = std::make_shared<const FailureExcerpts>(
          with_conversation(result, solution, execution, current, options, worker));
    }
    result.is_reused = is_reused;
    result.cpu_ms = peak.cpu_ms;
    result.wall_ms = peak.wall_ms;
    result.memory_kib = peak.memory_kib;
    result.is_machine_fault = result.verdict == Verdict::judge_error &&
                              inherited_limit_behind(run.outcome, solution.command.limits);
    return result;
  }
}

// Listening would slow every message of every run, so only a test that has failed is recorded.
FailureExcerpts TaskRunner::with_conversation(const TestResult& failure, Action solution,
                                              const Execution& first, const TestCase& test,
                                              const RunOptions& options, Worker& worker) const {
  spdlog::debug("running {} on {} again, to record the conversation",
                printable(solution.program.name()), printable(test.label.name));
  solution.is_recorded = true;
  // Both sides look idle while we pass a message on. But a deadlock need not be sat out again.
  ResourceLimits& limits = solution.command.limits;
  const Outcome& outcome = first.run.outcome;
  const double wall_s = outcome.wall_ms / 1000;
  limits.idle_s = outcome.termination == Termination::idle_limit
                      ? std::min(limits.idle_s, 0.25 + 3 * outcome.cpu_ms / 1000)
                      : limits.idle_s + wall_s;
  const Execution second = execute(solution, test, options, worker);
  FailureExcerpts excerpts = *failure.excerpts;
  if (options.stop.stop_requested()) return excerpts;
  const Verdict verdict = verdict_on(solution, second, test, options, worker).verdict;
  excerpts.conversation = second.conversation;
  excerpts.ending =
      verdict == failure.verdict
          ? describe_ending(second.conversation, second.run.outcome.termination,
                            second.interactor_ended_first)
          : fmt::format("this conversation is from a second run, which got {} instead",
                        code_of(verdict));
  return excerpts;
}

TestResult TaskRunner::judge_output(const TestCase& test, const std::string* output,
                                    const RunOptions& options, Worker& worker) const {
  // Nobody need hand in a sample's output, and it then counts neither way.
  if (output == nullptr && test.label.is_sample) return {};
  if (output != nullptr && std::ssize(*output) > limits_.output_mib * mebibyte)
    return {.verdict = Verdict::output_limit,
            .message = fmt::format("the output is larger than {} MiB", limits_.output_mib)};
  const DataFile file = DataFile::holding(output != nullptr ? *output : "");
  CheckerResult said =
      output != nullptr ? check(test, file, options.caching, worker)
                        : CheckerResult{Verdict::wrong_answer, "there is no output for this test"};
  return result_from(
      said.next_input ? too_many_passes(1) : std::move(said), test, file, [] { return ""; },
      options);
}

TestResult TaskRunner::run(const Program& program, const TestCase& test, const RunOptions& options,
                           Worker& worker) const {
  TestResult result = run_once(program, test, options, worker);
  RunOptions afresh = options;
  afresh.caching = std::min(options.caching, Caching::record);
  if (result.is_reused &&
      (result.verdict == Verdict::judge_error || is_close(program, result.cpu_ms))) {
    spdlog::debug("running {} on {} after all: a judge error or a close time is never reused",
                  printable(program.name()), printable(test.label.name));
    result = run_once(program, test, afresh, worker);
  }
  const bool time_decides =
      result.verdict == Verdict::accepted || result.verdict == Verdict::time_limit;
  if (!time_decides || !is_close(program, result.cpu_ms)) return result;
  const auto remeasure = [&] {
    // Disturbance only ever adds time, so the lesser of the two is the truer.
    TestResult second = run_once(program, test, afresh, worker);
    if (second.cpu_ms <= result.cpu_ms) result = std::move(second);
  };
  // So only a time that is over the limit is worth stopping all other work for.
  const bool needs_quiet = options.remeasures_alone && result.verdict == Verdict::time_limit;
  needs_quiet ? worker.run_alone(remeasure) : remeasure();
  result.is_close = true;
  return result;
}

ActionResult TaskRunner::answer(const Program& reference, const TestCase& test,
                                const Limits& limits, Caching caching, Worker& worker) const {
  Action solution{.program = reference, .command = reference.command(limits, test.arguments)};
  solution.command.limits.processes = task_.max_processes;
  solution.may_reuse = [code = test.exit_code](const ActionResult& run) {
    return run.outcome.exited_with(code);
  };
  // An interactor must not see an answer that is only being made.
  TestCase question = test;
  if (interactor_) question.answer = DataFile::holding("");
  const Execution execution = execute(solution, question, {.caching = caching}, worker);
  if (!execution.is_settled && !execution.run.outcome.exited_with(test.exit_code))
    throw ToolError("the reference " + describe_failure(solution, execution.run));
  if (const auto& said = execution.interactor_said; said && said->verdict != Verdict::accepted) {
    throw ToolError("the interactor does not accept the reference: " + said->message);
  }
  if (const auto& lack = execution.lack_of_output)
    throw ToolError(lack->verdict == Verdict::judge_error
                        ? lack->message
                        : fmt::format("the reference {}: {}", reference.name(), lack->message));
  return execution.run;
}

CheckerResult TaskRunner::check(const TestCase& test, const DataFile& output, Caching caching,
                                Worker& worker, const RunObserver& observer) const {
  if (!checker_) {
    if (task_.call() != nullptr)
      return compare_values(test.answer.text(), output.text(), test.checker_options.comparison);
    if (task_.unit_tests() != nullptr) return read_runners_report(test, output);
    if (output.hash == test.answer.hash) return {Verdict::accepted};
    if (task_.prompt)
      return compare_after_prompts(test.answer, output, *task_.prompt,
                                   test.checker_options.comparison);
    return compare_files(test.answer.open(), output.open(), test.checker_options.comparison);
  }
  Action action = checker_->action(test, &output);
  // After a manager, the problem's arguments are that one's.
  std::vector<std::string>& words = action.command.arguments;
  if (task_.communication() != nullptr)
    words.resize(words.size() - test.checker_options.arguments.size());
  return checker_->read(
      action,
      run_together({&action, 1}, {.caching = caching, .observer = observer}, worker).front());
}

std::vector<ActionResult> TaskRunner::run_together(
    std::span<const Action> actions, const RunOptions& options, Worker& worker,
    const std::function<bool(const Outcome&)>& settles) const {
  std::vector<ActionResult> runs =
      actions_.run(actions, options.caching, worker, options.stop, settles);
  for (std::size_t i = 0; options.observer && i < runs.size(); ++i)
    options.observer(actions[i], runs[i]);
  return runs;
}

TaskRunner::Execution TaskRunner::execute(Action solution, const TestCase& test,
                                          const RunOptions& options, Worker& worker) const {
  solution.policy = SandboxPolicy::solution;
  solution.series = options.series;
  solution.problem = problem_;
  solution.subject = test.label.name;
  solution.files = test.files;
  solution.files.insert(solution.program.working_files().begin(),
                        solution.program.working_files().end());
  if (task_.communication() != nullptr)
    return execute_with_manager(solution, test, options, worker);
  if (!interactor_) {
    const Standard names = task_.standard() != nullptr ? *task_.standard() : Standard{};
    (names.input_file.empty() ? solution.input : solution.files[names.input_file]) = test.input;
    if (task_.unit_tests() != nullptr) solution.input = runners_input(*task_.unit_tests(), test);
    if (!names.output_file.empty()) solution.kept_files = {names.output_file};
    solution.likely_output = test.answer;
    if (task_.call() != nullptr) return execute_call(std::move(solution), options, worker);
    Execution execution{std::move(run_together({&solution, 1}, options, worker).front())};
    if (names.output_file.empty()) return execution;
    ActionResult& run = execution.run;
    if (run.files.empty())
      execution.lack_of_output = {Verdict::wrong_answer, "it wrote no " + names.output_file};
    run.output = run.files.empty() ? DataFile::holding("") : run.files.begin()->second;
    if (run.output.size > solution.command.limits.output_bytes)
      run.outcome.termination = Termination::output_limit;
    return execution;
  }

  std::array pair{std::move(solution), interactor_->action(test, nullptr)};
  // When each waits for the other, the solution is the one to be stopped.
  pair[1].command.limits.idle_s += pair[0].command.limits.idle_s;
  const auto settles = [&](const Outcome& outcome) {
    return !interactor_->may_have_accepted(outcome);
  };
  std::vector<ActionResult> runs = run_together(pair, options, worker, settles);

  const CheckerResult said = interactor_->read(pair[1], runs[1]);
  const DataFile conversation = std::exchange(runs[0].output, JuryProgram::log_of(runs[1]));
  const bool is_settled = said.verdict == Verdict::judge_error ||
                          runs[0].outcome.termination == Termination::cancelled ||
                          (said.verdict == Verdict::wrong_answer && runs[1].ended_first);
  return {.run = std::move(runs[0]),
          .interactor_said = said,
          .is_settled = is_settled,
          .interactor_ended_first = runs[1].ended_first,
          .conversation = conversation.size > 0 ? read_all(conversation.open()) : ""};
}

TaskRunner::Execution TaskRunner::execute_call(Action solution, const RunOptions& options,
                                               Worker& worker) const {
  const auto run = [&] {
    Execution execution{std::move(run_together({&solution, 1}, options, worker).front())};
    execution.lack_of_output = lack_of_value(execution.run.output);
    if (execution.lack_of_output) execution.run.output = DataFile::holding("");
    return execution;
  };
  const auto blames_test = [](const Execution& execution) {
    return execution.lack_of_output && execution.lack_of_output->verdict == Verdict::judge_error;
  };
  solution.command = calling(*task_.call(), solution.program, std::move(solution.command));
  Execution execution = run();
  if (!blames_test(execution)) return execution;
  // The solution may have caused that complaint, or written it.
  std::ranges::replace(solution.command.arguments, solution.program.main_path(),
                       std::string("/dev/null"));
  if (!blames_test(run())) {
    execution.lack_of_output->verdict = Verdict::wrong_answer;
  } else if (const auto fault = fault_of(solution, execution.run, 0)) {
    execution.lack_of_output->message += ": " + fault->message;
  }
  return execution;
}

// The copies' times add up, and the failure of any comes before what the manager says.
TaskRunner::Execution TaskRunner::execute_with_manager(const Action& solution, const TestCase& test,
                                                       const RunOptions& options,
                                                       Worker& worker) const {
  const Communication<Tool>& setup = *task_.communication();
  std::vector<Action> all;
  for (int i = 0; i < setup.copies; ++i) {
    std::vector<std::string>& words = all.emplace_back(solution).command.arguments;
    if (setup.uses_fifos) words.insert(words.end(), {"{from_manager}", "{to_manager}"});
    if (setup.numbers_copies) words.push_back(std::to_string(i));
  }
  all.push_back(interactor_.value().action(
      test, setup.copies, setup.uses_fifos ? Connection::fifos : Connection::pipes));
  all.back().command.limits.idle_s += solution.command.limits.idle_s;
  if (checker_)
    all.back().may_reuse = [](const ActionResult& run) { return run.outcome.exited_with(0); };
  std::vector<ActionResult> runs = run_together(all, options, worker);
  const ActionResult manager = std::move(runs.back());
  runs.pop_back();
  CheckerResult said{Verdict::accepted};
  if (!checker_) {
    said = interactor_.value().read(all.back(), manager);
  } else if (!manager.outcome.exited_with(0)) {
    said = {Verdict::judge_error, describe_failure(all.back(), manager)};
  }

  // One that passed a limit may be why another crashed or waited, but hardly the other way round.
  const auto blame = [](const ActionResult& run) {
    const Termination end = run.outcome.termination;
    if (end == Termination::exited || end == Termination::signalled)
      return run.outcome.exited_with(0) ? 0 : 1;
    return end == Termination::idle_limit ? 2 : 3;
  };
  ActionResult merged = *std::max_element(
      runs.begin(), runs.end(),
      [&](const ActionResult& a, const ActionResult& b) { return blame(a) < blame(b); });
  merged.output = checker_ ? manager.output : DataFile::holding("");
  merged.outcome.cpu_ms = 0;
  for (const ActionResult& run : runs) {
    merged.outcome.cpu_ms += run.outcome.cpu_ms;
    merged.outcome.memory_kib = std::max(merged.outcome.memory_kib, run.outcome.memory_kib);
  }
  return {std::move(merged), said, said.verdict == Verdict::judge_error};
}

CheckerResult TaskRunner::verdict_on(const Action& solution, const Execution& execution,
                                     const TestCase& test, const RunOptions& options,
                                     Worker& worker) const {
  std::optional<CheckerResult> said = execution.is_settled
                                          ? execution.interactor_said
                                          : fault_of(solution, execution.run, test.exit_code);
  if (const auto& lack = execution.lack_of_output;
      lack && (!said || lack->verdict == Verdict::judge_error))
    said = lack;
  if (!said) {
    said = execution.interactor_said;
    if (!said || (checker_ && said->verdict == Verdict::accepted)) {
      const double credit = said ? said->credit : 1;
      said = check(test, execution.run.output, options.caching, worker, options.observer);
      said->credit *= credit;
    }
  }
  if (is_failure(said->verdict) && said->verdict != Verdict::judge_error &&
      !execution.run.is_reused) {
    if (auto cause = inherited_limit_behind(execution.run.outcome, solution.command.limits))
      return {Verdict::judge_error, std::move(*cause)};
  }
  if (said->verdict == Verdict::runtime_error && !task_.may_write_files &&
      find_match("(?i) permission[ ]denied | read-only[ ]file[ ]system",
                 printable_lines(errors_excerpt(solution.program, execution.run))))
    said->message += "; this problem does not allow writing files";
  if (const Standard* const files = task_.standard();
      said->verdict == Verdict::runtime_error && files != nullptr && !files->input_file.empty())
    said->message += "; this problem's input is the file " + files->input_file;
  if (is_failure(said->verdict) && execution.run.outcome.was_refused_a_process) {
    said->message +=
        task_.max_processes == 1
            ? "; it tried to start a process (fork), which this problem does not allow"
            : fmt::format("; it tried to start more than the {} processes that this problem allows",
                          task_.max_processes);
  }
  return std::move(*said);
}

std::optional<CheckerResult> TaskRunner::fault_of(const Action& solution, const ActionResult& run,
                                                  int exit_code) const {
  const Outcome& outcome = run.outcome;
  const Language& language = solution.program.language();
  const double limit_s = limits_for(language).time_s;
  const auto fault = [&](Verdict verdict) {
    return CheckerResult{verdict, describe(outcome, solution.command.limits)};
  };

  using enum Termination;
  if (outcome.termination == memory_limit) return fault(Verdict::memory_limit);
  if (outcome.termination == output_limit || outcome.termination == scratch_limit)
    return fault(Verdict::output_limit);
  if (!has_allowances_ && run.output.size + run.errors.size > solution.command.limits.output_bytes)
    return CheckerResult{
        Verdict::output_limit,
        fmt::format("wrote more than {} MiB to stdout and stderr together", limits_.output_mib)};
  if (outcome.termination == task_limit) return fault(Verdict::runtime_error);
  if (outcome.cpu_ms > limit_s * 1000 || outcome.termination == cpu_limit) {
    const char* const verb = outcome.termination == cpu_limit ? "was stopped after" : "used";
    return CheckerResult{Verdict::time_limit,
                         fmt::format("{} {:.2f} s of CPU time; the limit is {:g} s", verb,
                                     outcome.cpu_ms / 1000, limit_s)};
  }
  if (outcome.termination == idle_limit) return fault(Verdict::time_limit);
  if (solution.program.is_sanitized() && outcome.exited_with(sanitizer_exit_code)) {
    constexpr std::int64_t report_bytes = 8 * kibibyte;
    const std::string fault_found = memory_fault_in(
        read_at(run.errors.open(), std::max<std::int64_t>(0, run.errors.size - report_bytes),
                report_bytes));
    if (!fault_found.empty())
      return CheckerResult{Verdict::runtime_error, solution.program.with_own_name(fault_found)};
  }
  if (outcome.exited_with(exit_code)) return std::nullopt;
  if (outcome.termination == exited && exit_code != 0) {
    return CheckerResult{
        outcome.code == 0 ? Verdict::wrong_answer : Verdict::runtime_error,
        fmt::format("exited with code {}, and not with {}", outcome.code, exit_code)};
  }

  const std::string errors = errors_excerpt(solution.program, run);
  const auto is_reported = [&](const std::string& sign) {
    return errors.find(sign) != std::string::npos;
  };
  if (std::none_of(language.out_of_memory.begin(), language.out_of_memory.end(), is_reported))
    return fault(Verdict::runtime_error);
  return CheckerResult{Verdict::memory_limit,
                       fmt::format("ran out of memory; the limit is {} MiB", limits_.memory_mib)};
}

bool TaskRunner::is_close(const Program& program, double cpu_ms) const {
  const double share = cpu_ms / 1000 / limits_for(program.language()).time_s;
  return close_below <= share && share < close_above;
}

}  // namespace judge
