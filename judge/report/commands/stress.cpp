#include "judge/report/commands/stress.h"

#include <fmt/format.h>

#include <nlohmann/json.hpp>

#include "judge/base/text.h"
#include "judge/report/commands/counterexample.h"
#include "judge/report/diagnosis.h"
#include "judge/scoring/result_json.h"

namespace judge {
namespace {

std::string failure_text(const TestResult& result) {
  return is_failure(result.verdict) ? std::string(describe(result.verdict)) : "partial credit";
}

}  // namespace

void write_stress(Terminal& terminal, const StressReport& report, Cache& cache) {
  const std::string effort = fmt::format(
      "{} in {:.1f} s, seed {}", count_of(report.trials, "input"), report.seconds, report.seed);
  terminal.out << paint(terminal, Tone::bold, report.submission) << ": ";
  if (!report.counterexample) {
    const bool tried_all_tests = report.tests_not_reached == 0;
    terminal.out << paint(terminal, tried_all_tests ? Tone::good : Tone::warning,
                          "no failure found")
                 << " (" << effort << ")\n";
    if (report.too_hard > 0) {
      terminal.out << fmt::format(
          "{} more showed nothing, as a slow solution gave no answer in time.\n", report.too_hard);
    }
    if (tried_all_tests) return;
    terminal.out << fmt::format(
        "The time ran out with {} of the problem not tried. Give more --seconds, or use `judge "
        "score`.\n",
        count_of(report.tests_not_reached, "test"));
    return;
  }
  const Counterexample& counterexample = *report.counterexample;
  terminal.out << paint(terminal, Tone::bad, failure_text(counterexample.result)) << " (" << effort
               << ")\n";
  write_counterexample(terminal, counterexample, cache);
  std::string history = counterexample.origin;
  if (counterexample.input.size() < counterexample.first_size)
    history += fmt::format("; shrunk from {} to {} bytes", counterexample.first_size,
                           counterexample.input.size());
  if (!counterexample.is_minimal) history += "; a smaller input may fail too";
  if (counterexample.is_unvalidated) history += "; check that the problem allows it";
  write_sentence(terminal, "from", history);
  if (counterexample.result.diagnosis) write_diagnosis(terminal, *counterexample.result.diagnosis);
  if (!report.saved_as.empty())
    terminal.out << "It is the test " << printable(report.saved_as) << ".\n";
}

nlohmann::ordered_json stress_json(const StressReport& report) {
  nlohmann::ordered_json fields{
      {"found", report.counterexample.has_value()}, {"verdict", "AC"}, {"input", nullptr}};
  if (report.counterexample) fields.update(counterexample_json(*report.counterexample));
  if (report.counterexample && report.counterexample->result.diagnosis)
    fields["diagnosis"] = diagnosis_to_json(*report.counterexample->result.diagnosis);
  fields.update({{"submission", report.submission},
                 {"seed", report.seed},
                 {"trials", report.trials},
                 {"seconds", report.seconds}});
  if (!report.counterexample) fields["tests_not_reached"] = report.tests_not_reached;
  if (report.too_hard > 0) fields["too_hard"] = report.too_hard;
  if (!report.saved_as.empty()) fields["saved"] = report.saved_as;
  return fields;
}

}  // namespace judge
