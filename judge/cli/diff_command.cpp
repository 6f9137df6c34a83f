#include <nlohmann/json.hpp>

#include "judge/cli/commands.h"
#include "judge/cli/session.h"
#include "judge/report/changes.h"
#include "judge/scoring/saved_results.h"

namespace judge {
namespace {

struct DiffArguments {
  std::string old_file;
  std::string new_file;
};

Exit show_difference(Session& session, const DiffArguments& arguments) {
  const std::vector<Mark> before = read_marks(arguments.old_file);
  const std::vector<Mark> after = read_marks(arguments.new_file);
  const Changes changes = changes_between(before, after);
  session.present(changes, changes_to_json, write_changes);
  return changes.is_empty() ? Exit::success : Exit::fell_short;
}

}  // namespace

CliCommand diff_command() {
  auto arguments = std::make_shared<DiffArguments>();
  return {.name = "diff",
          .summary = "Whose scores moved between two scorings, and on which test",
          .examples = {"judge score office subs/ --json > new.json; judge diff old.json new.json"},
          .parameters = {{"OLD", &arguments->old_file,
                          "What --json of run, score, grade or batch collect printed", "", true},
                         {"NEW", &arguments->new_file, "The same, from a later scoring", "", true}},
          .run = [arguments](Session& session) { return show_difference(session, *arguments); }};
}

}  // namespace judge
