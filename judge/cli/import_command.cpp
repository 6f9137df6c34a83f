#include <fmt/format.h>
#include <algorithm>
#include "judge/base/error.h"
#include "judge/base/folder_lock.h"
#include "judge/base/text.h"
#include "judge/cli/commands.h"
#include "judge/config/json.h"
#include "judge/formats/project/config_text.h"
#include "judge/formats/project/moving_in.h"
#include "judge/formats/project/problem_config.h"
#include "judge/formats/project/write.h"
#include "judge/problem/testdata/prepare.h"
#include "judge/problem/testdata/validation.h"
#include "judge/run/toolchain/languages.h"
#include "judge/run/toolchain/sources.h"

namespace judge {
namespace {

struct ImportArguments {
  std::string path;
  std::string id;
};

ImportedPrograms programs_to_import(const Problem& problem, const Prepared& prepared,
                                    Engine& engine) {
  ImportedPrograms programs;
  for (const Tool& tool : prepared.tools.validators) {
    if (programs.validators.empty() && accepts_every_test(tool, problem, prepared.suite, engine))
      programs.validators.push_back(tool);
  }
  const Languages& languages = engine.toolchain.languages();
  for (const Solution& solution : problem.jury.solutions) {
    const std::optional<std::string> language = language_of(solution.program, languages);
    if (language && std::ranges::count(languages, *language, &Language::id) > 0) {
      try {
        programs.solutions.emplace_back(
            &solution, load_solution(solution.program, problem.source_rules(), languages));
      } catch (const UsageError& error) {
        engine.progress.warn(solution.name + " is left out: " + error.what());
      }
    } else {
      engine.progress.warn(solution.name +
                           " is left out: it is in none of the project's languages");
    }
  }
  return programs;
}

// Tries each way to write the groups in the draft, as a project of its own. Gives the entry that
// scores as the original does.
std::string faithful_entry(ImportedProblem& imported, const Suite& original, const std::string& id,
                           const fs::path& draft, Engine& engine) {
  std::string cause = "its groups score in a way that config.json cannot say";
  for (const nlohmann::ordered_json& groups : imported.scorings) {
    imported.entry["groups"] = groups;
    write_file(draft / config_file_name, json_text({{"problems", {{id, imported.entry}}}}));
    try {
      const Prepared copy =
          prepare(Project(draft).problem(id), engine,
                  {.mode = PrepareOptions::Mode::update, .warns_of_repairs = false});
      if (scores_alike(original, copy.suite, imported.test_names))
        return json_text(imported.entry, 2);
    } catch (const UsageError& error) {
      if (&groups == imported.scorings.data())
        cause += "\n" + replace_all(error.what(), shown(draft) + "/", "");
    }
  }
  throw UsageError(
      fmt::format("a project cannot hold {}, so use it where it is: {}", original.problem, cause));
}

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

  Engine& engine = session.engine();
  const Prepared prepared = prepare(problem, engine);
  const TempDir draft(root, ".import-");
  ImportedProblem imported = write_imported(
      problem, prepared.suite, programs_to_import(problem, prepared, engine), id, draft.path());
  const std::string config =
      with_problem(read_file(root / config_file_name), id,
                   faithful_entry(imported, prepared.suite, id, draft.path(), engine));
  move_into_project(draft.path(), id, root, config);

  for (const std::string& warning : imported.warnings) session.progress().warn(warning);
  if (session.options().json) {
    session.print_json(
        {{"problem", id}, {"tests", imported.test_names.size()}, {"warnings", imported.warnings}});
  } else {
    session.terminal().out << printable_lines(
        fmt::format("Added {} to config.json, with {}. Next:\n  judge verify {}\n", id,
                    count_of(imported.test_names.size(), "test"), shell_quoted(id)));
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
                     {"--id", &arguments->id, "Its id here (default: the package's name)", "ID"}},
      .run = [arguments](Session& session) { return import_problem(session, *arguments); }};
}

}  // namespace judge
