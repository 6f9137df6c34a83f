#include <fmt/format.h>

#include <nlohmann/json.hpp>

#include "judge/base/error.h"
#include "judge/base/text.h"
#include "judge/cli/commands.h"
#include "judge/cli/session.h"
#include "judge/formats/convert/convert.h"
#include "judge/formats/convert/destination.h"
#include "judge/formats/convert/targets.h"
#include "judge/formats/gradescope/autograder.h"
#include "judge/formats/writing/draft.h"
#include "judge/verify/verification.h"

namespace judge {
namespace {

constexpr const char* zip_advice =
    "its system takes a zip; for one, end the destination's name in .zip";

struct ExportArguments {
  std::string problem;
  std::string destination;
  std::string format = package_targets().front().name;
  bool skips_runs = false;
};

// Empty if `verify` passes the problem.
std::string readiness_warning(Problem problem, Session& session) {
  problem.limits.lacks_time = problem.limits.lacks_memory = false;  // The user has heard of those.
  std::vector<std::string> failed;
  for (const Check& check : verify(problem, session.engine(), {}).checks) {
    if (check.status() == Check::Status::failed) failed.push_back(check.name);
  }
  if (failed.empty()) return "";
  return fmt::format("{} is not ready: it fails the checks of its {}; see `{} verify {}`",
                     problem.id, join(failed, ", "), session.invocation(),
                     shell_quoted(problem.origin.argument));
}

struct Exported {
  std::string problem{};
  std::size_t tests = 0;
  std::vector<std::string> warnings{};
  bool is_contest = false;

  void add(const Problem& one, std::size_t its_tests) {
    problem += problem.empty() ? one.id : ", " + one.id;
    tests += its_tests;
  }
};

// "." is all that the current folder has.
std::vector<std::string> given_problems(const ExportArguments& arguments) {
  return arguments.problem == "." ? std::vector<std::string>() : std::vector{arguments.problem};
}

// Those of the global options that change a score.
std::vector<std::string> grading_options(const GlobalOptions& options) {
  std::vector<std::string> words;
  words.reserve(options.preferred_languages.size() + 2);
  for (const std::string& id : options.preferred_languages) words.push_back("--language=" + id);
  if (options.time_limit_s > 0)
    words.push_back(fmt::format("--time-limit={}", options.time_limit_s));
  if (options.memory_limit_mib > 0)
    words.push_back(fmt::format("--memory-limit={}", options.memory_limit_mib));
  return words;
}

// An assignment there has one autograder, so it may hold several problems.
Exported export_autograder(Session& session, const ExportArguments& arguments) {
  Destination destination(arguments.destination);
  std::vector<Problem> problems;
  for (const std::string& argument : session.problem_arguments(given_problems(arguments))) {
    destination.require_apart_from(problems.emplace_back(session.problem(argument)));
    if (std::ranges::count(problems, problems.back().id, &Problem::id) > 1)
      throw UsageError(fmt::format("two problems are named {}; rename one", problems.back().id));
  }
  if (problems.empty()) throw UsageError("there is no problem to export");
  Engine& engine = session.engine(true);
  Autograder autograder(destination.make_draft(false), grading_options(session.options()), engine);
  if (is_inside_project()) autograder.add_languages_of(session.project().root() / config_file_name);
  Exported exported;
  for (const Problem& problem : problems) {
    const Prepared prepared = prepare(problem, engine);
    prepared.require_locked();
    autograder.add(problem, prepared);
    exported.add(problem, prepared.suite.tests.size());
    if (!arguments.skips_runs) exported.warnings.push_back(readiness_warning(problem, session));
  }
  std::ranges::move(autograder.finish(), std::back_inserter(exported.warnings));
  if (!destination.is_zip()) exported.warnings.emplace_back(zip_advice);
  destination.publish();
  return exported;
}

Exported write_package(Session& session, const Problem& problem, const Conversion& conversion) {
  Engine& engine = session.engine(true);
  const Prepared prepared = prepare(problem, engine);
  prepared.require_locked();
  std::vector<std::string> warnings = convert(problem, prepared, conversion, engine);
  if (conversion.runs_solutions) warnings.push_back(readiness_warning(problem, session));
  return {problem.id, prepared.suite.tests.size(), std::move(warnings)};
}

Exported export_package(Session& session, const ExportArguments& arguments, const Target& target) {
  const Problem problem = session.problem(arguments.problem);
  Destination destination(arguments.destination);
  destination.require_apart_from(problem);
  const fs::path draft = destination.make_draft(target.packing == Packing::folder_in_zip);
  Exported exported =
      write_package(session, problem, {target, draft, problem.id, !arguments.skips_runs});
  if (target.packing == Packing::only_as_zip && !destination.is_zip())
    exported.warnings.emplace_back(zip_advice);
  destination.publish();
  return exported;
}

// A folder for each problem. Unless all can be written, nothing is.
Exported export_contest(Session& session, const ExportArguments& arguments, const Target& target) {
  if (target.write_contest == nullptr)
    throw UsageError(
        fmt::format("the format {} has no contests; export each problem by itself", target.name));
  Contest contest = session.contest(given_problems(arguments));
  if (contest.problems.empty()) throw UsageError("there is no problem to export");
  Destination destination(arguments.destination);
  std::vector<Problem> problems;
  std::set<std::string> names;
  for (ContestProblem& listed : contest.problems) {
    destination.require_apart_from(problems.emplace_back(session.problem(listed.argument)));
    listed.argument = short_name_of(problems.back().id);
    if (!names.insert(lower_case(listed.argument)).second)
      throw UsageError(fmt::format("two problems are named {}; rename one", listed.argument));
  }
  const fs::path draft = destination.make_draft(true);
  Exported exported{.is_contest = true};
  for (const Problem& problem : problems) {
    Conversion conversion{target, draft / short_name_of(problem.id), problem.id,
                          !arguments.skips_runs};
    if (contest.is_described) conversion.ranking = contest.ranking;
    fs::create_directory(conversion.folder);
    const Exported one = write_package(session, problem, conversion);
    exported.add(problem, one.tests);
    for (const std::string& warning : one.warnings) {
      if (!warning.empty()) exported.warnings.push_back(problem.id + ": " + warning);
    }
  }
  std::ranges::move(target.write_contest(contest, draft), std::back_inserter(exported.warnings));
  destination.publish();
  return exported;
}

Exported export_any(Session& session, const ExportArguments& arguments) {
  if (arguments.format == autograder_format) return export_autograder(session, arguments);
  const Target& target = *std::ranges::find(package_targets(), arguments.format, &Target::name);
  const bool is_whole = (arguments.problem == "." && is_project_folder(".")) ||
                        session.Catalog::problem_arguments({arguments.problem}).size() > 1;
  return is_whole ? export_contest(session, arguments, target)
                  : export_package(session, arguments, target);
}

Exit run_export(Session& session, const ExportArguments& arguments) {
  auto [problem, tests, warnings, is_contest] = export_any(session, arguments);
  std::erase(warnings, "");
  for (const std::string& warning : warnings) session.progress().warn(warning);
  if (session.options().json) {
    session.print_json({{"problem", problem},
                        {"folder", arguments.destination},
                        {"package_format", arguments.format},
                        {"tests", tests},
                        {"warnings", warnings}});
  } else {
    Terminal& terminal = session.terminal();
    terminal.out << fmt::format("{}: wrote a {} {} with {} to {}\n",
                                paint(terminal, Tone::bold, problem), arguments.format,
                                is_contest ? "contest" : "package", count_of(tests, "test"),
                                printable(arguments.destination));
  }
  return Exit::success;
}

}  // namespace

CliCommand export_command() {
  auto arguments = std::make_shared<ExportArguments>();
  std::vector<std::string> formats;
  for (const Target& target : package_targets()) formats.emplace_back(target.name);
  formats.emplace_back(autograder_format);
  return {.name = "export",
          .summary = "Write a problem or a contest for a contest system or Gradescope",
          .examples = {"judge export office out/office",
                       "judge export office office.zip --format domjudge",
                       "judge export . out/spring --format cms",
                       "judge export . autograder.zip --format gradescope",
                       "judge export ~/polygon/a-plus-b.zip out/aplusb --format cms"},
          .parameters = {{"PROBLEM", &arguments->problem,
                          "An id, a package, a contest's folder, or . for the project", "", true},
                         {"DEST", &arguments->destination,
                          "A folder or a .zip: new, or an earlier export", "", true},
                         {"--format", &arguments->format,
                          "The package's format (default: " + arguments->format + ")", "FORMAT",
                          false, formats},
                         {"--no-verify", &arguments->skips_runs,
                          "Neither verify the problem nor run its solutions on the package"}},
          .run = [arguments](Session& session) { return run_export(session, *arguments); }};
}

}  // namespace judge
