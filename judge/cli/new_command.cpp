#include <fmt/format.h>

#include <nlohmann/json.hpp>

#include "judge/base/text.h"
#include "judge/cli/commands.h"
#include "judge/cli/session.h"
#include "judge/formats/scaffold.h"

namespace judge {
namespace {

Exit start_problem(Session& session, const std::string& id) {
  const fs::path root = session.project().root();
  std::vector<std::string> files;
  for (const fs::path& file : add_problem(root, id, session.progress()))
    files.push_back(file.lexically_relative(root));
  if (session.options().json) {
    session.print_json({{"problem", id}, {"files", files}});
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
  auto id = std::make_shared<std::string>();
  return {.name = "new",
          .summary = "Add a small working problem to the project",
          .examples = {"judge new bridges"},
          .parameters = {{"ID", id.get(), "Names the problem and its folders", "", true}},
          .run = [id](Session& session) { return start_problem(session, *id); }};
}

}  // namespace judge
