#include "judge/formats/kattis/testing.h"

namespace judge {
namespace {

using enum Verdict;

class Submissions : public PackageTest {
 protected:
  Submissions() {
    add_tests({"secret/1-easy", "secret/2-hard"});
    add({{"submissions/time_limit_exceeded/slow.py", ""}, {"submissions/wrong_answer/odd.c", ""}});
  }

  void use_2025(const std::string& rules) const {
    add({{"problem.yaml", "problem_format_version: 2025-09"},
         {"submissions/submissions.yaml", rules}});
  }

  Solution solution(const std::string& name) const {
    for (const Solution& candidate : read().jury.solutions) {
      if (candidate.name == name) return candidate;
    }
    throw std::out_of_range(name);
  }

  const std::string slow_ = "time_limit_exceeded/slow.py";
};

TEST_F(Submissions, TheReferenceIsAcceptedAndPreferablyInCpp) {
  add({{"submissions/accepted/a.hs", ""}, {"submissions/accepted/b.py", ""}});
  EXPECT_EQ(read().jury.reference.path.filename(), "echo.cpp");
}

TEST_F(Submissions, Python2IsNotTakenForPython3) {
  add({{"submissions/accepted/old.py", "#!/usr/bin/env python2\n"}});
  EXPECT_EQ(solution("accepted/old.py").program.language, "python2");
}

TEST_F(Submissions, FoldersPromiseMoreIn2025ThanInLegacy) {
  EXPECT_THAT(solution(slow_).expectations.at(0).permitted,
              ElementsAre(accepted, wrong_answer, time_limit));
  EXPECT_EQ(solution("wrong_answer/odd.c").time_role, TimeRole::none);
  use_2025("");
  EXPECT_THAT(solution(slow_).expectations.at(0).permitted, ElementsAre(accepted, time_limit));
  EXPECT_EQ(solution(slow_).time_role, TimeRole::too_slow);
  EXPECT_EQ(solution("wrong_answer/odd.c").time_role, TimeRole::fast_enough);
}

TEST_F(Submissions, AFoldersOwnEntryAmendsItsPromise) {
  use_2025("time_limit_exceeded: {permitted: [WA, TLE], use_for_time_limit: false}");
  const Solution slow = solution(slow_);
  ASSERT_EQ(slow.expectations.size(), 1);
  EXPECT_THAT(slow.expectations[0].permitted, ElementsAre(wrong_answer, time_limit));
  EXPECT_THAT(slow.expectations[0].required, ElementsAre(time_limit));
  EXPECT_EQ(slow.time_role, TimeRole::none);
}

TEST_F(Submissions, PatternsAddRulesForSomeTests) {
  use_2025("'*/{slow,other}.{py,c}':\n  language: python3\n  secret/*-hard: {required: [TLE]}");
  const Solution slow = solution(slow_);
  ASSERT_EQ(slow.expectations.size(), 2);
  EXPECT_EQ(slow.expectations[0].tests, std::set<std::string>{"secret/2-hard"});
  EXPECT_EQ(slow.program.language, "python");
  EXPECT_EQ(solution("wrong_answer/odd.c").expectations.size(), 1);
}

TEST_F(Submissions, MistakesInTheRulesAreNamed) {
  use_2025("acepted/*: {permitted: [AC]}");
  EXPECT_THAT(read().remarks.warnings, ElementsAre(HasSubstr("matches no submission")));
  use_2025("accepted: {permitted: [OK]}");
  EXPECT_THAT(refusal(), HasSubstr("submissions.yaml:1: accepted.permitted[0]: unknown value"));
  std::string pattern = "a";
  for (int i = 0; i < 40; ++i) pattern += "{b,c}";
  use_2025(pattern + ": {}");
  EXPECT_THAT(refusal(), HasSubstr("more than 4096 patterns"));
}

}  // namespace
}  // namespace judge
