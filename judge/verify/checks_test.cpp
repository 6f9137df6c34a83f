#include "judge/problem/testdata/validation.h"
#include "judge/tests/support/support.h"
#include "judge/verify/bounds.h"
#include "judge/verify/corruptions.h"
#include "judge/verify/data_checks.h"
#include "judge/verify/precision.h"

namespace judge {
namespace {

using testing::Contains;
using testing::Field;
using testing::FieldsAre;

InputStats with_n(Number n, Number most = 1000) { return {{"n", {{n, n}, {1, most}}}}; }

TEST(Bounds, AreClippedToTheGroupsConditions) {
  const Conditions small{{"n", {.high = 200}}};
  EXPECT_THAT(cover_bounds({with_n(1), with_n(200)}, small).missed, IsEmpty());
  EXPECT_THAT(cover_bounds({with_n(2), with_n(199)}, small).missed,
              ElementsAre(FieldsAre("n", 1, 2), FieldsAre("n", 200, 199)));
}

TEST(Bounds, ThatDependOnTheInputCountAtTheirLoosest) {
  EXPECT_THAT(cover_bounds({with_n(1, 1), with_n(5, 9)}, {}).missed,
              ElementsAre(FieldsAre("n", 9, 5)));
}

TEST(Bounds, ThatAreWaivedNeedNoTestUnlessAGroupHasItsOwn) {
  const InputStats stats = parse_stats("value m 0 9 4 9\nwaived m low\n");
  EXPECT_THAT(cover_bounds({stats}, {}), FieldsAre(1, IsEmpty()));
  EXPECT_THAT(cover_bounds({stats}, {{"m", {.low = 3}}}).missed, ElementsAre(FieldsAre("m", 3, 4)));
}

TEST(Bounds, DoNotIncludeProperties) {
  EXPECT_EQ(cover_bounds({{{"sorted", ValueStats{{1, 1}}}}}, {}).bounds, 0);
}

TEST(Spoilers, AlwaysChangeTheText) {
  for (const char* text : {"", "\n", "7\n", "word", "2\n-1 0.5\n"}) {
    EXPECT_THAT(corrupted_inputs(text, {true, true}),
                Not(Contains(Field(&Corruption::text, text))));
    EXPECT_THAT(corrupted_outputs(text), Not(Contains(Field(&Corruption::text, text))));
  }
}

TEST(Spoilers, TouchNumbersOnlyWhereAllTestsHaveOne) {
  const auto leading_zero = Contains(Field(&Corruption::text, "2\n010\n"));
  EXPECT_THAT(corrupted_inputs("2\n10\n", {.last = true}), leading_zero);
  EXPECT_THAT(corrupted_inputs("2\n10\n", {.first = true}), Not(leading_zero));
}

TEST(Precision, GoesByTheLastDigit) {
  const CompareOptions options = parse_compare_flags({"float_tolerance", "1e-6"});
  EXPECT_TRUE(has_too_few_digits("0.333333", options));
  EXPECT_FALSE(has_too_few_digits("0.3333333", options));
  EXPECT_FALSE(has_too_few_digits("3333333.3", options));
  EXPECT_FALSE(has_too_few_digits("3.3e-9", options));
  EXPECT_FALSE(has_too_few_digits("3", options));
}

// Each test's input is its name, up to any "'". Names that start with "s" are samples.
Suite suite_of(const std::vector<std::string>& names, std::vector<Group> groups) {
  Suite suite;
  for (const std::string& name : names) {
    suite.tests.push_back(
        {{.name = name, .is_sample = name.starts_with('s') && !name.ends_with('\'')}});
    suite.tests.back().input.hash = name.substr(0, name.find('\''));
  }
  suite.scoring.groups = std::move(groups);
  return suite;
}

std::vector<std::string> complaints_about(std::vector<Group> groups) {
  std::vector<std::string> messages;
  for (const Check::Finding& finding :
       check_groups(suite_of({"s", "a", "b", "s'", "a'"}, std::move(groups))).findings)
    messages.push_back(finding.message);
  return messages;
}

const Group everything{.name = "full", .points = 70, .tests = {0, 1, 2}};

TEST(Groups, NeedASecretTestIfTheyGivePoints) {
  EXPECT_THAT(complaints_about({{.name = "tiny", .points = 30, .tests = {0, 3}}, everything}),
              ElementsAre(HasSubstr("tiny has only samples")));
  EXPECT_THAT(complaints_about({{.name = "0", .tests = {0}},
                                {.name = "Examples", .points = 5, .tests = {0}},
                                {.name = "nested", .points = 25, .tests = {0, 1}},
                                everything}),
              IsEmpty());
}

TEST(Groups, AreComparedByTheContentOfTheirSecretTestsAndOfThoseTheyNeed) {
  const auto twins = ElementsAre(HasSubstr("full has the same secret tests as big"));
  EXPECT_THAT(complaints_about({{.name = "big", .points = 30, .tests = {2, 4}}, everything}),
              twins);
  EXPECT_THAT(complaints_about({{.name = "a", .points = 10, .tests = {1}},
                                {.name = "big", .points = 20, .needs = {"a"}, .tests = {2}},
                                everything}),
              twins);
  EXPECT_THAT(
      complaints_about(
          {{.name = "each", .points = 30, .aggregate = Aggregate::average, .tests = {0, 1, 2}},
           everything}),
      IsEmpty());
}

}  // namespace
}  // namespace judge
