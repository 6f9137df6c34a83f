#include <fmt/format.h>

#include <algorithm>

#include "judge/base/error.h"
#include "judge/cli/commands.h"
#include "judge/cli/each_problem.h"
#include "judge/cli/watch.h"
#include "judge/formats/catalog/formats.h"
#include "judge/report/commands/verify.h"
#include "judge/report/json.h"

namespace judge {
namespace {

struct VerifyArguments {
  std::vector<std::string> problems;
  std::vector<std::string> solutions;
  std::map<std::string, std::vector<std::string>> solutions_by_problem;
  bool all_tests = false;
  bool debug = false;
  RerunOptions rerun;
};

// A solution's path may stand among the problems, as the shell completes it. Alone, it names its
// problem too.
void take_solution_paths(Session& session, VerifyArguments& arguments) {
  const auto is_solution = [](const std::string& word) {
    return word.find('/') != std::string::npos && fs::exists(word) && !is_problem_path(word) &&
           !search_folder(word).may_hold_problems();
  };
  const auto paths = std::stable_partition(arguments.problems.begin(), arguments.problems.end(),
                                           std::not_fn(is_solution));
  const std::vector<std::string> taken(paths, arguments.problems.end());
  arguments.problems.erase(paths, arguments.problems.end());
  const bool names_problem = !arguments.problems.empty();
  for (const std::string& path : taken) {
    if (names_problem) {
      arguments.solutions.push_back(path);
      continue;
    }
    fs::path folder = fs::canonical(path);
    const auto owns_it = [&] {
      return is_package(folder) || folder.parent_path().filename() == "solutions";
    };
    while (folder.has_relative_path() && !owns_it()) folder = folder.parent_path();
    if (!owns_it()) session.problem(path);  // This says that it is no problem.
    const std::string problem = is_package(folder) ? shown(folder) / fs::path() : folder.filename();
    if (!arguments.solutions_by_problem.contains(problem)) arguments.problems.push_back(problem);
    arguments.solutions_by_problem[problem].push_back(path);
  }
}

std::vector<Solution> solutions_named(const Problem& problem, const VerifyArguments& arguments) {
  std::vector<std::string> names = arguments.solutions;
  if (const auto own = arguments.solutions_by_problem.find(problem.origin.argument);
      own != arguments.solutions_by_problem.end())
    names.insert(names.end(), own->second.begin(), own->second.end());
  std::vector<Solution> solutions;
  solutions.reserve(names.size());
  for (const std::string& name : names) solutions.push_back(solution_named(problem, name));
  return solutions;
}

Exit verify_problems(Session& session, VerifyArguments& arguments) {
  take_solution_paths(session, arguments);
  if (arguments.rerun.watch)
    watch(session, {.problems = arguments.problems, .runs_solutions = true});
  Engine& engine = session.engine(arguments.rerun.reuse);
  // Each problem is printed as soon as it is done, in its share of the screen.
  Terminal terminal = session.terminal();
  if (const auto count = std::ssize(session.Catalog::problem_arguments(arguments.problems));
      count > 1 && terminal.height > 0)
    terminal.height = std::max(1, (terminal.height + 1) / static_cast<int>(count) - 1);
  auto listed = nlohmann::ordered_json::array();
  std::vector<Result> results;
  Exit code = Exit::success;
  const auto verify_one = [&](const Problem& problem) {
    const VerifyOptions options{.all_tests = arguments.all_tests,
                                .debug = arguments.debug,
                                .only = solutions_named(problem, arguments)};
    return [&, verification = verify(problem, engine, options)] {
      if (!verification.is_ready()) code = std::max(code, Exit::fell_short);
      for (Result& result : results_of(verification)) {
        if (result.verdict == Verdict::judge_error) code = Exit::judge_failed;
        results.push_back(std::move(result));
      }
      listed.push_back(verification_json(verification));
      if (session.options().json) return;
      if (listed.size() > 1) terminal.out << '\n';
      write_verification(terminal, verification);
      terminal.out.flush();
    };
  };
  const std::vector<Failure> failures = for_each_problem(session, arguments.problems, verify_one);

  if (listed.empty() && failures.empty())
    throw UsageError("this project has no problem yet; add one with `judge new ID`");

  code = worst_of(code, failures);
  if (session.options().json)
    write_json(terminal.out, results,
               with_failures({{"ready", code == Exit::success}, {"problems", listed}}, failures));
  return code;
}

}  // namespace

CliCommand verify_command() {
  auto arguments = std::make_shared<VerifyArguments>();
  CliCommand command{
      .name = "verify",
      .summary = "Say whether a problem is ready to publish",
      .examples = {"judge verify", "judge verify office --watch",
                   "judge verify office --solution accepted/interval_dp.cpp",
                   "judge verify path/to/package"},
      .parameters = {{"PROBLEM", &arguments->problems,
                      "Ids, packages or contests (default: all problems)"},
                     {"--solution", &arguments->solutions,
                      "Check only this one of the problem's solutions", "FILE"},
                     {"--all-tests", &arguments->all_tests,
                      "Run slow solutions on every test, even after two timeouts"},
                     {"--debug", &arguments->debug,
                      "Also look for undefined behaviour in the solutions and tools"}},
      .run = [arguments](Session& session) { return verify_problems(session, *arguments); }};
  arguments->rerun.add_to(command.parameters);
  return command;
}

}  // namespace judge
