#include "judge/report/csv.h"

#include "judge/tests/support/results.h"

namespace judge {
namespace {

TEST(Csv, HasARowForEachResultAndNoScoreAfterAJudgeError) {
  EXPECT_EQ(report_of(write_csv, mixed_results()),
            "\xEF\xBB\xBFproblem,rank,submission,language,verdict,score,max_score,"
            "cpu_ms,memory_kib,failed_test,message,subset,group:small,group:full\r\n"
            "sum,1,subs/ann.cpp,cpp,AC,120,120,12,2048,,,no,70,50\r\n"
            "sum,1,subs/bo.cpp,cpp,AC,120,120,12,2048,,,no,70,50\r\n"
            "sum,3,subs/cy.cpp,cpp,WA,70,120,12,2048,\"generated/large 1\","
            "\"generated/large 1: expected 42\",no,70,0\r\n"
            "sum,4,subs/eve.cpp,cpp,CE,0,120,,,,\"eve.cpp:1: no main\",no,,\r\n"
            "sum,,subs/dan.cpp,cpp,JE,,120,,,,\"the disk is full\",no,,\r\n");
}

TEST(Csv, AnIgnoredFileHasARowWithoutAScore) {
  EXPECT_THAT(report_of(write_csv, {accepted_result("ann.c")}, {{"=zed/hw.pdf", "a link"}}),
              testing::EndsWith("no,70,50\r\n,,'=zed/hw.pdf,,IGNORED,,,,,,\"a link\",,,\r\n"));
}

TEST(Csv, NoNameBecomesAFormulaOrASecondCell) {
  const std::map<std::string, std::string> cells{
      {"=1+1", "'=1+1"},     {"+1", "'+1"},         {"-1", "'-1"},
      {"@A1", "'@A1"},       {" =1", R"(" '=1")"},  {"a;=1", R"("a;'=1")"},
      {"\t=1", R"(\x09=1)"}, {"a\nb", R"(a\x0ab)"}, {"a,\"b", R"("a,""b")"}};
  for (const auto& [name, cell] : cells) {
    EXPECT_THAT(report_of(write_csv, {accepted_result(name)}), HasSubstr(",1," + cell + ",cpp,"));
  }
}

TEST(Csv, EachGroupOfEachProblemHasItsColumn) {
  Result other = accepted_result("b");
  other.problem = "other";
  other.groups[0].name = "tree";
  EXPECT_THAT(report_of(write_csv, {accepted_result("a"), other}),
              AllOf(HasSubstr("group:small,group:full,group:tree\r\n"), HasSubstr(",70,50,\r\n"),
                    HasSubstr(",,50,70\r\n")));
}

}  // namespace
}  // namespace judge
