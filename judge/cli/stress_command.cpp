#include <fmt/format.h>

#include <nlohmann/json.hpp>

#include "judge/audit/stress/minimize.h"
#include "judge/audit/stress/new_tests.h"
#include "judge/base/error.h"
#include "judge/base/text.h"
#include "judge/cli/audit_views.h"
#include "judge/cli/commands.h"
#include "judge/cli/session.h"
#include "judge/grade/submissions.h"

namespace judge {
namespace {

// A late find is still worth shrinking.
constexpr double least_shrinking_s = 10;

struct StressArguments {
  std::string problem;
  std::string file;
  double seconds = 15;
  std::uint64_t seed = 1;
  bool save = false;
};

struct StressOutcome {
  std::string submission;
  std::optional<Counterexample> find{};
  std::size_t trials = 0;
  double seconds = 0;
  std::string saved_as{};
};

Program build_suspect(const std::string& file, const Problem& problem, Toolchain& toolchain) {
  const std::vector<Submission> found =
      find_submissions({file}, problem, toolchain.languages(), true).submissions;
  if (found.size() != 1) throw UsageError(file + " holds several programs; name one of them");
  if (!found.front().refusal.empty())
    throw UsageError(fmt::format("{}: {}", file, found.front().refusal));
  Build built = toolchain.build(found.front().source, 0);
  if (!built.program)
    throw DataError(fmt::format("{} does not compile:\n{}", file, built.complaint));
  return std::move(*built.program);
}

void print_stress(Terminal& terminal, const StressOutcome& outcome, std::uint64_t seed,
                  const Referee& referee) {
  const std::string effort = fmt::format("{} in {:.1f} s, seed {}",
                                         count_of(outcome.trials, "input"), outcome.seconds, seed);
  terminal.out << paint(terminal, Tone::bold, outcome.submission) << ": ";
  if (!outcome.find) {
    terminal.out << paint(terminal, Tone::good, "no failure found") << " (" << effort << ")\n";
    return;
  }
  const Counterexample& find = *outcome.find;
  terminal.out << paint(terminal, Tone::bad, describe(find.result.verdict)) << " (" << effort
               << ")\n";
  write_counterexample(terminal, find, referee);
  std::string history = find.origin;
  if (find.input.size() < find.first_size)
    history += fmt::format("; shrunk from {} to {} bytes", find.first_size, find.input.size());
  if (!find.is_minimal) history += "; a smaller input may fail too";
  write_excerpt(terminal, "from", history);
  if (!outcome.saved_as.empty())
    terminal.out << "It is now the test " << printable(outcome.saved_as) << ".\n";
}

nlohmann::ordered_json stress_json(const StressOutcome& outcome, std::uint64_t seed) {
  nlohmann::ordered_json fields{
      {"found", outcome.find.has_value()}, {"verdict", "AC"}, {"input", nullptr}};
  if (outcome.find) fields.update(counterexample_json(*outcome.find));
  fields.update({{"submission", outcome.submission},
                 {"seed", seed},
                 {"trials", outcome.trials},
                 {"seconds", outcome.seconds}});
  if (!outcome.saved_as.empty()) fields["saved"] = outcome.saved_as;
  return fields;
}

Exit stress_submission(Session& session, const StressArguments& arguments) {
  deadline_in(arguments.seconds);
  session.expect_strangers();
  const Problem problem = session.problem(arguments.problem);
  if (arguments.save) require_savable(problem);
  Workshop& workshop = session.workshop();
  const Program program = build_suspect(arguments.file, problem, workshop.toolchain);
  const Suite suite = suite_for_search(problem, workshop);
  const Referee referee(workshop, problem, suite);
  const Supply supply(workshop, problem, suite, referee, arguments.seed);
  if (!supply.limitation().empty()) session.progress().warn(supply.limitation());

  const Deadline deadline(arguments.seconds);
  SearchOutcome searched = search(workshop, referee, supply, {program}, SIZE_MAX, deadline);
  StressOutcome outcome{program.name(), std::move(searched.finds.front()), searched.trials,
                        deadline.spent_s()};
  if (outcome.find) {
    const Stage stage(workshop.progress, "shrinking", 1);
    const Deadline shrinking(std::max(least_shrinking_s, deadline.left_s()));
    outcome.find = minimized(std::move(*outcome.find), program, referee, shrinking, 0);
  }
  if (outcome.find && arguments.save) {
    const NewTest test{
        outcome.find->input,
        fmt::format("{} got {} on this.", fs::path(program.name()).filename().string(),
                    code_of(outcome.find->result.verdict))};
    outcome.saved_as = save_tests(problem, suite, workshop, "stress", {test}).front();
  }
  if (session.options().json) {
    session.print_json(stress_json(outcome, arguments.seed));
  } else {
    print_stress(session.terminal(), outcome, arguments.seed, referee);
  }
  return outcome.find ? Exit::fell_short : Exit::success;
}

}  // namespace

CliCommand stress_command() {
  auto arguments = std::make_shared<StressArguments>();
  return {
      .name = "stress",
      .summary = "Find and shrink an input on which a solution fails",
      .examples = {"judge stress office mine.cpp",
                   "judge stress office mine.cpp --seconds 60 --seed 7 --save"},
      .parameters =
          {{"PROBLEM", &arguments->problem, "An id or a Kattis package", "", true},
           {"FILE", &arguments->file, "The solution to hold against the reference", "", true},
           {"--seconds", &arguments->seconds, "How long to search (default: 15)", "N"},
           {"--seed", &arguments->seed, "The same seed repeats a search (default: 1)", "N"},
           {"--save", &arguments->save, "Add the find to the manual tests, and update the lock"}},
      .run = [arguments](Session& session) { return stress_submission(session, *arguments); }};
}

}  // namespace judge
