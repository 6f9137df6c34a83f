#include "judge/verify/debug_checks.h"

#include <fmt/format.h>

#include <algorithm>

#include "judge/base/parallel.h"
#include "judge/base/text.h"
#include "judge/problem/testdata/generation.h"
#include "judge/run/debug/diagnose.h"
#include "judge/scoring/grading.h"

namespace judge {
namespace {

// A program, and the tests on which to watch it.
struct Subject {
  // The program's runs on the test with this index in `tests`.
  using Run = std::function<std::vector<ActionResult>(std::size_t, Worker&)>;

  Source source;
  std::vector<const TestCase*> tests{};
  std::function<Run(const DebugBuild&, DebugLevel)> set_up{};
};

class DebugChecker {
 public:
  DebugChecker(Engine& engine, const Problem& problem, const Suite& suite)
      : engine_(engine), problem_(problem), suite_(suite) {}

  void add_solution(const ProgramPath& path) {
    Subject subject{source_of(path)};
    for (const TestCase& test : suite_.tests) subject.tests.push_back(&test);
    subject.set_up = [this, language = subject.source.language, tests = subject.tests](
                         const DebugBuild& build, DebugLevel level) -> Subject::Run {
      const TaskRunner runner(engine_, with_more_room(suite_, language_of_id(language),
                                                      level == DebugLevel::fast ? 10 : 1, 2));
      return [&build, runner, tests](std::size_t i, Worker& worker) {
        return run_observed(runner, build.program(), *tests[i], build.program(), worker).runs;
      };
    };
    add(std::move(subject));
  }

  void add_generator(const fs::path& path, const Tool& tool) {
    Subject subject{tool.source};
    std::vector<const TestSpec*> specs;
    for (std::size_t i = 0; i < problem_.data.tests.size(); ++i) {
      const auto* const made = std::get_if<Generated>(&problem_.data.tests[i].input);
      if (made == nullptr) continue;
      const std::optional<ProgramPath>& maker = problem_.data.recipes[made->recipe].generator;
      if (!maker || maker->path != path) continue;
      subject.tests.push_back(&suite_.tests[i]);
      specs.push_back(&problem_.data.tests[i]);
    }
    subject.set_up = [this, &tool, specs](const DebugBuild& build,
                                          DebugLevel level) -> Subject::Run {
      const Generator generator(engine_, {build.source(), tool.protocol}, tool_limits(level));
      return [this, generator, specs](std::size_t i, Worker& worker) {
        const auto [index, copy] = std::get<Generated>(specs[i]->input);
        const Recipe& recipe = problem_.data.recipes[index];
        // As when the test was made, only the last attempt counts.
        for (int attempt = 0;; ++attempt) {
          const Action action =
              generator.action(recipe, seed_of(recipe, specs[i]->name) + attempt, copy > 1);
          const ActionResult run = engine_.actions.run(action, Caching::off, worker);
          if (run.outcome.exited_with(0) || run.outcome.termination == Termination::cpu_limit ||
              attempt + 1 >= recipe.attempts)
            return std::vector{run};
        }
      };
    };
    add(std::move(subject));
  }

  // A checker meets one accepted solution on all tests, and each wrong one on a few that it fails.
  void add_judge(const Tool& tool, const std::vector<SolutionRun>& runs) {
    constexpr int max_wrong_answers = 3;
    Subject subject{tool.source};
    std::vector<Program> programs;
    bool has_accepted = false;
    for (const auto& [solution, result] : runs) {
      if (result.language == outputs_language) continue;
      const bool takes_all =
          result.verdict == Verdict::accepted && !std::exchange(has_accepted, true);
      int wrong = 0;
      for (std::size_t i = 0; i < result.tests.size(); ++i) {
        const bool is_wrong = result.tests[i].verdict == Verdict::wrong_answer;
        if (!takes_all && !(is_wrong && ++wrong <= max_wrong_answers)) continue;
        subject.tests.push_back(&suite_.tests[i]);
        programs.push_back(takes_all && i > 0 ? programs.back()
                                              : engine_.build_tool(source_of(solution.program)));
      }
    }
    subject.set_up = [this, &tool, programs, tests = subject.tests](
                         const DebugBuild& build, DebugLevel level) -> Subject::Run {
      Suite suite = suite_;
      suite.tool_limits = tool_limits(level);
      suite.task = suite.task.with_programs([&](Tool other) {
        if (other.source.name == tool.source.name) other.source = build.source();
        return other;
      });
      return [&build, runner = TaskRunner(engine_, suite), programs, tests](std::size_t i,
                                                                            Worker& worker) {
        return run_observed(runner, programs[i], *tests[i], build.program(), worker).runs;
      };
    };
    add(std::move(subject));
  }

  Check run() const {
    if (subjects_.empty()) return Check::skipped("debug", "no program is in C, C++ or Rust");
    const Stage stage(engine_.progress, "running the debug builds of " + problem_.id,
                      subjects_.size());
    std::vector<std::optional<Check::Finding>> findings(subjects_.size());
    parallel_for(subjects_.size(), lookahead(engine_), [&](std::size_t i) {
      findings[i] = examine(subjects_[i]);
      stage.advance();
    });
    Check check{"debug", count_of(subjects_.size(), "program") + " checked"};
    for (std::optional<Check::Finding>& finding : findings) {
      if (finding) check.findings.push_back(std::move(*finding));
    }
    return check;
  }

 private:
  Source source_of(const ProgramPath& path) const {
    return submission_of(path, problem_, engine_.toolchain.submission_languages()).source;
  }

  const Language& language_of_id(const std::string& id) const {
    return language_named(id, engine_.toolchain.languages());
  }

  Limits tool_limits(DebugLevel level) const {
    Limits limits = suite_.tool_limits;
    limits.time_s = level == DebugLevel::fast ? 3 * limits.time_s : 1;
    return limits;
  }

  void add(Subject subject) {
    const Source& source = subject.source;
    if (!source.units.empty() && source.language != outputs_language && !subject.tests.empty() &&
        has_debug_checks(language_of_id(source.language)))
      subjects_.push_back(std::move(subject));
  }

  // The smallest tests first. Once the thorough build is too slow, the fast one takes the rest.
  std::optional<Check::Finding> examine(const Subject& subject) const {
    std::multimap<std::int64_t, std::size_t> left;
    for (std::size_t i = 0; i < subject.tests.size(); ++i)
      left.emplace(subject.tests[i]->input.size, i);
    std::optional<Check::Finding> fault;
    std::string obstacle;
    for (const DebugLevel level : {DebugLevel::thorough, DebugLevel::fast}) {
      try {
        const DebugBuild build(engine_, subject.source, level);
        const Subject::Run run = subject.set_up(build, level);
        engine_.executor.run_job({[&](Worker& worker) {
          const std::size_t index = left.begin()->second;
          const std::string& test = subject.tests[index]->label.name;
          bool has_finished = true;
          for (const ActionResult& result : run(index, worker)) {
            const DebugRun read = build.read(result, Verdict::accepted, worker);
            if (const std::optional<Diagnosis> found = find_fault(read, build.code()))
              fault = finding_of(*found, subject.source, test);
            has_finished &= read.has_finished();
          }
          obstacle = "its debug build passes a limit on " + test;
          if (has_finished) left.erase(left.begin());
          return has_finished && !fault && !left.empty();
        }});
      } catch (const ToolError& error) {
        obstacle = error.what();
      }
      if (fault || left.empty()) return fault;
    }
    return Check::Finding{Check::Status::warning,
                          fmt::format("{} was not checked on {}: {}", subject.source.name,
                                      count_of(left.size(), "test"), obstacle)};
  }

  static Check::Finding finding_of(const Diagnosis& diagnosis, const Source& source,
                                   const std::string& test) {
    const SourceNote& fault = diagnosis.fault;
    std::string text = fmt::format("{} has a fault on {}\n", source.name, test);
    if (fault.line > 0) text += fmt::format("{}:{}: {}\n", fault.file, fault.line, fault.code);
    return {Check::Status::failed, text + fault.message};
  }

  Engine& engine_;
  const Problem& problem_;
  const Suite& suite_;
  std::vector<Subject> subjects_;
};

}  // namespace

Check check_in_debug_builds(Engine& engine, const Problem& problem, const Prepared& prepared,
                            const std::vector<SolutionRun>& runs, bool includes_tools) {
  DebugChecker checker(engine, problem, prepared.suite);
  bool lacks_reference = includes_tools && !problem.jury.reference.path.empty();
  for (const auto& [solution, result] : runs) {
    if (result.verdict != Verdict::accepted || result.language == outputs_language) continue;
    checker.add_solution(solution.program);
    lacks_reference &= solution.program.path != problem.jury.reference.path;
  }
  if (lacks_reference) checker.add_solution(problem.jury.reference);
  if (!includes_tools) return checker.run();
  for (const auto& [path, tool] : prepared.tools.generators) checker.add_generator(path, tool);
  const Task<Tool>& task = prepared.suite.task;
  if (task.checker) checker.add_judge(*task.checker, runs);
  if (task.interactor() != nullptr) checker.add_judge(*task.interactor(), runs);
  return checker.run();
}

}  // namespace judge
