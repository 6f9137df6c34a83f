#include "judge/course/testing.h"
#include "judge/tests/support/zip.h"

namespace judge {
namespace {

using ReadDownload = ReadCourse;

TEST_F(ReadDownload, ANamedLinkToAClassmatesFolderNeitherEarnsNorHidesItsMarks) {
  write({{"bo/sum.c", c_main}});
  fs::create_symlink("bo", folder.path() / "class/al");
  EXPECT_THAT(read({"class/al", "class/bo"}), ElementsAre("al ?al CHECK", "bo sum=sum.c"));
}

TEST_F(ReadDownload, ANamedLinkToAFileElsewhereEarnsNothing) {
  write({{"bo_sum.c", c_main}, {"../jury.c", c_main}});
  fs::create_symlink("../jury.c", folder.path() / "class/al_sum.c");
  read({"class/al_sum.c", "class/bo_sum.c"});
  EXPECT_EQ(course.problems[0].submissions.size(), 1);
  EXPECT_TRUE(course.students.at(0).needs_check);
}

TEST_F(ReadDownload, APathThatIsNamedTwiceCountsOnce) {
  write({{"al/sum.c", c_main}, {"bo/sum.c", c_main}});
  EXPECT_THAT(read({"class", "class/"}), ElementsAre("al sum=sum.c", "bo sum=sum.c"));
}

TEST_F(ReadDownload, ASourceAmongLitterIsListed) {
  write({{"al/sum.c", c_main}, {"al/__MACOSX/max.c", c_main}, {"bo/sum.c", c_main}});
  EXPECT_THAT(read(), ElementsAre("al sum=sum.c ?max.c", "bo sum=sum.c"));
}

TEST_F(ReadDownload, ASourceThatHasLostItsStemIsNotPassedOverAsHidden) {
  write({{"al/sum/.c", c_main}, {"bo/sum/main.c", c_main}});
  EXPECT_THAT(read(), ElementsAre("al sum=sum/.c", "bo sum=sum/main.c"));
}

TEST_F(ReadDownload, APathMayGoOnIntoAnArchive) {
  write_zip(folder.path() / "all.zip",
            {{"a/al/sum.c", c_main}, {"a/bo/sum.c", c_main}, {"b/cy/sum.c", c_main}});
  EXPECT_THAT(read({"all.zip/a"}), ElementsAre("al sum=sum.c", "bo sum=sum.c"));
}

}  // namespace
}  // namespace judge
