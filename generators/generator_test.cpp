#include "generator.h"

#include <gtest/gtest.h>

#include <cstdlib>
#include <vector>

namespace judge {
namespace {

Generator called_with(std::vector<const char*> words) {
  words.insert(words.begin(), "generator");
  return {static_cast<int>(words.size()), words.data()};
}

void expect_refused(const std::vector<const char*>& words, const char* message) {
  const auto read_arguments = [&] {
    Generator gen = called_with(words);
    gen.require(gen.integer("n", 1) > 0, "n must be positive");
    gen.real("p", 0.5);
    gen.choice("shape", {"path", "star"});
    gen.start();
  };
  EXPECT_EXIT(read_arguments(), testing::ExitedWithCode(2), message);
}

TEST(Generator, ArgumentsReplaceTheirDefaults) {
  Generator gen = called_with({"n=-5", "p=0.25", "shape=star", "mirror=1", "letters=a=b"});
  EXPECT_EQ(gen.integer("n", 1), -5);
  EXPECT_EQ(gen.real("p", 1), 0.25);
  EXPECT_EQ(gen.choice("shape", {"path", "star"}), "star");
  EXPECT_TRUE(gen.flag("mirror"));
  EXPECT_EQ(gen.text("letters", "xy"), "a=b");
}

TEST(Generator, MissingArgumentsTakeTheirDefaults) {
  Generator gen = called_with({});
  EXPECT_EQ(gen.integer("n", 7), 7);
  EXPECT_EQ(gen.choice("shape", {"path", "star"}), "path");
  EXPECT_FALSE(gen.flag("mirror"));
}

TEST(Generator, TheSeedIsTheArgumentElseTheEnvironmentElseZero) {
  setenv("JUDGE_SEED", "9223372036854775807", 1);
  EXPECT_EQ(called_with({"seed=5"}).start().bits(), Random(5).bits());
  EXPECT_EQ(called_with({}).start().bits(), Random(INT64_MAX).bits());
  unsetenv("JUDGE_SEED");
  EXPECT_EQ(called_with({}).start().bits(), Random(0).bits());
}

TEST(Generator, BadArgumentsAreNamed) {
  expect_refused({"m=1"}, "unknown argument \"m\"; known: n p shape seed");
  expect_refused({"5"}, "expected key=value, found \"5\"");
  expect_refused({"n=1", "n=2"}, "\"n\" is given twice");
  expect_refused({"n=1e9"}, "n: expected a 64-bit integer, found \"1e9\"");
  expect_refused({"n=0"}, "n must be positive");
  expect_refused({"p=nan"}, "p: expected a number");
  expect_refused({"shape=ring"}, "shape: expected one of path star, found \"ring\"");
  expect_refused({"seed=-1"}, "seed: expected an integer from 0");
  expect_refused({"seed=9223372036854775808"}, "seed: expected an integer from 0");
}

}  // namespace
}  // namespace judge
