#include "judge/report/commands/counterexample.h"

#include <nlohmann/json.hpp>

#include "judge/base/text.h"
#include "judge/report/terminal_excerpts.h"

namespace judge {

void write_counterexample(Terminal& terminal, const Counterexample& counterexample, Cache& cache) {
  const bool is_folded = terminal.height > 0;
  const std::size_t max_lines = is_folded ? std::clamp(terminal.height - 16, 6, 25) : 25;
  const std::size_t max_bytes = 32 * max_lines;
  write_excerpt(terminal, "input", head_of(counterexample.input, max_lines, max_bytes));
  if (counterexample.input.size() > max_bytes || lines_of(counterexample.input).size() > max_lines)
    write_excerpt(terminal, "in full", shown(keep_input(cache, counterexample.input)));
  if (const auto& excerpts = counterexample.result.excerpts) write_outputs(terminal, *excerpts);
  if (!counterexample.result.message.empty())
    write_excerpt(terminal, "cause", counterexample.result.message);
}

nlohmann::ordered_json counterexample_json(const Counterexample& counterexample) {
  const FailureExcerpts excerpts =
      counterexample.result.excerpts ? *counterexample.result.excerpts : FailureExcerpts{};
  nlohmann::ordered_json fields{{"verdict", code_of(counterexample.result.verdict)},
                                {"input", counterexample.input},
                                {"expected", excerpts.expected},
                                {"actual", excerpts.actual},
                                {"message", counterexample.result.message},
                                {"minimal", counterexample.is_minimal}};
  if (counterexample.is_unvalidated) fields["legality_unchecked"] = true;
  return fields;
}

}  // namespace judge
