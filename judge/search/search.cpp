#include "judge/search/search.h"

#include "judge/base/error.h"
#include "judge/search/minimize.h"
#include "judge/search/small_inputs.h"

namespace judge {
namespace {

// The validators, and the sources with their probes, so that each is then found in the cache.
void build_ahead(Engine& engine, const Prepared& prepared, const std::vector<Source>& sources) {
  const std::vector<Tool>& validators = prepared.tools.validators;
  const std::size_t count = validators.size() + 2 * sources.size();
  const Stage stage(engine.progress, "compiling", count);
  engine.executor.for_each(count, [&](std::size_t i, Worker& worker) {
    if (i < validators.size()) {
      Validators::build_ahead(engine.toolchain, validators[i], true, worker);
    } else if (i -= validators.size(); i < sources.size()) {
      build_probe(sources[i], SearchBuild::traced, prepared.suite.task, engine.toolchain, worker);
    } else {
      engine.toolchain.build(sources[i - sources.size()], worker);
    }
    stage.advance();
  });
}

std::vector<Suspect> build_suspects(Engine& engine, const Problem& problem,
                                    const Prepared& prepared, const Search::Options& options) {
  const std::optional<Source>& against = options.oracle.against;
  std::vector<Source> sources = options.suspects;
  if (against) sources.push_back(*against);
  if (!problem.jury.reference.path.empty()) sources.push_back(reference_source(problem, engine));
  build_ahead(engine, prepared, sources);

  std::vector<Suspect> suspects;
  for (const Source& source : options.suspects) {
    Program program =
        options.are_suspects_jurys ? engine.build_tool(source) : build_suspect(engine, source);
    suspects.push_back(traced(std::move(program), source, prepared.suite.task, engine));
  }
  if (against) build_suspect(engine, *against);  // The oracle would blame the problem for it.
  return suspects;
}

}  // namespace

Search::Search(Engine& engine, const Problem& problem, const Prepared& prepared,
               const Options& options)
    : engine_(engine),
      suspects_(build_suspects(engine, problem, prepared, options)),
      oracle_(engine, problem, prepared, options.oracle),
      maker_(engine, problem, prepared, oracle_) {}

Findings Search::ask(const Question& question, const Deadline& deadline) const {
  SmallInputs small(maker_, question.seed, question.first);
  // An observer needs what the validator says of each input.
  if (!question.observer && !oracle_.is_unchecked()) small.presume_legality();
  LargeInputs large(maker_, question.seed, deadline, question.only_middling);
  large.lower_max_bytes(question.max_bytes);
  const auto observe = [&](const InputSeries& series, const Trial& trial) {
    if (question.observer)
      question.observer(&series == &small ? Scale::small : Scale::large, trial);
  };
  return {run_lanes(engine_, oracle_, question.suspects,
                    {{&small, &large},
                     question.max_effort_s,
                     question.is_for_each,
                     observe,
                     question.head_start_s},
                    deadline),
          large.champions()};
}

Counterexample Search::shrunk(Counterexample counterexample, const Suspect& suspect,
                              const Deadline& deadline) const {
  const Stage stage(engine_.progress, "shrinking", 1);
  return engine_.executor.run([&](Worker& worker) {
    Counterexample smaller =
        scaled_down(std::move(counterexample), suspect, maker_, deadline, worker);
    // After that, each step would take as long as the time limit and gain little.
    if (smaller.result.verdict == Verdict::time_limit && smaller.blueprint &&
        std::ssize(smaller.input) > SmallInputs::max_bytes) {
      smaller.is_minimal = false;
      return smaller;
    }
    return minimized(std::move(smaller), suspect, oracle_, deadline, worker);
  });
}

Prepared prepare_for_search(const Problem& problem, Engine& engine, bool saves) {
  if (problem.task.is_output_only())
    throw UsageError(
        problem.id +
        " is output-only: a submission is no program that could be tried on new inputs");
  if (problem.task.unit_tests() != nullptr)
    throw UsageError(problem.id + " has unit tests, which take no inputs that could be made up");
  if (saves && !problem.origin.workspace)
    throw UsageError(problem.origin.argument +
                     " is a package, which judge never changes; leave out --save");
  Prepared prepared = prepare(problem, engine, {.allows_empty_groups = true});
  if (prepared.has_drifted()) engine.progress.warn(prepared.describe_drift());
  return prepared;
}

}  // namespace judge
