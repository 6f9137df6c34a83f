#include "judge/verify/conversation_check.h"

#include <fmt/format.h>

#include <algorithm>

#include "judge/base/error.h"
#include "judge/base/once_each.h"
#include "judge/base/text.h"
#include "judge/run/task/task_runner.h"
#include "judge/verify/probes.h"

namespace judge {
namespace {

// Each probe is a script for bash, whose arguments start an accepted solution. It has its stdin
// as descriptor 8 too, and $lines is the number of lines that the solution prints on the test.
const std::vector<Corruption> misbehaviours{
    {.damage = "no output at all", .text = "", .is_surely_bad = true, .may_suit_some_tests = true},
    {.damage = "words that mean nothing",
     .text = "for i in 1 2 3; do echo nonsense is all that follows; done",
     .is_surely_bad = true,
     .may_suit_some_tests = true},
    {.damage = "huge numbers",
     .text = "for i in 1 2 3; do echo 123456789012345678901234567890{,,}; done"},
    {.damage = "an end before its last line",
     .text = R"(exec sed -u $((lines - 1))q < <(exec "$@" <&8))"}};

// The solution's own stderr would be counted too.
constexpr const char* counting_script = R"(exec tee /dev/stderr < <(exec "$@" <&8 2>/dev/null))";

// A copy's last three arguments name its two pipes and its number. They become the script's stdin
// and stdout, so that it can stand between them and the solution.
constexpr const char* taking_fifos =
    R"(exec <"${@: -3:1}" >"${@: -2:1}" 3>&- 4>&-; set -- "${@:1:$#-3}" /dev/stdin /dev/stdout "${@: -1}"; )";

// Which copy misbehaves while the others do not. None stands for all.
using Copy = std::optional<int>;
constexpr int max_probed_copies = 4;

class ConversationProber {
 public:
  ConversationProber(Engine& engine, const Suite& suite, Program solution)
      : engine_(engine),
        uses_fifos_(suite.task.communication() != nullptr &&
                    suite.task.communication()->uses_fifos),
        runner_(engine, with_room_for_scripts(suite)),
        solution_(std::move(solution)) {}

  // The most that one run prints. 0 if the solution does not pass behind a script.
  std::size_t lines_on(const TestCase& test, Copy copy, Worker& worker) {
    return lines_.get(fmt::format("{} {}", copy.value_or(-1), test.label.name), [&] {
      std::size_t lines = 0;
      const auto count = [&](const Action& action, const ActionResult& run) {
        if (action.policy == SandboxPolicy::solution)
          lines = std::max(lines, lines_of(read_all(run.errors.open())).size());
      };
      const Verdict verdict = run(counting_script, 0, test, copy, worker, count).verdict;
      return verdict == Verdict::accepted ? lines : 0;
    });
  }

  TestResult run(const std::string& script, std::size_t lines, const TestCase& test, Copy copy,
                 Worker& worker, const RunObserver& observer = {}) const {
    const std::string others =
        copy ? fmt::format(R"([[ ${{@: -1}} == {} ]] || exec "$@" 2>/dev/null; )", *copy) : "";
    const std::string whole = fmt::format("{}{}exec 8<&0; lines={}; {}", others,
                                          uses_fifos_ ? taking_fifos : "", lines, script);
    return runner_.run_once(
        solution_.behind({"/bin/bash", "-c", whole, "probe"}), test,
        {.caching = engine_.grading, .wants_excerpts = false, .observer = observer}, worker);
  }

 private:
  static Suite with_room_for_scripts(Suite suite) {
    suite.task.max_processes =
        std::min(suite.task.max_processes + 2, ResourceLimits::max_processes);
    suite.limits.memory_mib += 32;
    return suite;
  }

  Engine& engine_;
  bool uses_fifos_;
  TaskRunner runner_;
  Program solution_;
  OnceEach<std::size_t> lines_;
};

std::string name_of_judge(const Task<Tool>& task) {
  if (task.communication() != nullptr) return "manager";
  return task.interactor() != nullptr ? "interactor" : "checker";
}

}  // namespace

Check check_conversation(Engine& engine, const Problem& problem, const Suite& suite,
                         const std::vector<SolutionRun>& runs) {
  const std::string tool = name_of_judge(suite.task);
  const auto accepted = std::ranges::find(
      runs, Verdict::accepted, [](const SolutionRun& run) { return run.result.verdict; });
  const std::vector<std::size_t> tests = tests_to_corrupt(suite, &TestCase::input);
  if (accepted == runs.end() || tests.empty())
    return Check::skipped(tool, "it takes an accepted solution, and an input under 1 MiB");
  const Submission solution =
      submission_of(accepted->solution.program, problem, engine.toolchain.submission_languages());
  ConversationProber prober(engine, suite, engine.build_tool(solution.source));

  // A manager that rejects the first copy never reads the second.
  std::vector<Copy> copies{std::nullopt};
  if (const auto* const setup = suite.task.communication(); setup != nullptr && setup->copies > 1) {
    for (int copy = 0; copy < std::min(setup->copies, max_probed_copies); ++copy)
      copies.emplace_back(copy);
  }
  std::vector<Probe> probes(misbehaviours.size() * copies.size());
  try {
    engine.executor.for_each(probes.size(), [&](std::size_t item, Worker& worker) {
      const Copy copy = copies[item / misbehaviours.size()];
      Corruption misbehaviour = misbehaviours[item % misbehaviours.size()];
      if (copy) misbehaviour.damage += fmt::format(" in copy {}", *copy);
      const bool cuts = misbehaviour.text.find("lines") != std::string::npos;
      // One copy may have nothing to say.
      const std::size_t needed = cuts ? 2 : copy.has_value() ? 1 : 0;
      Probe& probe = probes[item];
      for (const std::size_t index : tests) {
        const TestCase& test = suite.tests[index];
        const std::size_t lines = needed > 0 ? prober.lines_on(test, copy, worker) : 0;
        if (lines < needed) continue;
        const TestResult result = prober.run(misbehaviour.text, lines, test, copy, worker);
        probe.cases.emplace_back(index, misbehaviour);
        probe.note(test, is_fully_accepted(result));
        if (result.verdict != Verdict::judge_error) continue;
        probe.breakdown = fmt::format("it fails on {} with a solution that has {}: {}",
                                      test.label.name, misbehaviour.damage, result.message);
        break;
      }
    });
  } catch (const ToolError& error) {
    Check check{tool, "it could not be probed"};
    check.add(Check::Status::warning, error.what());
    return check;
  }
  std::erase_if(probes, [](const Probe& probe) { return probe.cases.empty(); });
  return conclude_probes(tool, "misbehaving solution", "a solution", probes, problem.policy);
}

}  // namespace judge
