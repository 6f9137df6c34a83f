#include "judge/search/stress/against.h"

#include <fmt/format.h>

#include <algorithm>
#include <atomic>

#include "judge/search/inputs/learned_rules.h"
#include "judge/search/minimize.h"

namespace judge {
namespace {

constexpr double drawing_s = 4;
constexpr double min_shrinking_time_s = 10;

// Some of the first inputs, the smallest first.
std::vector<Candidate> draw_examples(Engine& engine, const SeededInputs& inputs) {
  constexpr std::size_t max_examples = 100;
  constexpr std::size_t max_bytes = 8 * mebibyte;
  const Deadline deadline(drawing_s);
  std::vector<Candidate> examples(max_examples);
  std::atomic<std::size_t> bytes = 0;
  engine.executor.for_each(max_examples, [&](std::size_t i, Worker& worker) {
    if (deadline.has_passed() || bytes > max_bytes) return;
    examples[i] = inputs.at(i, worker);
    bytes += examples[i].text.size();
  });
  std::erase_if(examples, [](const Candidate& example) { return example.text.empty(); });
  std::ranges::stable_sort(examples, {}, [](const Candidate& one) { return one.text.size(); });
  return examples;
}

// A finite series.
class ListedInputs : public InputSeries {
 public:
  explicit ListedInputs(std::vector<Candidate> inputs) : inputs_(std::move(inputs)) {}

  Maker next() override {
    if (count_ == inputs_.size()) return {};
    return [this, number = count_++](Worker& /*worker*/) { return inputs_[number]; };
  }

 private:
  std::vector<Candidate> inputs_;
  std::size_t count_ = 0;
};

}  // namespace

StressOutcome stress_with_generator(Engine& engine, const Oracle& oracle, SeededInputs& inputs,
                                    const Program& program, const Deadline& deadline) {
  SearchOutcome searched = run_lanes(engine, oracle, {{program}}, {{&inputs}}, deadline);
  StressOutcome outcome{std::move(searched.counterexamples.front()), searched.trials,
                        deadline.spent_s()};
  outcome.repeats = searched.repeats;
  if (!outcome.counterexample) return outcome;
  Counterexample& best = *outcome.counterexample;

  const Stage stage(engine.progress, "shrinking", 1);
  std::vector<Candidate> examples = draw_examples(engine, inputs);
  std::vector<std::string> texts{best.input};
  for (const Candidate& example : examples) texts.push_back(example.text);
  std::erase_if(examples,
                [&](const Candidate& one) { return one.text.size() >= best.input.size(); });
  ListedInputs listed(std::move(examples));
  searched = run_lanes(engine, oracle, {{program}}, {{&listed}}, Deadline(drawing_s));
  if (std::optional<Counterexample>& smaller = searched.counterexamples.front())
    best = std::move(*smaller);

  const LearnedRules rules(oracle.takes_new_inputs() ? std::vector<std::string>() : texts);
  InputFilter looks_legal;
  if (rules.has_layout())
    looks_legal = [&](const std::string& text) { return rules.accepts(text); };
  const Deadline shrinking(std::max(min_shrinking_time_s, deadline.left_s()));
  best = engine.executor.run([&](Worker& worker) {
    return minimized(best, {program}, oracle, shrinking, worker, looks_legal);
  });
  best.is_unvalidated = looks_legal && best.input.size() < best.first_size;
  return outcome;
}

void warn_if_brute_fails(Engine& engine, const Suite& suite, const Oracle& oracle) {
  constexpr std::int64_t max_sample_bytes = 1000;
  engine.executor.for_each(suite.tests.size(), [&](std::size_t i, Worker& worker) {
    const TestCase& test = suite.tests[i];
    if (test.input.size > max_sample_bytes) return;
    const TestResult result = oracle.run(oracle.reference(), test, worker);
    if (result.verdict == Verdict::wrong_answer)
      engine.progress.warn(fmt::format("{} is itself wrong on {}: {}", oracle.reference().name(),
                                       test.label.name, result.message));
  });
}

std::string save_beside_tests(const Problem& problem, const fs::path& program,
                              const TestCase& test) {
  fs::path folder = problem.origin.root;
  std::string ending = ".out";
  for (const TestSpec& other : problem.data.tests) {
    const auto& input = std::get<fs::path>(other.input);
    const fs::path answer = other.answer.value_or(input);
    if (input.extension() != ".in" || input.parent_path() != answer.parent_path()) continue;
    folder = input.parent_path();
    if (answer.extension() == ".ans") ending = ".ans";
  }
  for (const TestSpec& other : problem.data.tests) {
    const auto& input = std::get<fs::path>(other.input);
    if (std::cmp_equal(fs::file_size(input), test.input.size) &&
        read_file(input) == test.input.text())
      return shown(input);
  }
  std::string stem =
      folder / fmt::format("{}-stress-{}", program.stem().native(), test.input.hash.substr(0, 6));
  while (fs::exists(stem + ".in") || fs::exists(stem + ending)) stem += "x";
  replace_file(stem + ending, test.answer.text());
  replace_file(stem + ".in", test.input.text());
  return shown(stem + ".in");
}

}  // namespace judge
