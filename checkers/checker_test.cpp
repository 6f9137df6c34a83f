#include "checkers/checker.h"

#include <cmath>

#include "checkers/testing.h"

namespace judge {
namespace {

using testing::ExitedWithCode;

/// A verdict ends the process, so each program runs inside EXPECT_EXIT.
class CheckerHeader : public ProtocolTest {
 protected:
  template <typename Role>
  Role start() {
    Flags words = {"checker", path("input"), path("answer"), path(""), "extra"};
    std::vector<char*> argv;
    for (std::string& word : words) argv.push_back(word.data());
    return {static_cast<int>(argv.size()), argv.data()};
  }

  void run(void (*program)(Checker&), const std::string& output, const std::string& answer = "") {
    save("input", "12\n");
    save("answer", answer);
    save("output", output);
    ASSERT_NE(std::freopen(path("output").c_str(), "r", stdin), nullptr);
    auto check = start<Checker>();
    program(check);
  }

  std::string rejection(void (*program)(Checker&), const std::string& output) {
    EXPECT_EXIT(run(program, output, "6"), ExitedWithCode(43), "");
    return load("judgemessage.txt");
  }

  /// Plays the submission too, on pipes that stay open: reading ahead would block until the alarm.
  void interact() {
    save("input", "");
    save("answer", "");
    int said[2];
    int heard[2];
    if (pipe(said) != 0 || pipe(heard) != 0 || write(said[1], "5\nbye now\n", 10) != 10) return;
    std::fflush(stdout);
    dup2(said[0], STDIN_FILENO);
    dup2(heard[1], STDOUT_FILENO);
    close(heard[1]);
    alarm(60);

    auto game = start<Interactor>();
    game.send("guess", game.output.integer("guess"), 0.5);
    std::string reply(12, ' ');
    if (read(heard[0], reply.data(), reply.size()) != 12) game.fail("a short reply");
    close(heard[0]);
    game.send("nobody listens");
    game.accept(reply, game.output.line("farewell"), ' ', game.arguments.at(0));
  }
};

long long read_divisor(TokenReader& in, long long n) {
  const long long divisor = in.integer("divisor", 1, n);
  in.require(n % divisor == 0, divisor, " does not divide ", n);
  return divisor;
}

void check_divisor(Checker& check) {
  const long long n = check.input.integer("n");
  const long long best = read_divisor(check.answer, n);
  const long long found = read_divisor(check.output, n);
  if (found < best) check.reject("expected ", best, ", got ", found);
  if (found > best) check.fail("the output beats the answer");
  check.accept();
}

void give_what_is_asked(Checker& check) { check.partial(check.output.decimal("share")); }

TEST_F(CheckerHeader, AcceptsWhateverWayTheFilesWereSaved) {
  EXPECT_EXIT(run(check_divisor, " 6\r\n\n", "\xef\xbb\xbf 6"), ExitedWithCode(42), "");
}

TEST_F(CheckerHeader, AFaultInTheOutputIsAWrongAnswerWithLineAndCause) {
  EXPECT_EQ(rejection(check_divisor, "3"), "expected 6, got 3\n");
  EXPECT_EQ(rejection(check_divisor, "\n5\n"), "line 2: 5 does not divide 12\n");
  EXPECT_EQ(rejection(check_divisor, ""), "line 1: expected divisor, got the end\n");
  EXPECT_EQ(rejection(check_divisor, "6\n7"), "line 2: expected the end, got \"7\"\n");
  EXPECT_EQ(rejection(check_divisor, "0"), "line 1: divisor must be between 1 and 12, got \"0\"\n");
}

TEST_F(CheckerHeader, AFaultOfTheJuryIsAJudgeError) {
  EXPECT_EXIT(run(check_divisor, "6", "5"), ExitedWithCode(1), "answer, line 1: 5 does not");
  EXPECT_EXIT(run(check_divisor, "6", "4"), ExitedWithCode(1), "beats the answer");
}

TEST_F(CheckerHeader, AMissingFileIsAJudgeError) {
  EXPECT_EXIT(start<Checker>(), ExitedWithCode(1), "cannot read the input");
}

TEST_F(CheckerHeader, HostileNumbersAreWrongAnswers) {
  EXPECT_EQ(rejection(check_divisor, std::string("6") + '\0'),
            "line 1: divisor must be an integer, got \"6\\x00\"\n");
  for (const std::string& output : Flags{"18446744073709551622", "6.0", "0x6", "-"}) {
    EXPECT_TRUE(rejection(check_divisor, output).starts_with("line 1: divisor must be"));
  }
  for (const std::string& output : Flags{"nan", "inf", "1e999", "0x0p0", "1e", ".", "0,5"}) {
    EXPECT_TRUE(rejection(give_what_is_asked, output).starts_with("line 1: share must be"));
  }
  EXPECT_LT(rejection(check_divisor, std::string(1'000'000, '6')).size(), 120U);
}

TEST_F(CheckerHeader, PartialCreditIsAFractionForACompleteOutput) {
  EXPECT_EXIT(run(give_what_is_asked, "0.25 more"), ExitedWithCode(43), "");
  EXPECT_EXIT(run(give_what_is_asked, "1.5"), ExitedWithCode(1), "between 0 and 1");
  EXPECT_EXIT(run([](Checker& check) { check.partial(NAN); }, ""), ExitedWithCode(1), "nan");
  EXPECT_FALSE(std::filesystem::exists(path("score_multiplier.txt")));
  EXPECT_EXIT(run(give_what_is_asked, "25e-2"), ExitedWithCode(42), "");
  EXPECT_EQ(load("score_multiplier.txt"), "0.25\n");
}

TEST_F(CheckerHeader, LinesFollowTokensAndHaveALimit) {
  const auto echo = [](Checker& check) {
    std::string seen = check.output.word("title");
    for (int i = 0; i < 3; ++i) seen += '|' + check.output.line("row", 4);
    check.reject(seen);
  };
  EXPECT_EQ(rejection(echo, "t \r\n a b\r\n\r\nc"), "t| a b||c\n");
  EXPECT_EQ(rejection(echo, "t a\nb\n\x1b\n"), "t|a|b|\\x1b\n");
  EXPECT_EQ(rejection(echo, "t\nabcde"),
            "line 2: row is longer than 4 bytes; it starts \"abcd\"\n");
}

TEST_F(CheckerHeader, AnInteractorFlushesNeverReadsAheadAndSurvivesABrokenPipe) {
  EXPECT_EXIT(interact(), ExitedWithCode(42), "");
  EXPECT_EQ(load("judgemessage.txt"), "guess 5 0.5\nbye now extra\n");
}

}  // namespace
}  // namespace judge
