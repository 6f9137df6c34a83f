#include "judge/scoring/intake_budget.h"

#include "judge/tests/support/zip.h"

namespace judge {
namespace {

TEST(IntakeBudget, AnArchiveSharesOneLimitWithThoseInItEvenIfTheyAreRefused) {
  const TempDir temporary;
  const fs::path& top = temporary.path();
  write_zip(top / "bad.zip", {{"a", std::string(mebibyte, 'a')}, {"b/../../c", ""}});
  write_zip(top / "good.zip", {{"sum.c", ""}});
  write_zip(top / "ann.zip",
            {{"1.zip", read_file(top / "bad.zip")}, {"2.zip", read_file(top / "good.zip")}});
  IntakeBudget budget(mebibyte);
  budget.unpack(top / "ann.zip", top / "ann", false);
  EXPECT_THAT(error_from([&] { budget.unpack(top / "ann/1.zip", top / "1", false); }),
              HasSubstr("leaves the archive"));
  EXPECT_THAT(error_from([&] { budget.unpack(top / "ann/2.zip", top / "2", false); }),
              HasSubstr("more than 1 MiB"));
  budget.unpack(top / "good.zip", top / "bo", false);
  EXPECT_TRUE(fs::exists(top / "bo/sum.c"));
}

}  // namespace
}  // namespace judge
