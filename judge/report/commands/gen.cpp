#include "judge/report/commands/gen.h"

#include <fmt/format.h>

#include <nlohmann/json.hpp>

#include "judge/base/text.h"

namespace judge {
namespace {

std::vector<Change> all_changes(const Prepared& prepared) {
  std::vector<Change> changes = prepared.changes;
  changes.insert(changes.end(), prepared.damage.begin(), prepared.damage.end());
  return changes;
}

}  // namespace

nlohmann::ordered_json generation_json(const Prepared& prepared, bool is_in_order) {
  auto changes = nlohmann::ordered_json::array();
  for (const Change& change : all_changes(prepared)) {
    changes.push_back(
        {{"test", change.test}, {"change", name_of(change.kind)}, {"cause", change.cause}});
  }
  return {{"problem", prepared.suite.problem},
          {"tests", prepared.suite.tests.size()},
          {"drift", !is_in_order},
          {"wrote_files", prepared.wrote_files},
          {"wrote_lock", prepared.wrote_lock},
          {"changes", changes}};
}

void write_generation(Terminal& terminal, const Prepared& prepared, bool is_in_order) {
  const std::string& id = prepared.suite.problem;
  const char* state = prepared.wrote_files ? "written, and as locked" : "up to date";
  if (prepared.wrote_lock) state = "lock.json updated";
  if (!is_in_order) state = "not as locked";
  terminal.out << fmt::format("{}: {}, {}\n", paint(terminal, Tone::bold, id),
                              count_of(prepared.suite.tests.size(), "test"),
                              paint(terminal, is_in_order ? Tone::good : Tone::bad, state));
  for (const Change& change : all_changes(prepared))
    terminal.out << "  " << printable(describe(change)) << '\n';
  if (prepared.has_drifted()) {
    terminal.out << fmt::format("If that is meant, run `judge gen --update {}`.\n",
                                shell_quoted(id));
  } else if (!is_in_order) {
    terminal.out << fmt::format("To restore the files, run `judge gen {}`.\n", shell_quoted(id));
  }
}

}  // namespace judge
