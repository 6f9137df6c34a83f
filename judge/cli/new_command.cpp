#include <fmt/format.h>

#include <nlohmann/json.hpp>

#include "judge/base/text.h"
#include "judge/cli/commands.h"
#include "judge/cli/session.h"
#include "judge/formats/project/scaffold.h"

namespace judge {
namespace {

struct NewArguments {
  std::string id;
  std::string kind = problem_kinds().front();
};

Exit start_problem(Session& session, const NewArguments& arguments) {
  const auto& [id, kind] = arguments;
  const fs::path root = session.project().root();
  std::vector<std::string> files;
  for (const fs::path& file : add_problem(root, id, kind, session.progress()))
    files.push_back(file.lexically_relative(root));
  if (session.options().json) {
    session.print_json({{"problem", id}, {"kind", kind}, {"files", files}});
    return Exit::success;
  }
  session.terminal().out << printable_lines(fmt::format(
      "Added {0} to config.json, as a small problem that works:\n  {1}\nMake it yours, and then:\n"
      "  judge gen --update {2}\n  judge verify {2}\n",
      id, join(files, "\n  "), shell_quoted(id)));
  return Exit::success;
}

}  // namespace

CliCommand new_command() {
  auto arguments = std::make_shared<NewArguments>();
  return {.name = "new",
          .summary = "Add a small working problem to the project",
          .examples = {"judge new bridges", "judge new guess --kind interactive"},
          .parameters = {{"ID", &arguments->id, "Names the problem and its folders", "", true},
                         {"--kind", &arguments->kind,
                          fmt::format("One of {} (default: {})", join(problem_kinds(), ", "),
                                      arguments->kind),
                          "KIND"}},
          .run = [arguments](Session& session) { return start_problem(session, *arguments); }};
}

}  // namespace judge
