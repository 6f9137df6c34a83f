#include "judge/search/stress/seeded_inputs.h"

#include <fmt/format.h>

#include "judge/base/text.h"

namespace judge {
namespace {

// Simple generators print a space after every number, which no real test has.
std::string without_trailing_spaces(const std::string& text) {
  std::string tidy;
  for (const std::string_view line : lines_of(text))
    tidy.append(line.substr(0, line.find_last_not_of(" \t\r") + 1)) += '\n';
  return tidy;
}

}  // namespace

SeededInputs::SeededInputs(Engine& engine, const Tool& generator, Recipe recipe,
                           const Limits& limits, std::uint64_t first_seed)
    : engine_(engine),
      generator_(engine, generator, limits),
      recipe_(std::move(recipe)),
      first_seed_(first_seed) {
  const auto works = [&](const Recipe& tried) {
    return engine.executor.run([&](Worker& worker) {
      return engine.actions.run(generator_.action(tried, first_seed, false), Caching::off, worker)
          .outcome.exited_with(0);
    });
  };
  if (join(recipe_.arguments, " ").find("{seed}") != std::string::npos) return;
  Recipe seeded = recipe_;
  seeded.arguments.emplace_back("{seed}");
  // One that draws its own seed may refuse an argument.
  if (works(seeded) || !works(recipe_)) recipe_ = std::move(seeded);
}

InputSeries::Maker SeededInputs::next() {
  return [this, number = count_++](Worker& worker) { return at(number, worker); };
}

Candidate SeededInputs::at(std::size_t number, Worker& worker) const {
  const std::uint64_t seed = first_seed_ + number;
  const Action action = generator_.action(recipe_, seed, false);
  const ActionResult run = engine_.actions.run(action, Caching::off, worker);
  if (!run.outcome.exited_with(0))
    throw ToolError(fmt::format("with the seed {}, {}", seed, describe_failure(action, run)));
  if (run.output.size == 0)
    throw ToolError(action.program.name() + " printed nothing; it must print an input on stdout");
  return {.text = without_trailing_spaces(run.output.text()),
          .origin = fmt::format("{} with the seed {}", action.program.name(), seed),
          .is_probed = false};
}

}  // namespace judge
