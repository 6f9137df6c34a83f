#include <fmt/format.h>

#include <nlohmann/json.hpp>

#include "judge/base/text.h"
#include "judge/cli/commands.h"
#include "judge/cli/session.h"
#include "judge/formats/convert/convert.h"
#include "judge/formats/convert/destination.h"
#include "judge/formats/convert/targets.h"
#include "judge/verify/verification.h"

namespace judge {
namespace {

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

Exit run_export(Session& session, const ExportArguments& arguments) {
  const Problem problem = session.problem(arguments.problem);
  Destination destination(arguments.destination);
  destination.require_apart_from(problem);
  Engine& engine = session.engine(true);
  const Prepared prepared = prepare(problem, engine);
  prepared.require_locked();
  const Target& target = *std::ranges::find(package_targets(), arguments.format, &Target::name);
  const fs::path draft = destination.make_draft(target.packing == Packing::folder_in_zip);
  std::vector<std::string> warnings =
      convert(problem, prepared, {target, draft, problem.id, !arguments.skips_runs}, engine);
  if (target.packing == Packing::only_as_zip && !destination.is_zip())
    warnings.emplace_back("its system takes a zip; for one, end the destination's name in .zip");
  if (!arguments.skips_runs) warnings.push_back(readiness_warning(problem, session));
  std::erase(warnings, "");
  destination.publish();

  for (const std::string& warning : warnings) session.progress().warn(warning);
  const std::size_t tests = prepared.suite.tests.size();
  if (session.options().json) {
    session.print_json({{"problem", problem.id},
                        {"folder", arguments.destination},
                        {"package_format", arguments.format},
                        {"tests", tests},
                        {"warnings", warnings}});
  } else {
    Terminal& terminal = session.terminal();
    terminal.out << fmt::format("{}: wrote a {} package with {} to {}\n",
                                paint(terminal, Tone::bold, problem.id), arguments.format,
                                count_of(tests, "test"), printable(arguments.destination));
  }
  return Exit::success;
}

}  // namespace

CliCommand export_command() {
  auto arguments = std::make_shared<ExportArguments>();
  std::vector<std::string> formats;
  for (const Target& target : package_targets()) formats.emplace_back(target.name);
  return {.name = "export",
          .summary = "Write a problem as a package for a contest system",
          .examples = {"judge export office out/office",
                       "judge export office office.zip --format domjudge",
                       "judge export ~/polygon/a-plus-b.zip out/aplusb --format cms"},
          .parameters = {{"PROBLEM", &arguments->problem, "An id, or a package's path", "", true},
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
