#include <fcntl.h>
#include <spawn.h>
#include <sys/wait.h>

#include "checkers/testing.h"

namespace judge {
namespace {

class Standalone : public ProtocolTest {
 protected:
  int run(const std::string& program, const std::string& answer, const std::string& output,
          const Flags& flags) {
    Flags words = {program, "/dev/null", answer, path("")};
    words.insert(words.end(), flags.begin(), flags.end());
    std::vector<char*> argv;
    for (std::string& word : words) argv.push_back(word.data());
    argv.push_back(nullptr);

    posix_spawn_file_actions_t files;
    posix_spawn_file_actions_init(&files);
    posix_spawn_file_actions_addopen(&files, STDIN_FILENO, output.c_str(), O_RDONLY, 0);
    pid_t child = 0;
    const int error = posix_spawn(&child, argv[0], &files, nullptr, argv.data(), environ);
    posix_spawn_file_actions_destroy(&files);
    int status = 0;
    if (error != 0 || waitpid(child, &status, 0) != child || !WIFEXITED(status)) return -1;
    return WEXITSTATUS(status);
  }

  int check(const std::string& program, const std::string& answer, const std::string& output,
            const Flags& flags = {}) {
    save("answer", answer);
    save("output", output);
    return run(program, path("answer"), path("output"), flags);
  }
};

TEST_F(Standalone, TheFloatCheckerAllowsNineDigitsUnlessToldOtherwise) {
  EXPECT_EQ(check(FLOAT_TOLERANCE_CHECKER, "1", "1.000000001", {"case_sensitive"}), 42);
  EXPECT_EQ(check(FLOAT_TOLERANCE_CHECKER, "1", "1.000000002"), 43);
  EXPECT_EQ(check(FLOAT_TOLERANCE_CHECKER, "1", "1.1", {"float_absolute_tolerance", "0.1"}), 42);
}

TEST_F(Standalone, TheTokenCheckerExplainsAWrongAnswer) {
  EXPECT_EQ(check(TOKEN_CHECKER, "\xef\xbb\xbfyes\r\n", "YES"), 42);
  EXPECT_EQ(check(TOKEN_CHECKER, "1", "1.0"), 43);
  EXPECT_EQ(load("judgemessage.txt"), "line 1: expected \"1\", got \"1.0\": the tokens differ\n");
}

TEST_F(Standalone, ItsOwnFailureIsNoVerdict) {
  EXPECT_EQ(check(TOKEN_CHECKER, "1", "1", {"float_tolerance", "1e6"}), 1);
  EXPECT_EQ(run(TOKEN_CHECKER, path("missing"), path("output"), {}), 1);
  EXPECT_EQ(run(TOKEN_CHECKER, path(""), path("output"), {}), 1);
}

TEST_F(Standalone, AgreesWithThePublicCases) {
  if (!std::filesystem::exists(PUBLIC_CASES)) GTEST_SKIP() << PUBLIC_CASES << " is absent";
  int cases = 0;
  for (const auto& entry : std::filesystem::directory_iterator(PUBLIC_CASES)) {
    if (!entry.is_directory()) continue;
    const std::filesystem::path& folder = entry.path();
    std::ifstream arguments(folder / "args.txt");
    const Flags flags(std::istream_iterator<std::string>(arguments), {});
    int expected = 0;
    std::ifstream(folder / "expected_exit_code.txt") >> expected;
    EXPECT_EQ(run(TOKEN_CHECKER, folder / "judge.ans", folder / "user.out", flags), expected)
        << folder;
    ++cases;
  }
  EXPECT_GE(cases, 24);
}

}  // namespace
}  // namespace judge
