#include "judge/verify/precision.h"

#include <fmt/format.h>

#include <cmath>

#include "generators/numbers.h"
#include "judge/base/text.h"

namespace judge {
namespace {

struct Digits {
  std::optional<std::string> too_few;  // The first such number.
  bool has_enough = false;             // Some number has.
};

Digits digits_in(const DataFile& answer, const CompareOptions& options) {
  std::vector<std::string> tokens = words_of(read_at(answer.open(), 0, 64 * kibibyte));
  if (answer.size > 64 * kibibyte && !tokens.empty()) tokens.pop_back();
  Digits digits;
  for (const std::string& token : tokens) {
    if (token.find('.') == std::string::npos) continue;
    if (!has_too_few_digits(token, options)) {
      digits.has_enough = true;
    } else if (!digits.too_few) {
      digits.too_few = token;
    }
  }
  return digits;
}

double worst_accepted_error(const std::vector<SolutionRun>& runs, std::size_t test) {
  double worst = 0;
  for (const SolutionRun& run : runs) {
    if (run.solution.time_role == TimeRole::fast_enough && test < run.result.tests.size())
      worst = std::max(worst, run.result.tests[test].worst_error);
  }
  return worst;
}

}  // namespace

bool has_too_few_digits(const std::string& token, const CompareOptions& options) {
  const std::optional<double> value = detail::parse_number<double>(token);
  const std::size_t point = token.find('.');
  if (!value || point == std::string::npos) return false;
  const std::size_t end = std::min(token.find_first_of("eE"), token.size());
  const double exponent = end == token.size() ? 0 : std::strtod(token.c_str() + end + 1, nullptr);
  const double rounding = 0.5 * std::pow(10, exponent - static_cast<double>(end - point - 1));
  const double allowed =
      std::max(options.absolute ? options.absolute->approximate : 0,
               options.relative ? options.relative->approximate * std::abs(*value) : 0);
  return allowed > 0 && rounding > allowed / 4;
}

double worst_error_of(const Result& result) {
  double worst = 0;
  for (const TestResult& test : result.tests) worst = std::max(worst, test.worst_error);
  return worst;
}

Check check_precision(const Suite& suite, const std::vector<SolutionRun>& runs) {
  Check skipped = Check::skipped("precision", "there is no float tolerance");
  if (!suite.task.uses_builtin_checker()) return skipped;
  double tolerance = 0;
  double worst = 0;
  bool some_have_enough = false;
  std::vector<std::string> short_answers;
  std::vector<std::string> rounded_answers;  // A short one is fine if it is exact, as 1.5 may be.
  for (std::size_t i = 0; i < suite.tests.size(); ++i) {
    const CompareOptions& options = suite.tests[i].checker_options.comparison;
    if (!options.has_tolerance()) continue;
    const double error = worst_accepted_error(runs, i);
    tolerance = std::max(tolerance, options.tolerance());
    worst = std::max(worst, error);
    const Digits digits = digits_in(suite.tests[i].answer, options);
    some_have_enough |= digits.has_enough;
    if (!digits.too_few) continue;
    short_answers.push_back(fmt::format("{} ({})", suite.tests[i].label.name, *digits.too_few));
    if (error > options.tolerance() / 100) rounded_answers.push_back(short_answers.back());
  }
  if (tolerance == 0) return skipped;

  Check check{"precision", fmt::format("tolerance {:g}; accepted solutions err by up to {:.2g}",
                                       tolerance, worst)};
  const std::vector<std::string>& suspects = some_have_enough ? rounded_answers : short_answers;
  if (!suspects.empty()) {
    check.add(Check::Status::warning,
              fmt::format("too few digits for the tolerance in {}, such as that of {}",
                          count_of(suspects.size(), "answer"), suspects.front()));
  }
  return check;
}

}  // namespace judge
