#include <fmt/format.h>

#include <nlohmann/json.hpp>

#include "judge/base/text.h"
#include "judge/cli/commands.h"
#include "judge/cli/session.h"
#include "judge/formats/scaffold.h"

namespace judge {
namespace {

struct InitArguments {
  std::string folder = ".";
  bool empty = false;
};

Exit start_project(Session& session, const InitArguments& arguments) {
  create_project(arguments.folder, arguments.empty ? Examples::left_out : Examples::included);
  const Project project(arguments.folder);
  if (session.options().json) {
    session.print_json({{"root", project.root().string()}, {"problems", project.problem_ids()}});
    return Exit::success;
  }
  const std::string enter =
      arguments.folder == "." ? "" : "  cd " + shell_quoted(arguments.folder) + "\n";
  session.terminal().out << printable_lines(fmt::format(
      "Started a project in {}. Next:\n{}{}  judge new ID        add a problem of your own\n",
      project.root().string(), enter,
      arguments.empty ? "" : "  judge run office    see one of its three problems judged\n"));
  return Exit::success;
}

}  // namespace

CliCommand init_command() {
  auto arguments = std::make_shared<InitArguments>();
  return {.name = "init",
          .summary = "Start a project",
          .examples = {"judge init demo", "judge init contest --empty"},
          .parameters = {{"DIR", &arguments->folder, "Where (default: the current folder)"},
                         {"--empty", &arguments->empty, "Leave out the three example problems"}},
          .run = [arguments](Session& session) { return start_project(session, *arguments); }};
}

}  // namespace judge
