#include "judge/search/input_maker.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "judge/search/inputs/drafts.h"
#include "judge/search/inputs/edits.h"

namespace judge {
namespace {

constexpr std::size_t max_kept_draft_reads = 8000;
constexpr std::size_t max_outline_wishes = 256;
constexpr std::size_t max_outlined_reads = 4'000'000;

// The usual bounds on sizes and on their squares, rising.
std::vector<std::int64_t> round_sizes_below(std::int64_t size) {
  std::vector<std::int64_t> sizes;
  for (std::int64_t power = 1; power < size; power *= 10) {
    for (const std::int64_t hundredths : {100, 141, 150, 200, 250, 300, 316, 400, 447, 500, 707}) {
      const std::int64_t round = power * hundredths / 100;
      if (round < size && (sizes.empty() || sizes.back() < round)) sizes.push_back(round);
    }
  }
  return sizes;
}

Candidate candidate_from(InputDraft draft, const InputRules& rules) {
  Candidate candidate{
      .text = draft.text(),
      .origin = rules.is_learned() ? "the tests' layout" : "the validator's bounds"};
  if (draft.reads.size() <= max_kept_draft_reads)
    candidate.draft = std::make_shared<const InputDraft>(std::move(draft));
  return candidate;
}

}  // namespace

InputMaker::InputMaker(Engine& engine, const Problem& problem, const Prepared& prepared,
                       const Oracle& oracle)
    : engine_(engine), oracle_(oracle) {
  const Source& reference = oracle.answering_source();
  keywords_ =
      keywords_of(reference.files.at(reference.own_unit()), syntax_of(reference.own_unit()));
  for (const std::size_t index : oracle.scope().tests) {
    const TestCase& test = prepared.suite.tests.at(index);
    if (test.input.size <= oracle.scope().max_bytes) tests_.push_back(&test);
  }
  std::ranges::stable_sort(tests_, {}, [](const TestCase* test) { return test->input.size; });
  for (const auto& [path, tool] : prepared.tools.generators)
    generators_.try_emplace(path, engine, tool, problem.limits.tools);
  std::ranges::copy_if(problem.data.recipes, std::back_inserter(recipes_),
                       [](const Recipe& recipe) { return !recipe.is_composed(); });
  if (!oracle.takes_new_inputs()) {
    limitation_ =
        fmt::format("{} {}, so only its tests and recipes are tried, and nothing is shrunk",
                    problem.id, oracle.obstacle());
    return;
  }
  schema_ = engine.executor.run([&](Worker& worker) {
    double effort_s = 0;
    return infer_schema(composer(worker, effort_s));
  });
  if (oracle.is_unchecked()) {
    limitation_ = fmt::format(
        "{} {}, so the legality of new inputs is unchecked: they only keep to the layout and the "
        "ranges of its tests",
        problem.id, oracle.rules().doubt());
  } else if (schema_.empty()) {
    limitation_ = fmt::format(
        "neither the validator nor the tests of {} show the input's structure, so new inputs come "
        "only from its generators and from edits to its tests; write the validator with "
        "validator.h",
        problem.id);
  }
}

// The effort is the same whether or not the outline was at hand, so that a search repeats.
Compose InputMaker::composer(Worker& worker, double& effort_s, const Deadline* deadline) const {
  return [this, &worker, &effort_s, deadline](const std::string& wishes) {
    if (deadline != nullptr && deadline->has_passed()) return std::shared_ptr<const InputDraft>();
    const bool is_outline = wishes.size() <= max_outline_wishes;
    std::unique_lock lock(mutex_);
    const auto known = is_outline ? outlines_.find(wishes) : outlines_.end();
    std::shared_ptr<const InputDraft> draft = known != outlines_.end() ? known->second : nullptr;
    if (known == outlines_.end()) {
      lock.unlock();
      draft = oracle_.rules().compose(wishes, worker);
      lock.lock();
      if (is_outline) outlined_reads_ += 20 + (draft ? draft->reads.size() : 0);
      if (outlined_reads_ > max_outlined_reads) outlines_.clear(), outlined_reads_ = 0;
      if (is_outline) outlines_.emplace(wishes, draft);
    }
    const double reads = draft ? static_cast<double>(draft->reads.size()) : 0;
    effort_s += is_outline ? 3e-5 + 1e-7 * reads : 2e-4 + 5e-7 * reads;
    return draft;
  };
}

InputPlan InputMaker::plan_of(const Blueprint& blueprint, std::int64_t size) const {
  return {blueprint.rules(size, oracle_.scope().when), oracle_.rules().arguments()};
}

Candidate InputMaker::composed(const Blueprint& blueprint, std::int64_t size, Worker& worker,
                               const Deadline* deadline) const {
  double effort_s = 0;
  std::optional<InputDraft> draft =
      compose_input(plan_of(blueprint, size), composer(worker, effort_s, deadline));
  Candidate candidate = draft ? candidate_from(std::move(*draft), oracle_.rules()) : Candidate{};
  candidate.blueprint = blueprint;
  candidate.size = size;
  candidate.effort_s = effort_s + 2e-8 * static_cast<double>(candidate.text.size());
  return candidate;
}

InputDraft InputMaker::planned(InputPlan& plan, const Deadline& deadline, Worker& worker) const {
  double effort_s = 0;
  std::vector<std::size_t> idle;
  std::optional<InputDraft> draft =
      compose_input(plan, composer(worker, effort_s, &deadline), &idle);
  if (!draft || idle.empty()) return std::move(draft).value_or(InputDraft{});
  for (; !idle.empty(); idle.pop_back())
    plan.rules.erase(plan.rules.begin() + static_cast<std::ptrdiff_t>(idle.back()));
  return planned(plan, deadline, worker);
}

// A grid grows with the square of its size, so two small inputs show the rate.
std::int64_t InputMaker::size_for(const Blueprint& blueprint, std::int64_t size, std::int64_t bytes,
                                  Worker& worker) const {
  constexpr std::int64_t measured = 24;
  if (size <= measured) return size;
  const auto bytes_at = [&](std::int64_t small) {
    return 1 + static_cast<double>(composed(blueprint, small, worker).text.size());
  };
  const double larger = bytes_at(measured);
  const double power = std::max(1.0, std::log2(larger / bytes_at(measured / 2)));
  const double fitting = measured * std::pow(static_cast<double>(bytes) / larger, 1 / power);
  return static_cast<std::int64_t>(std::clamp(fitting, 1.0, static_cast<double>(size)));
}

Candidate InputMaker::largest(const Blueprint& blueprint, std::int64_t size, std::int64_t max_bytes,
                              const Deadline& deadline, Worker& worker) const {
  double effort_s = 0;
  const auto legal_at = [&](std::int64_t tried) {
    Candidate candidate = composed(blueprint, tried, worker, &deadline);
    effort_s += candidate.effort_s;
    if (!candidate.text.empty() && candidate.bytes() <= max_bytes)
      candidate.stats = oracle_.stats_if_legal(DataFile::holding(candidate.text), worker);
    return candidate;
  };
  // A bound may well stop it before the bytes do. If none can, a limit on a product or a sum must.
  const std::int64_t fitting = size_for(blueprint, size, max_bytes, worker);
  const bool is_bounded = std::ranges::any_of(blueprint.parts, [&](const Blueprint::Part& part) {
    return part.has_size() && part.role->greatest <= 2 * fitting;
  });
  Candidate best{.blueprint = blueprint};
  if (is_bounded || fitting == size) best = legal_at(max_bytes < mebibyte ? fitting : size);
  if (!best.stats) {
    const std::vector<std::int64_t> sizes = round_sizes_below(fitting);
    best.text.clear();
    for (std::size_t low = 0, end = sizes.size(); low < end && !deadline.has_passed();) {
      // The greatest is likeliest, if only the bytes stood in the way.
      const std::size_t middle =
          low == 0 && end == sizes.size() && !is_bounded ? end - 1 : (low + end) / 2;
      if (Candidate candidate = legal_at(sizes[middle]); candidate.stats) {
        best = std::move(candidate);
        low = middle + 1;
      } else {
        end = middle;
      }
    }
  }
  best.effort_s = effort_s;
  best.is_probed = false;
  return best;
}

Candidate InputMaker::edited(InputDraft draft, std::span<const Operands> compared, Random& random,
                             Worker& worker) const {
  const bool steers = edit(draft, schema_, keywords_, compared, random);
  return finished(std::move(draft), steers, worker);
}

Candidate InputMaker::finished(InputDraft draft, bool steers, Worker& worker) const {
  double effort_s = 0;
  if (steers) {
    const auto again = oracle_.rules().compose(draft.wishes(), worker);
    effort_s = 2e-4;
    if (!again || again->breaks_rule) return {.effort_s = effort_s};
    draft = *again;
  }
  Candidate candidate = candidate_from(std::move(draft), oracle_.rules());
  candidate.effort_s = effort_s;
  return candidate;
}

std::shared_ptr<const InputDraft> InputMaker::draft_of(const std::string& text,
                                                       Worker& worker) const {
  double effort_s = 0;
  return schema_.empty() ? nullptr : judge::draft_of(text, composer(worker, effort_s));
}

std::vector<InputDraft> InputMaker::every_draft(std::size_t most, const Deadline& deadline,
                                                Worker& worker) const {
  double effort_s = 0;
  if (schema_.empty()) return {};
  return judge::every_draft(composer(worker, effort_s, &deadline), oracle_.scope().when, most);
}

Candidate InputMaker::generated(Random& random, bool scales_down, Worker& worker,
                                const Deadline* deadline) const {
  // One that draws 9 different edges among 3 vertices never ends.
  constexpr double patience_s = 0.25;
  Recipe recipe = random.pick(recipes_);
  if (scales_down) recipe.arguments = scaled_down(recipe.arguments, random);
  const std::uint64_t seed = random.bits() >> 1;
  Action action = generators_.at(recipe.generator.value().path).action(recipe, seed, true);
  const double time_s =
      patience_s + (scales_down || deadline == nullptr ? 10 * effort_of_run(action.program, 0)
                                                       : deadline->left_s());
  for (double* const limit : {&action.command.limits.cpu_s, &action.command.limits.idle_s})
    *limit = std::min(*limit, time_s);
  const ActionResult run = engine_.actions.run(action, Caching::off, worker);
  Candidate candidate{.origin = fmt::format("`{}` with the seed {}", recipe_text(recipe), seed),
                      .is_probed = run.output.size <= 16 * kibibyte,
                      .is_generated = true,
                      .effort_s = effort_of_run(action.program, 2 * run.output.size)};
  if (run.outcome.termination != Termination::exited) candidate.effort_s += patience_s;
  if (!run.outcome.exited_with(0)) {
    // It may refuse arguments that its author never gave it, and the last second cuts any short.
    if (!scales_down && time_s > 1 + patience_s && !has_warned_.exchange(true))
      engine_.progress.warn(
          fmt::format("{} gave no input: {}", candidate.origin, describe_failure(action, run)));
    return candidate;
  }
  candidate.text = run.output.text();
  if (oracle_.rules().is_learned() && !scales_down)
    candidate.stats = oracle_.rules().stats_if_legal(run.output, worker, true);
  return candidate;
}

}  // namespace judge
