#include <fmt/format.h>
#include <algorithm>
#include "judge/base/error.h"
#include "judge/base/folder_lock.h"
#include "judge/base/text.h"
#include "judge/cli/commands.h"
#include "judge/formats/convert/convert.h"
#include "judge/formats/project/moving_in.h"
#include "judge/formats/project/problem_config.h"
#include "judge/formats/project/write.h"
#include "judge/problem/testdata/prepare.h"

namespace judge {
namespace {

struct ImportArguments {
  std::string path;
  std::string id;
  bool skips_runs = false;
};

Exit import_problem(Session& session, const ImportArguments& arguments) {
  const fs::path root = session.project().root();
  const Problem problem = session.problem(
      fs::is_directory(arguments.path) ? (arguments.path / fs::path()).native() : arguments.path);
  if (problem.origin.workspace) throw UsageError(arguments.path + " is in this project already");
  const std::string id = arguments.id.empty() ? problem.id : arguments.id;
  if (const auto fault = fault_in_problem_id(id))
    throw UsageError(*fault + "; give another with --id");
  const FolderLock lock(root, session.progress());
  if (std::ranges::count(Project(root).problem_ids(), id) > 0)
    throw UsageError(fmt::format("there is a problem \"{}\" already; give another --id", id));

  Engine& engine = session.engine(true);
  const Prepared prepared = prepare(problem, engine);
  const TempDir draft(root, ".import-");
  const std::vector<std::string> warnings = convert(
      problem, prepared, {project_target(), draft.path(), id, !arguments.skips_runs}, engine);
  move_into_project(draft.path(), id, root);
  for (const std::string& warning : warnings) session.progress().warn(warning);
  if (session.options().json) {
    session.print_json(
        {{"problem", id}, {"tests", prepared.suite.tests.size()}, {"warnings", warnings}});
  } else {
    session.terminal().out << printable_lines(
        fmt::format("Added {} to config.json, with {}. Next:\n  judge verify {}\n", id,
                    count_of(prepared.suite.tests.size(), "test"), shell_quoted(id)));
  }
  return Exit::success;
}

}  // namespace

CliCommand import_command() {
  auto arguments = std::make_shared<ImportArguments>();
  return {
      .name = "import",
      .summary = "Copy a problem in any format into this project",
      .examples = {"judge import ~/contest/bridges", "judge import a-plus-b.zip --id sum"},
      .parameters = {{"PATH", &arguments->path, "A package's folder or archive", "", true},
                     {"--id", &arguments->id, "Its id here (default: the package's name)", "ID"},
                     {"--no-verify", &arguments->skips_runs,
                      "Do not run the jury's solutions on the copy"}},
      .run = [arguments](Session& session) { return import_problem(session, *arguments); }};
}

}  // namespace judge
