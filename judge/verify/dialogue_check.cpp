#include "judge/verify/dialogue_check.h"

#include <fmt/format.h>

#include <algorithm>

#include "judge/base/error.h"
#include "judge/base/saved_text.h"
#include "judge/base/text.h"
#include "judge/problem/statement/samples.h"
#include "judge/run/task/task_runner.h"

namespace judge {
namespace {

// The dialogue must fit into one argument.
constexpr std::uintmax_t max_dialogue_bytes = 16 * kibibyte;

// For bash. `lines` has all runs, each with an empty line after it, and `runs` says where they
// start. Like a solution, it knows which run this is only from what it has read. It stops where
// that fits none, and tells on stderr how far it came: before it writes, since a rejection ends it.
constexpr std::string_view playing_script = R"(
trap '' PIPE
for ((i = 0; ${#runs[@]} > 0; i++)); do
  line=${lines[runs[0] + i]}
  [[ $line ]] || break
  if [[ $line != '>'* ]]; then
    IFS=$' \t\r' read -ra words || ((${#words[@]})) || break
    line="<${words[*]}"
  fi
  printf '%s\n' "$line" >&2
  [[ $line != '>'* ]] || printf '%s\n' "${line:1}" 2>/dev/null
  fitting=()
  for run in "${runs[@]}"; do [[ ${lines[run + i]} == "$line" ]] && fitting+=("$run"); done
  runs=("${fitting[@]}")
done
exit 0)";

// Spacing does not count in what is read.
std::vector<std::string> lines_in(const std::vector<Exchange>& run) {
  std::vector<std::string> lines;
  for (const auto& [read, written] : run) {
    for (const std::string& line : read) lines.push_back("<" + join(words_of(line), " "));
    for (const std::string& line : written) lines.push_back(">" + line);
  }
  return lines;
}

// Empty if the run went as it is shown.
std::string difference(const std::vector<std::string>& expected, const std::string& played,
                       const std::string& tool) {
  const std::vector<std::string_view> lines = lines_of(played);
  const auto [shown_line, real] = std::ranges::mismatch(expected, lines);
  if (shown_line == expected.end()) return "";
  const auto quoted = [](std::string_view line) {
    return '"' + printable(head_of(line, 1, 60)) + '"';
  };
  return fmt::format(
      "{} it shows {}, but the {} gives {}",
      shown_line == expected.begin() ? "at the start" : "after " + quoted(shown_line[-1]),
      quoted(*shown_line), tool, real == lines.end() ? "nothing" : quoted(*real));
}

std::string fault_in_dialogue(const SampleFiles& sample, const Program& solution,
                              const Suite& suite, const TaskRunner& runner, Worker& worker) {
  std::vector<std::vector<std::string>> runs;
  std::vector<std::string> lines;
  std::string starts;
  for (const std::vector<Exchange>& run :
       parse_dialogue(read_text(sample.interaction), sample.interaction)) {
    starts += fmt::format(" {}", lines.size());
    for (const std::string& line : runs.emplace_back(lines_in(run)))
      lines.push_back(shell_quoted(line));
    lines.emplace_back("''");
  }
  const std::string script =
      fmt::format("runs=({}); lines=({}){}", starts, join(lines, " "), playing_script);
  std::vector<std::string> played;
  const auto record = [&](const Action& action, const ActionResult& run) {
    if (action.policy == SandboxPolicy::solution) played.push_back(read_all(run.errors.open()));
  };
  const TestResult result =
      runner.run_once(solution.behind({"/bin/bash", "-c", script, "dialogue"}), *sample.test,
                      {.wants_excerpts = false, .observer = record}, worker);

  const std::string tool = suite.task.interactor() != nullptr ? "interactor" : "checker";
  for (std::size_t i = 0; i < std::min(runs.size(), played.size()); ++i) {
    if (const std::string fault = difference(runs[i], played[i], tool); !fault.empty())
      return runs.size() == 1 ? fault : fmt::format("in run {}, {}", i + 1, fault);
  }
  if (played.size() > runs.size() || (played.size() < runs.size() && !is_failure(result.verdict)))
    return fmt::format("it shows {}, but the {} asks for {}", count_of(runs.size(), "run"), tool,
                       played.size() > runs.size() ? "more" : "fewer");
  if (!is_failure(result.verdict)) return "";
  return fmt::format("a solution that does as it shows gets {}{}", code_of(result.verdict),
                     result.message.empty() ? "" : ": " + result.message);
}

}  // namespace

void check_dialogues(Engine& engine, const Problem& problem, const Suite& suite,
                     const std::vector<SolutionRun>& runs, Check& check) try {
  if (suite.task.has_one_output()) return;
  std::vector<SampleFiles> samples = find_sample_files(problem, suite);
  std::erase_if(samples, [](const SampleFiles& sample) { return sample.interaction.empty(); });
  const std::size_t dialogues = samples.size();
  std::erase_if(samples, [&](const SampleFiles& sample) {
    if (sample.test == nullptr && problem.policy.enforces_advice)
      check.add(Check::Status::warning, fmt::format("{} cannot be played without {}.in",
                                                    shown(sample.interaction), sample.name));
    return sample.test == nullptr || suite.task.communication() != nullptr ||
           fs::file_size(sample.interaction) > max_dialogue_bytes;
  });
  // The player runs in the place of a solution, under its limits.
  const auto accepted = std::ranges::find(
      runs, Verdict::accepted, [](const SolutionRun& run) { return run.result.verdict; });
  if (accepted == runs.end()) samples.clear();
  if (dialogues > 0)
    check.summary +=
        fmt::format(", {} of {} played", samples.size(), count_of(dialogues, "dialogue"));
  if (samples.empty()) return;
  const Program solution = engine.build_tool(
      submission_of(accepted->solution.program, problem, engine.toolchain.submission_languages())
          .source);
  const TaskRunner runner(engine, suite);

  std::vector<std::string> faults(samples.size());
  engine.executor.for_each(samples.size(), [&](std::size_t i, Worker& worker) {
    faults[i] = fault_in_dialogue(samples[i], solution, suite, runner, worker);
  });
  for (std::size_t i = 0; i < samples.size(); ++i) {
    if (!faults[i].empty())
      check.add(against_advice(problem.policy), shown(samples[i].interaction) + ": " + faults[i]);
  }
} catch (const UsageError& error) {
  // Reading a statement has said so already.
  if (std::ranges::count(check.findings, std::string(error.what()), &Check::Finding::message) == 0)
    check.add(against_advice(problem.policy), error.what());
}

}  // namespace judge
