#include "judge/verify/solution_runs.h"

#include <algorithm>

#include "judge/base/parallel.h"
#include "judge/run/toolchain/languages.h"
#include "judge/scoring/grading.h"
#include "judge/scoring/outputs.h"
#include "judge/scoring/summary.h"

namespace judge {
namespace {

// With a second one, it is known that no single test is all that catches the solution.
constexpr int enough_timeouts = 2;

bool allows_timeouts(const Expectation& expectation) {
  return expectation.permitted.empty() || expectation.permitted.contains(Verdict::time_limit);
}

bool awaits_message(const Solution& solution) {
  return std::ranges::any_of(solution.expectations,
                             [](const Expectation& one) { return !one.message.empty(); });
}

bool may_be_spared(const Solution& solution) {
  return !awaits_message(solution) &&
         std::ranges::all_of(solution.expectations, [](const Expectation& expectation) {
           return expectation.tests || allows_timeouts(expectation);
         });
}

// A project's groups get their tests only when those have been made.
Solution with_tests_of_groups(Solution solution, const Suite& suite) {
  for (const Group* group : shown_groups(suite.scoring)) {
    for (Expectation& expectation : solution.expectations) {
      if (expectation.tests || group->name.empty() || expectation.group != group->name) continue;
      std::set<std::string>& names = expectation.tests.emplace();
      for (const std::size_t test : group->tests) names.insert(suite.tests[test].label.name);
    }
  }
  return solution;
}

// Empty if this machine can run it.
std::string obstacle_to(const Solution& solution, const Problem& problem, Toolchain& toolchain) {
  if (OutputNames(problem).holds_outputs(solution.program.path)) return "";
  const std::optional<std::string> language =
      language_of(solution.program, toolchain.submission_languages());
  if (!language) return "its language is not configured";
  return toolchain.is_installed(*language) ? "" : *language + " is not installed";
}

// Grades one solution, and then makes the further runs that `verify` needs of it.
class SolutionRunner {
 public:
  SolutionRunner(Engine& engine, const Problem& problem, const Suite& suite,
                 const GradingRun& grading, SolutionRun& run, const std::string& series)
      : engine_(engine),
        problem_(problem),
        suite_(suite),
        grading_(grading),
        solution_(run.solution),
        result_(run.result) {
    options_.headroom = headroom_for(solution_, problem.limits.margins);
    options_.series = series;
    options_.keeps_whole_message = awaits_message(solution_);
    if (!series.empty()) options_.caching = Caching::reuse;
  }

  void run(bool all_tests) {
    const Submission submission =
        submission_of(solution_.program, problem_, engine_.toolchain.submission_languages());
    const bool is_outputs = submission.source.language == outputs_language;
    result_ = grading_.grade(submission,
                             {.all_tests = all_tests || is_outputs || !may_be_spared(solution_),
                              .headroom = options_.headroom,
                              .series = options_.series,
                              .keeps_whole_messages = options_.keeps_whole_message,
                              .recorded_failures = 0});
    if (is_outputs || result_.verdict == Verdict::compile_error ||
        result_.verdict == Verdict::judge_error)
      return;
    const Program program = engine_.build_tool(submission.source);
    run_skipped_tests(program);
    retime_slow_tests(program);
  }

 private:
  bool is_clear_timeout(const TestResult& test) const {
    const double share = test.cpu_ms / 1000 / result_.limits.time_s;
    return test.verdict == Verdict::time_limit &&
           (share < close_below || share >= 0.99 * options_.headroom);
  }

  // Whether an expectation about some of the tests may depend on this one.
  bool is_awaited(std::size_t test) const {
    return std::ranges::any_of(solution_.expectations, [&](const Expectation& expectation) {
      if (!expectation.tests || !expectation.tests->contains(suite_.tests[test].label.name))
        return false;
      return !allows_timeouts(expectation) ||
             (!expectation.required.empty() && unmet(expectation, result_));
    });
  }

  // Whether it may show that a group which only just times out is well beyond the solution.
  bool may_show_margin(std::size_t test) const {
    if (!is_partial(solution_)) return false;
    const std::vector<const Group*> groups = shown_groups(suite_.scoring);
    const auto is_slow = [&](std::size_t i) {
      return result_.tests[i].verdict == Verdict::time_limit;
    };
    const auto is_clear = [&](std::size_t i) { return is_clear_timeout(result_.tests[i]); };
    return std::ranges::any_of(groups, [&](const Group* group) {
      return std::ranges::binary_search(group->tests, test) &&
             std::ranges::any_of(group->tests, is_slow) &&
             std::ranges::none_of(group->tests, is_clear);
    });
  }

  // They cannot change the score, but may show a verdict that is forbidden or required.
  void run_skipped_tests(const Program& program) {
    std::multimap<std::int64_t, std::size_t> skipped_by_size;
    for (std::size_t i = 0; i < result_.tests.size(); ++i) {
      if (result_.tests[i].verdict == Verdict::skipped)
        skipped_by_size.emplace(suite_.tests[i].input.size, i);
    }
    auto timeouts = std::ranges::count_if(
        result_.tests, [&](const TestResult& test) { return is_clear_timeout(test); });
    const auto run_next = [&](Worker& worker) {
      const std::size_t index = skipped_by_size.extract(skipped_by_size.begin()).mapped();
      TestResult& test = result_.tests[index];
      if (is_awaited(index)) {
        test = grading_.runner().run(program, suite_.tests[index], options_, worker);
      } else if (timeouts < enough_timeouts || may_show_margin(index)) {
        test = grading_.runner().run_once(program, suite_.tests[index], options_, worker);
        // Both verdicts that a close time may get are allowed, so it is not worth settling.
        const bool time_decides =
            test.verdict == Verdict::accepted || test.verdict == Verdict::time_limit;
        if (time_decides && grading_.runner().is_close(program, test.cpu_ms)) test = {};
      }
      if (test.verdict == Verdict::judge_error) summarize(result_, suite_);
      timeouts += is_clear_timeout(test) ? 1 : 0;
      return !skipped_by_size.empty();
    };
    if (!skipped_by_size.empty()) engine_.executor.run_job({run_next});
  }

  // Those that the solution should pass with room to spare.
  std::set<std::size_t> timed_tests() const {
    std::set<std::size_t> tests;
    if (solution_.time_role == TimeRole::fast_enough) {
      for (std::size_t i = 0; i < result_.tests.size(); ++i) tests.insert(i);
    } else if (is_partial(solution_)) {
      for (std::size_t i = 0; const Group* group : shown_groups(suite_.scoring)) {
        if (result_.groups.at(i++).verdict == Verdict::accepted)
          tests.insert(group->tests.begin(), group->tests.end());
      }
    }
    return tests;
  }

  // A busy machine must not make a solution look short of room.
  void retime_slow_tests(const Program& program) {
    const int max_tries = is_partial(solution_) ? 1 : 3;
    const double max_ms = 1000 * result_.limits.time_s / problem_.limits.margins.above_accepted;
    for (const std::size_t i : timed_tests()) {
      TestResult& test = result_.tests[i];
      if (test.verdict != Verdict::accepted) continue;
      for (int tries = 0; tries < max_tries && test.cpu_ms > max_ms; ++tries) {
        engine_.executor.run_job({[&](Worker& worker) {
          worker.run_alone([&] {
            const TestResult again = grading_.runner().run_once(
                program, suite_.tests[i], {.caching = Caching::record}, worker);
            test.cpu_ms = std::min(test.cpu_ms, again.cpu_ms);
          });
          return false;
        }});
        test.is_reused = false;
      }
      if (test.cpu_ms > max_ms) return;
    }
  }

  Engine& engine_;
  const Problem& problem_;
  const Suite& suite_;
  const GradingRun& grading_;
  const Solution& solution_;
  Result& result_;
  RunOptions options_{.caching = engine_.grading, .wants_excerpts = false};
};

}  // namespace

bool is_partial(const Solution& solution) {
  return solution.time_role != TimeRole::fast_enough &&
         std::ranges::any_of(solution.expectations, [](const Expectation& expectation) {
           return expectation.partial_score || expectation.score || expectation.tests;
         });
}

double headroom_for(const Solution& solution, const TimeMargins& margins) {
  const bool needs_margin = solution.time_role == TimeRole::too_slow || is_partial(solution);
  return needs_margin ? std::max(close_above, margins.below_too_slow * 1.01) : close_above;
}

void build_solutions(Engine& engine, const Problem& problem, const std::vector<Solution>& solutions,
                     const std::stop_token& stop) {
  const auto build = [&](std::size_t i, Worker& worker) {
    const Solution& solution = solutions[i];
    if (stop.stop_requested() || !obstacle_to(solution, problem, engine.toolchain).empty()) return;
    const Submission submission =
        submission_of(solution.program, problem, engine.toolchain.submission_languages());
    if (submission.refusal.empty() && submission.source.language != outputs_language)
      engine.toolchain.build(submission.source, worker);
  };
  engine.executor.for_each(solutions.size(), build);
}

SolutionRuns run_solutions(Engine& engine, const Problem& problem,
                           const std::vector<Solution>& solutions, const Suite& suite,
                           bool all_tests, const std::string& series) {
  SolutionRuns found;
  for (const Solution& solution : solutions) {
    const std::string obstacle = obstacle_to(solution, problem, engine.toolchain);
    if (obstacle.empty()) {
      found.runs.push_back({with_tests_of_groups(solution, suite), {}});
    } else {
      found.ignored.push_back(
          {solution.program.path.lexically_relative(problem.origin.root), obstacle});
    }
  }
  // The slow ones first, or they would be left to run on their own at the end.
  std::vector<SolutionRun*> order;
  for (SolutionRun& run : found.runs) order.push_back(&run);
  std::stable_partition(order.begin(), order.end(),
                        [](const SolutionRun* run) { return may_be_spared(run->solution); });

  const GradingRun grading(engine, suite, found.runs.size());
  const Stage stage(engine.progress, "judging the solutions of " + problem.id, order.size());
  parallel_for(order.size(), lookahead(engine), [&](std::size_t i) {
    SolutionRunner(engine, problem, suite, grading, *order[i], series).run(all_tests);
    stage.advance();
  });
  return found;
}

}  // namespace judge
