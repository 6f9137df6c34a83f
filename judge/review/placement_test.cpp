#include "judge/review/placement.h"

#include "judge/tests/support/support.h"

namespace judge {
namespace {

// The solution's name, "accessory", or why it is misplaced.
std::string placed(const std::string& path) {
  Problem problem;
  problem.origin.root = "/base";
  problem.origin.solutions_dir = "/base/solutions/sum";
  problem.jury.reference.path = "/base/solutions/sum/ref.c";
  const Placement found = place(path, problem_in_path(path) == "sum" ? &problem : nullptr, {"sum"},
                                {{.id = "c", .extensions = {".c"}}});
  return found.kind == Placement::Kind::accessory ? "accessory" : found.name + found.reason;
}

TEST(Placement, AFileBelongsToTheEntryOfItsVerdictsFolder) {
  EXPECT_EQ(placed("solutions/sum/accepted/a b.C"), "accepted/a b.C");
  EXPECT_EQ(placed("solutions/sum/Wrong_Answer/big/src/main.c"), "Wrong_Answer/big");
  EXPECT_EQ(placed("solutions/sum/accepted/outputs/1.out"), "accepted/outputs");
  EXPECT_EQ(placed("solutions/sum/accepted/readme.c"), "accepted/readme.c");
  EXPECT_EQ(placed("solutions/sum/ref.c"), "ref.c");
}

TEST(Placement, DocumentsAndHeadersMayLieAnywhere) {
  for (const char* const name : {"README", "sum/accepted/notes.txt", "sum/accepted/.gitkeep",
                                 "common/io.hxx", "sum/accepted/._a.c"})
    EXPECT_EQ(placed(std::string("solutions/") + name), "accessory") << name;
}

TEST(Placement, AnythingElseGetsAReason) {
  EXPECT_THAT(placed("solutions/sum/acepted/a.c"), HasSubstr(R"(did you mean "accepted")"));
  EXPECT_THAT(placed("solutions/Sum/accepted/a.c"), HasSubstr(R"(no problem "Sum")"));
  EXPECT_THAT(placed("solutions/a.c"), HasSubstr("belongs in a folder"));
  EXPECT_THAT(placed("solutions/sum/a.c"), HasSubstr("in no folder"));
  EXPECT_THAT(placed("solutions/sum/accepted/.a.c"), HasSubstr("start with a dot"));
  EXPECT_THAT(placed("solutions/sum/accepted/a.c.txt"), HasSubstr("no language"));
}

}  // namespace
}  // namespace judge
