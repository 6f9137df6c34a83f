#pragma once

#include <optional>
#include <string>
#include <vector>

#include "judge/run/task/task_runner.h"
#include "judge/search/earnings.h"
#include "judge/search/input_rules.h"
#include "judge/search/suspect.h"

namespace judge {

// Decides whether an input is legal, and whether a program fails on it. Any thread may call it.
// A failure of the reference or of the checker is a ToolError that shows the input.
class Oracle {
 public:
  struct Options {
    Scope scope;
    std::optional<Source> against{};  // Answers all inputs that it can, in the reference's place.
    bool is_brute_force = false;      // The reference need not keep to the time limit.
    bool uses_probes = true;          // Worth their compilation unless a generator sets the pace.
    double learning_s = 10;           // As in InputRules.
  };

  Oracle(Engine& engine, const Problem& problem, const Prepared& prepared, Options options);

  const Program& reference() const { return reference_.program; }
  const std::optional<Program>& reference_probe() const { return reference_.probe; }
  const InputRules& rules() const { return rules_; }
  const Source& answering_source() const { return source_; }
  const Task<Tool>& task() const { return suite_.task; }
  const Scope& scope() const { return scope_; }
  bool is_against() const { return is_against_; }

  const Earnings& earnings() const { return earnings_; }

  // Whether an input that is neither a test nor a recipe's can be told legal, and be answered.
  bool takes_new_inputs() const { return obstacle_.empty(); }
  const std::string& obstacle() const { return obstacle_; }

  // Whether new inputs are taken for legal only because they are like the tests.
  bool is_unchecked() const { return takes_new_inputs() && !rules_.doubt().empty(); }

  // None if the input is illegal or outside the scope.
  std::optional<InputStats> stats_if_legal(const DataFile& input, Worker& worker) const {
    return rules_.stats_if_legal(input, worker);
  }

  // None if answers cannot be made for this problem, or if `against` fails on it, or the reference
  // on an unchecked input. With `coverage`, the answer may be a probe's, which is good only for
  // running other probes.
  std::optional<TestCase> answered(const DataFile& input, Worker& worker,
                                   std::shared_ptr<const Coverage>* coverage = nullptr) const;

  // Both of those.
  std::optional<TestCase> make_test(const std::string& input, Worker& worker) const;

  // A new test has twice the problem's tolerance, until it is saved.
  TestCase with_own_tolerance(TestCase test) const {
    test.checker_options = last_test_.checker_options;
    return test;
  }

  // One run of the suspect's probe, which is stopped soon.
  TestResult probe(const Suspect& suspect, const TestCase& test, Worker& worker,
                   std::shared_ptr<const Coverage>& coverage) const;

  // One run, which is stopped at `headroom` × the time limit.
  TestResult run(const Program& program, const TestCase& test, Worker& worker,
                 double headroom = close_above) const;

  // Whether the result is accepted, but with less credit than the reference gets.
  bool falls_short(const TestResult& result, const TestCase& test, Worker& worker) const;

  // A failure beyond doubt: it comes twice, not by a close time, and the reference passes.
  // Its verdict is `accepted` if it only falls short. None also if there is no test.
  std::optional<TestResult> failure_of(const Program& program, const std::optional<TestCase>& test,
                                       Worker& worker) const;

  // The same on a new input. None also if that is illegal.
  std::optional<TestResult> failure_on(const Program& program, const std::string& input,
                                       Worker& worker) const {
    return failure_of(program, make_test(input, worker), worker);
  }

  // The headroom that stops a run once it has taken far longer than `usual_ms`.
  double early_stop(const Program& program, double usual_ms) const;

  bool is_clear_failure(const Program& program, const TestResult& result) const;
  double time_limit_s(const Program& program) const;

 private:
  DataFile answer_to(const TestCase& test, Worker& worker) const;
  bool can_make_answers(const Problem& problem, Worker& worker) const;
  [[noreturn]] void blame_problem(const std::string& complaint, const TestCase& test) const;

  Engine& engine_;
  const Suite& suite_;
  Scope scope_;
  InputRules rules_;
  TaskRunner runner_;
  Earnings earnings_;
  Source source_;
  Suspect reference_;
  bool is_against_;
  bool is_brute_force_;
  TestCase last_test_;  // A new input gets its arguments.
  CheckerOptions checker_options_;
  std::string obstacle_;
  bool makes_answers_ = true;
};

// The problem's own, whatever a search takes its answers from.
Source reference_source(const Problem& problem, Engine& engine);

// Keeps an input in the cache, for a user who needs more than an excerpt.
fs::path keep_input(Cache& cache, const std::string& input);

// With each tolerance doubled: two outputs that are both within the
// tolerance of the truth can be that far apart.
CheckerOptions with_doubled_tolerance(CheckerOptions options);

}  // namespace judge
