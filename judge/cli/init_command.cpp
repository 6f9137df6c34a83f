#include <fmt/format.h>

#include <nlohmann/json.hpp>

#include "judge/base/text.h"
#include "judge/cli/commands.h"
#include "judge/cli/session.h"
#include "judge/formats/catalog/formats.h"
#include "judge/formats/project/scaffold.h"

namespace judge {
namespace {

struct InitArguments {
  std::string folder = ".";
  bool empty = false;
  std::string workflow;
};

// It is in a repository, or has problems of its own.
bool is_in_use(const fs::path& folder) {
  return fs::is_directory(folder) &&
         (repository_around(fs::canonical(folder)) || fs::exists(folder / config_file_name) ||
          search_folder(folder).may_hold_problems());
}

Exit start_project(Session& session, const InitArguments& arguments) {
  std::optional<JudgeSource> source;
  if (!arguments.workflow.empty()) source.emplace(arguments.workflow);
  const bool is_new = !source || !is_in_use(arguments.folder);
  if (is_new)
    create_project(arguments.folder, arguments.empty ? Examples::left_out : Examples::included);
  const fs::path root = fs::canonical(arguments.folder);
  const bool is_project = fs::exists(root / config_file_name);
  const fs::path workflow = source ? add_workflow(root, *source) : "";
  if (!Project::find_root(root) && !search_folder(root).may_hold_problems())
    session.progress().warn(
        "there is no problem here to review yet; `judge init` starts a project");
  if (session.options().json) {
    nlohmann::ordered_json fields{
        {"root", root.string()},
        {"problems", is_project ? Project(root).problem_ids() : std::vector<std::string>()}};
    if (source) fields["workflow"] = workflow.string();
    session.print_json(fields);
    return Exit::success;
  }
  if (source)
    session.terminal().out << "Wrote " << printable(shown(workflow))
                           << ", which reviews each pull request.\n";
  if (!is_new) return Exit::success;
  const std::string enter =
      arguments.folder == "." ? "" : "  cd " + shell_quoted(arguments.folder) + "\n";
  session.terminal().out << printable_lines(fmt::format(
      "Started a project in {}. Next:\n{}{}  judge new ID        add a problem of your own\n",
      root.string(), enter,
      arguments.empty ? "" : "  judge run office    see one of its three problems judged\n"));
  return Exit::success;
}

}  // namespace

CliCommand init_command() {
  auto arguments = std::make_shared<InitArguments>();
  return {.name = "init",
          .summary = "Start a project",
          .examples = {"judge init demo", "judge init contest --empty",
                       "judge init --workflow OWNER/judge@v2.0.0"},
          .parameters = {{"DIR", &arguments->folder, "Where (default: the current folder)"},
                         {"--empty", &arguments->empty, "Leave out the three example problems"},
                         {"--workflow", &arguments->workflow,
                          "Add a GitHub workflow for pull requests, which gets judge from there; "
                          "an existing repository gets nothing else",
                          "OWNER/NAME@REF"}},
          .run = [arguments](Session& session) { return start_project(session, *arguments); }};
}

}  // namespace judge
