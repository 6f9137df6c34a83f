#include "judge/formats/writing/jury_results.h"

#include "judge/run/toolchain/languages.h"
#include "judge/scoring/grading.h"
#include "judge/scoring/submissions.h"

namespace judge {

const Result* JuryResults::of(const Solution& solution) {
  if (!results_) {
    const Languages& languages = engine_.toolchain.languages();
    std::vector<const Solution*> runnable;
    std::vector<Submission> submissions;
    for (const Solution& one : problem_.jury.solutions) {
      const std::string id = language_of(one.program, languages).value_or("");
      if (std::ranges::count(languages, id, &Language::id) == 0 ||
          !engine_.toolchain.is_installed(id))
        continue;
      runnable.push_back(&one);
      submissions.push_back(submission_of(one.program, problem_, languages));
    }
    std::vector<Result> results = grade(engine_, suite_, submissions, {.recorded_failures = 0});
    results_.emplace();
    for (std::size_t i = 0; i < results.size(); ++i)
      results_->emplace(runnable[i], std::move(results[i]));
  }
  const auto found = results_->find(&solution);
  return found != results_->end() ? &found->second : nullptr;
}

Credit JuryResults::credit() {
  Credit credit = Credit::none;
  for (const Solution& solution : problem_.jury.solutions) {
    const Result* const result = of(solution);
    if (result == nullptr) continue;
    for (const TestResult& test : result->tests) {
      if (test.points) return Credit::points;
      if (test.credit < 1) credit = Credit::share;
    }
  }
  return credit;
}

}  // namespace judge
