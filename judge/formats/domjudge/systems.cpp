#include "judge/formats/domjudge/systems.h"

#include "judge/model/problem.h"
#include "judge/model/scoring.h"

namespace judge {
namespace {

void give_interactor_no_flags(Suite& suite, const Problem& /*package*/) {
  if (suite.task.interactor() == nullptr) return;
  for (TestCase& test : suite.tests) test.checker_options = {};
}

// Of a folder's tests, only those that wrote score.txt count, whatever became of the others. If
// none did, the folder earns its accept_score once, or nothing. No verdict changes a parent's
// score.
double folder_score(const Group& folder, const std::vector<TestResult>& tests) {
  std::vector<double> scores;
  bool has_passed = true;
  for (const std::size_t test : folder.tests) {
    const TestResult& result = tests[test];
    has_passed &= result.verdict == Verdict::accepted;
    if (result.verdict == Verdict::accepted && (result.points || result.credit < 1))
      scores.push_back(result.points.value_or(result.credit * folder.test_points));
  }
  if (scores.empty() && !folder.tests.empty())
    scores.push_back(has_passed ? folder.test_points : 0);
  for (const Group& below : folder.groups) {
    if (below.counts) scores.push_back(folder_score(below, tests));
  }
  return combine(folder.aggregate, scores);
}

double total_with_scores(const Group& root, const std::vector<TestResult>& tests) {
  return root.aggregate == Aggregate::whole ? tally(root, tests).score : folder_score(root, tests);
}

// Every test must pass, and gets the flags of problem.yaml alone.
void ignore_folders(Suite& suite, const Problem& package) {
  suite.scoring = {.name = "", .points = 1, .aggregate = Aggregate::whole};
  for (std::size_t i = 0; i < suite.tests.size(); ++i) {
    suite.scoring.tests.push_back(i);
    suite.tests[i].checker_options = package.checker_options;
  }
  give_interactor_no_flags(suite, package);
}

}  // namespace

std::vector<JudgingSystem> domjudge_systems() {
  return {{.name = "DOMjudge", .adjust = give_interactor_no_flags, .total = total_with_scores},
          {.name = "DOMjudge 8.3 and 9.0", .adjust = ignore_folders, .has_scores = false}};
}

}  // namespace judge
