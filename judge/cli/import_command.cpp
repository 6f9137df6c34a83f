#include <fmt/format.h>
#include <algorithm>
#include "judge/base/error.h"
#include "judge/base/folder_lock.h"
#include "judge/base/text.h"
#include "judge/cli/commands.h"
#include "judge/cli/each_problem.h"
#include "judge/config/json.h"
#include "judge/formats/common/contest_keys.h"
#include "judge/formats/common/package_files.h"
#include "judge/formats/convert/convert.h"
#include "judge/formats/project/config_text.h"
#include "judge/formats/project/moving_in.h"
#include "judge/formats/project/problem_config.h"
#include "judge/formats/project/scaffold.h"
#include "judge/formats/project/write.h"
#include "judge/problem/testdata/prepare.h"

namespace judge {
namespace {

struct ImportArguments {
  std::string path;
  std::string id;
  bool skips_runs = false;
};

struct Imported {
  std::string id;
  std::size_t tests;
  std::vector<std::string> warnings;
  bool is_exercise;

  nlohmann::ordered_json json() const {
    return {{"problem", id}, {"tests", tests}, {"warnings", warnings}};
  }
};

// Among several, --id goes before each name. Namesakes have their paths for ids by now.
std::string id_for(const Problem& problem, const ImportArguments& arguments, bool is_alone) {
  std::string id = arguments.id;
  if (id.empty() || !is_alone) {
    const fs::path name = problem.id.find('/') == std::string::npos
                              ? fs::path(problem.id)
                              : fs::path(problem.id).lexically_relative(arguments.path);
    id += (id.empty() ? "" : "-") + replace_all(name, "/", "-");
  }
  if (const auto fault = fault_in_problem_id(id))
    throw UsageError(*fault + "; give another with --id");
  return id;
}

// All that it writes is in `root`, which becomes a project with the first problem.
Imported import_problem(Session& session, Problem problem, const std::string& id,
                        const fs::path& root, const ImportArguments& arguments) {
  if (problem.origin.workspace) throw UsageError(arguments.path + " is in this project already");
  const auto require_free_id = [&] {
    if (fs::exists(root / config_file_name) &&
        std::ranges::count(Project(root).problem_ids(), id) > 0)
      throw UsageError(fmt::format("there is a problem \"{}\" already; give another --id", id));
  };
  require_free_id();
  // The summary names an exercise's limits, once.
  if (problem.policy.is_exercise) problem.limits.lacks_time = problem.limits.lacks_memory = false;
  Engine& engine = session.engine(true);
  const Prepared prepared = prepare(problem, engine);
  const TempDir draft(root, ".import-");
  const std::vector<std::string> warnings = convert(
      problem, prepared, {project_target(), draft.path(), id, !arguments.skips_runs}, engine);
  const FolderLock lock(root, session.progress());
  require_free_id();
  if (!fs::exists(root / config_file_name)) create_bare_project(root);
  move_into_project(draft.path(), id, root);
  return {id, prepared.suite.tests.size(), warnings, problem.policy.is_exercise};
}

std::string next_step(const std::vector<Imported>& all) {
  if (std::ranges::none_of(all, &Imported::is_exercise))
    return "Next:\n  judge verify" + (all.size() == 1 ? " " + shell_quoted(all.front().id) : "") +
           "\n";
  return fmt::format(R"(
Unless config.json says otherwise, a run gets {:g} s and {} MiB, and an exercise is worth 100 points.
Settings there go into an exercise, or into "defaults" for all, such as:
  "defaults": {{"marks": 1, "visible": true, "flags": "-Wall -Werror", "exact_spacing": true}}
Next:
  judge grade SUBMISSIONS
)",
                     assumed_limits.time_s, assumed_limits.memory_mib);
}

// In a project with other problems, it would change what commands do with those.
void keep_contest(Session& session, const std::string& path, const fs::path& root,
                  const std::map<std::string, std::string>& ids) {
  try {
    Contest contest = session.contest({path});
    if (!contest.is_described) return;
    const FolderLock lock(root, session.progress());
    if (const Project project(root); project.contest() || project.problem_ids().size() > ids.size())
      throw UsageError("this project has other problems, or a contest of its own");
    for (ContestProblem& problem : contest.problems) {
      if (!ids.contains(problem.argument)) throw UsageError(problem.argument + " was not imported");
      problem.argument = ids.at(problem.argument);
    }
    replace_file(root / config_file_name, with_contest(read_file(root / config_file_name),
                                                       json_text(contest_keys(contest), 2)));
  } catch (const UsageError& error) {
    session.progress().warn(
        fmt::format("the contest's letters and rules are not kept: {}", error.what()));
  }
}

Exit import_problems(Session& session, const ImportArguments& arguments) {
  const std::optional<fs::path> around = Project::find_root(fs::current_path());
  const fs::path root = around ? session.project().root() : fs::current_path();
  const std::string path =
      fs::is_directory(arguments.path) ? (arguments.path / fs::path()).native() : arguments.path;
  const std::vector<std::string> names = session.problem_arguments({path});
  if (names.size() == 1 && !fs::exists(names.front()) && !around)
    throw UsageError(arguments.path + " does not exist");
  std::vector<Imported> all;
  std::map<std::string, std::string> ids;  // By the problems' arguments.
  const std::vector<Failure> failures = for_each_problem(
      session, names,
      [&](const Problem& problem) {
        const Imported one = import_problem(
            session, problem, id_for(problem, arguments, names.size() == 1), root, arguments);
        for (const std::string& warning : one.warnings) session.progress().warn(warning);
        ids[problem.origin.argument] = one.id;
        return [&, one] {
          all.push_back(one);
          if (!session.options().json)
            session.terminal().out << printable_lines(fmt::format(
                "Added {} to config.json, with {}.\n", one.id, count_of(one.tests, "test")));
        };
      },
      Concurrency::one_by_one);
  if (names.size() > 1 && !all.empty()) keep_contest(session, path, root, ids);
  if (session.options().json) {
    auto list = nlohmann::ordered_json::array();
    for (const Imported& one : all) list.push_back(one.json());
    session.print_json(names.size() == 1 ? list.front()
                                         : with_failures({{"problems", list}}, failures));
  } else if (!all.empty()) {
    session.terminal().out << printable_lines(next_step(all));
  }
  return worst_of(Exit::success, failures);
}

}  // namespace

CliCommand import_command() {
  auto arguments = std::make_shared<ImportArguments>();
  return {
      .name = "import",
      .summary = "Copy problems or exercises in any format into a project here",
      .examples = {"judge import lab2/tests", "judge import ~/contest/bridges",
                   "judge import a-plus-b.zip --id sum"},
      .parameters =
          {{"PATH", &arguments->path,
            "A package, a folder of tests, or a folder or an archive of several", "", true},
           {"--id", &arguments->id,
            "Its id here, or for several the start of each id (default: its own name)", "ID"},
           {"--no-verify", &arguments->skips_runs, "Do not run the jury's solutions on the copy"}},
      .run = [arguments](Session& session) { return import_problems(session, *arguments); }};
}

}  // namespace judge
