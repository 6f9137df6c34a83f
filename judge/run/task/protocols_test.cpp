#include "judge/tests/support/protocol_cases.h"
#include "judge/tests/support/support.h"

namespace judge {
namespace {

TEST(Protocols, EachEndingHasItsMeaning) {
  for (const ProtocolCase& one : protocol_cases())
    EXPECT_EQ(meaning_of(one.ending, one.protocol, one.credit), one.meaning) << one;
}

TEST(Protocols, TestlibsVerdictMayComeAfterMuchElse) {
  const std::string errors = std::string(3 * mebibyte, '.') + "\npartially correct (0)";
  EXPECT_EQ(meaning_of({0, errors}, Protocol::testlib, {}), "WA");
}

TEST(Protocols, TestlibsReportFileHidesTheVerdictSoItIsRefused) {
  EXPECT_THAT(error_from([] {
                meaning_of({0, "See file to check exit message\n"}, Protocol::testlib, {});
              }),
              HasSubstr("\"arguments\""));
}

}  // namespace
}  // namespace judge
