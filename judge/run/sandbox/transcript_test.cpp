#include "judge/run/sandbox/transcript.h"

#include "judge/run/sandbox/runner.h"
#include "judge/tests/support/support.h"

namespace judge {
namespace {

TEST(Transcript, JoinsPiecesIntoLinesAndPartsTheSpeakers) {
  Transcript transcript;
  for (const char* piece : {"1", "2\n\n3"}) transcript.add('<', piece);
  transcript.add('>', "a\nb");
  EXPECT_EQ(transcript.text(), "< 12\n< \n< 3\n> a\n> b");
}

TEST(Transcript, KeepsOnlyTheLastLinesAndTheirStarts) {
  Transcript transcript;
  for (int i = 0; i < 1000; ++i) transcript.add('>', std::to_string(i) + "\n");
  transcript.add('<', std::string(100'000, 'x') + "\n");
  EXPECT_THAT(transcript.text(),
              AllOf(testing::StartsWith("…\n> 991\n"),
                    testing::EndsWith("> 999\n< " + std::string(118, 'x') + "…\n")));
}

std::string kept_of(const std::string& errors) { return errors_excerpt(memory_file(errors)); }

TEST(Stderr, AShortOneIsKeptWhole) {
  std::string lines = "0";
  for (int i = 1; i < 20; ++i)
    EXPECT_EQ(kept_of((lines += "\n" + std::to_string(i)) + "\n"), lines);
  EXPECT_EQ(kept_of(std::string(1400, 'x')), std::string(1400, 'x'));
  EXPECT_EQ(kept_of("wait…"), "wait…");
}

TEST(Stderr, ALongOneKeepsItsStartAndItsEnd) {
  for (const std::string& middle : {std::string(100, '\n'), std::string(100'000, 'x')}) {
    const std::string kept = kept_of("first" + middle + "last\n");
    EXPECT_THAT(kept,
                AllOf(testing::StartsWith("first"), HasSubstr("…"), testing::EndsWith("last")));
    EXPECT_LT(kept.size(), 1600);
  }
}

}  // namespace
}  // namespace judge
