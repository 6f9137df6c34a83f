#include "judge/report/commands/validate.h"

#include <nlohmann/json.hpp>

#include "judge/base/text.h"

namespace judge {

void write_validation(Terminal& terminal, const ValidationReport& report) {
  for (const ValidatedInput& input : report.inputs) {
    terminal.out << printable(input.file) << ": ";
    if (input.is_legal) {
      terminal.out << paint(terminal, Tone::good, "legal")
                   << (input.groups.empty() ? "" : ", in " + printable(join(input.groups, ", ")));
    } else {
      terminal.out << paint(terminal, Tone::bad, "illegal") << ": "
                   << printable_lines(input.complaint);
    }
    terminal.out << '\n';
  }
}

nlohmann::ordered_json validation_json(const ValidationReport& report) {
  auto files = nlohmann::ordered_json::array();
  for (const ValidatedInput& input : report.inputs) {
    files.push_back({{"file", input.file},
                     {"valid", input.is_legal},
                     {"groups", input.groups},
                     {"message", input.complaint}});
  }
  return {{"problem", report.problem}, {"files", files}};
}

}  // namespace judge
