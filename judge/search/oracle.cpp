#include "judge/search/oracle.h"

#include <fmt/format.h>

#include <algorithm>
#include <map>

#include "checkers/builtin/flags.h"
#include "judge/base/error.h"
#include "judge/base/hash.h"
#include "judge/base/text.h"
#include "judge/run/toolchain/sources.h"

namespace judge {

namespace {

// A probe that takes longer is left for an ordinary run. It is less for a small input.
double patience_s(const DataFile& input) { return input.size <= kibibyte ? 0.04 : 0.25; }

Suspect build_answerer(const Oracle::Options& options, const Source& source, const Task<Tool>& task,
                       Engine& engine) {
  const Program program = engine.build_tool(source);
  return options.uses_probes ? traced(program, source, task, engine) : Suspect{program};
}

}  // namespace

Source reference_source(const Problem& problem, Engine& engine) {
  return load_solution(model_solution(problem), problem.source_rules(),
                       engine.toolchain.languages());
}

Oracle::Oracle(Engine& engine, const Problem& problem, const Prepared& prepared, Options options)
    : engine_(engine),
      suite_(prepared.suite),
      scope_(std::move(options.scope)),
      rules_(engine, problem, prepared, scope_, options.uses_probes, options.learning_s),
      runner_(engine, suite_),
      earnings_(suite_.scoring),
      source_(options.against ? *options.against : reference_source(problem, engine)),
      reference_(build_answerer(options, source_, suite_.task, engine)),
      is_against_(options.against.has_value()),
      is_brute_force_(options.is_brute_force || is_against_),
      last_test_(suite_.tests.empty()
                     ? TestCase{.label = {}, .checker_options = problem.checker_options}
                     : suite_.tests.back()),
      checker_options_(with_doubled_tolerance(last_test_.checker_options)) {
  if (!rules_.is_learned()) obstacle_ = rules_.doubt();
  makes_answers_ =
      engine.executor.run([&](Worker& worker) { return can_make_answers(problem, worker); });
  if (!makes_answers_)
    obstacle_ = "has answers or other files with its tests that judge cannot make";
}

std::optional<TestCase> Oracle::answered(const DataFile& input, Worker& worker,
                                         std::shared_ptr<const Coverage>* coverage) const {
  if (!makes_answers_) return std::nullopt;
  TestCase test{.label = {},
                .input = input,
                .arguments = last_test_.arguments,
                .checker_options = checker_options_};
  const auto answer_within = [&](const Program& program, double time_s) {
    Limits limits = suite_.limits;
    limits.time_s = time_s;
    try {
      return std::optional(runner_.answer(program, test, limits, Caching::off, worker));
    } catch (const ToolError&) {
      return std::optional<ActionResult>();
    }
  };
  std::optional<ActionResult> run;
  if (coverage != nullptr && reference_.probe) {
    run = answer_within(*reference_.probe, patience_s(input));
    if (run) *coverage = run->coverage;
  } else if (is_against_ && suite_.task.needs_answers()) {
    run = answer_within(reference(), coverage != nullptr ? 0.25 : suite_.limits.time_s);
  }
  if (!run && is_against_ && suite_.task.needs_answers()) return std::nullopt;
  if (!run && is_unchecked() && suite_.task.needs_answers()) {
    run = answer_within(reference(), suite_.limits.time_s);
    if (!run) return std::nullopt;
  }
  test.answer = run ? run->output : answer_to(test, worker);
  return test;
}

std::optional<TestCase> Oracle::make_test(const std::string& input, Worker& worker) const {
  const DataFile file = DataFile::holding(input);
  return stats_if_legal(file, worker) ? answered(file, worker) : std::nullopt;
}

TestResult Oracle::probe(const Suspect& suspect, const TestCase& test, Worker& worker,
                         std::shared_ptr<const Coverage>& coverage) const {
  const Program& program = suspect.probe.value();
  const auto keep_coverage = [&](const Action& /*action*/, const ActionResult& run) {
    if (run.coverage) coverage = run.coverage;
  };
  return runner_.run_once(program, test,
                          {.headroom = patience_s(test.input) / time_limit_s(program),
                           .wants_excerpts = false,
                           .observer = keep_coverage},
                          worker);
}

double Oracle::time_limit_s(const Program& program) const {
  return runner_.limits_for(program.language()).time_s;
}

DataFile Oracle::answer_to(const TestCase& test, Worker& worker) const {
  if (!suite_.task.needs_answers()) return DataFile::holding("");
  Limits limits = suite_.limits;
  limits.time_s *= 2;
  if (is_brute_force_) limits.time_s = std::max(limits.time_s, suite_.tool_limits.time_s);
  try {
    return runner_.answer(reference(), test, limits, Caching::off, worker).output;
  } catch (const ToolError& error) {
    blame_problem(is_brute_force_ ? replace_all(error.what(), "the reference ", "") : error.what(),
                  test);
  }
}

// A custom checker or an interactor may expect something other than an output in the answer file.
bool Oracle::can_make_answers(const Problem& problem, Worker& worker) const {
  constexpr std::size_t max_tests = 5;
  // A new input would come without the files that a test has.
  if (std::ranges::any_of(suite_.tests, [](const TestCase& test) { return !test.files.empty(); }))
    return false;
  if (suite_.task.uses_builtin_checker()) return true;
  std::multimap<std::int64_t, const TestCase*> by_size;
  for (const TestCase& test : suite_.tests) {
    // Where judge never makes answers, these may well be secrets that the interactor needs.
    if (!problem.origin.workspace && !suite_.task.needs_answers() && test.answer.size > 1)
      return false;
    by_size.emplace(test.input.size, &test);
  }
  while (by_size.size() > max_tests) by_size.erase(std::prev(by_size.end()));
  return std::all_of(by_size.begin(), by_size.end(), [&](const auto& sized) {
    TestCase test = *sized.second;
    // A reference that fails on a test as it is given shows nothing about the answers.
    const TestResult as_given = runner_.run_once(reference(), test, {}, worker);
    if (as_given.verdict != Verdict::accepted) return true;
    test.answer = answer_to(test, worker);
    const TestResult as_made = runner_.run_once(reference(), test, {}, worker);
    return as_made.verdict == Verdict::accepted && !earnings_.earns_less(as_made, as_given);
  });
}

TestResult Oracle::run(const Program& program, const TestCase& test, Worker& worker,
                       double headroom) const {
  TestResult result = runner_.run_once(program, test, {.headroom = headroom}, worker);
  if (result.verdict == Verdict::judge_error) blame_problem(result.message, test);
  return result;
}

bool Oracle::falls_short(const TestResult& result, const TestCase& test, Worker& worker) const {
  return earnings_.may_fall_short(result) &&
         earnings_.earns_less(result, run(reference(), test, worker));
}

std::optional<TestResult> Oracle::failure_of(const Program& program,
                                             const std::optional<TestCase>& test,
                                             Worker& worker) const {
  if (!test) return std::nullopt;
  const TestResult first = run(program, *test, worker);
  if (!is_clear_failure(program, first) && !falls_short(first, *test, worker)) return std::nullopt;

  TestResult own = run(reference(), *test, worker);
  if (is_brute_force_ && own.verdict == Verdict::time_limit) own = {.verdict = Verdict::accepted};
  if (is_clear_failure(reference(), own))
    blame_problem(fmt::format("the reference {} gets {}: {}", reference().name(),
                              code_of(own.verdict), own.message),
                  *test);
  TestResult again = run(program, *test, worker);
  if (earnings_.earns_less(again, own)) {
    again.message =
        fmt::format("it earns {}, and the reference {}{}{}", describe_earnings(again),
                    describe_earnings(own), again.message.empty() ? "" : ": ", again.message);
    return again;
  }
  if (is_failure(own.verdict) || !is_clear_failure(program, again)) return std::nullopt;
  if (again.verdict == Verdict::runtime_error)
    engine_.toolchain.require_working(program.language().id, worker);
  if (test->checker_options == checker_options_ && checker_options_ != last_test_.checker_options) {
    again.message = replace_all(again.message, "the tolerance", "the doubled tolerance");
  }
  return again;
}

double Oracle::early_stop(const Program& program, double usual_ms) const {
  return std::min(close_above, (30 + 5 * usual_ms) / 1000 / time_limit_s(program));
}

fs::path keep_input(Cache& cache, const std::string& input) {
  const auto fill = [&](const fs::path& folder) { write_file(folder / "found.in", input); };
  return cache.store(key_of({"found", input}), fill).folder / "found.in";
}

bool Oracle::is_clear_failure(const Program& program, const TestResult& result) const {
  if (result.verdict != Verdict::time_limit) return is_failure(result.verdict);
  const double share = result.cpu_ms / 1000 / time_limit_s(program);
  const bool was_idle = share < close_below;
  return was_idle || share > close_above - 0.02;
}

void Oracle::blame_problem(const std::string& complaint, const TestCase& test) const {
  const std::string text = test.input.text();
  const std::string blame = is_brute_force_ ? "there is no answer to a generated input"
                            : is_unchecked()
                                ? suite_.problem + " fails on an input that may be illegal"
                                : suite_.problem + " is at fault on a legal input";
  throw ToolError(fmt::format("{}: {}\nThe input, kept as {}:\n{}", blame, complaint,
                              shown(keep_input(engine_.cache, text)), head_of(text, 12, 600)));
}

CheckerOptions with_doubled_tolerance(CheckerOptions options) {
  CompareOptions& comparison = options.comparison;
  for (std::optional<Tolerance>* const tolerance : {&comparison.absolute, &comparison.relative}) {
    if (!*tolerance) continue;
    const double doubled = 2 * (*tolerance)->approximate;
    const std::string text = fmt::format("{}", doubled);
    *tolerance = Tolerance{text, parse_decimal(text).value(), doubled};
  }
  return options;
}

}  // namespace judge
