#include "judge/cli/audit_views.h"

#include <nlohmann/json.hpp>

#include "judge/base/error.h"
#include "judge/base/text.h"

namespace judge {

void require_sensible_seconds(double seconds) {
  const bool is_sensible = seconds > 0 && seconds <= 1e7;
  if (!is_sensible) throw UsageError("--seconds must be above 0, and at most 10000000");
}

void write_counterexample(Terminal& terminal, const Counterexample& find, const Referee& referee) {
  constexpr std::size_t most_lines = 25;
  constexpr std::size_t most_bytes = 800;
  write_excerpt(terminal, "input", head_of(find.input, most_lines, most_bytes));
  if (find.input.size() > most_bytes || lines_of(find.input).size() > most_lines)
    write_excerpt(terminal, "in full", shown(referee.keep(find.input)));
  if (const auto& evidence = find.result.evidence) {
    if (!evidence->expected.empty() || !evidence->actual.empty()) {
      write_excerpt(terminal, "expected", evidence->expected);
      write_excerpt(terminal, "actual", evidence->actual);
    }
    if (!evidence->error_output.empty()) write_excerpt(terminal, "stderr", evidence->error_output);
  }
  if (!find.result.message.empty()) write_excerpt(terminal, "cause", find.result.message);
}

nlohmann::ordered_json counterexample_json(const Counterexample& find) {
  const Evidence evidence = find.result.evidence ? *find.result.evidence : Evidence{};
  return {{"verdict", code_of(find.result.verdict)}, {"input", find.input},
          {"expected", evidence.expected},           {"actual", evidence.actual},
          {"message", find.result.message},          {"minimal", find.is_minimal}};
}

}  // namespace judge
