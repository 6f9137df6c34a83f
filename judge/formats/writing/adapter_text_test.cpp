#include "judge/formats/writing/adapter_text.h"

#include "judge/run/sandbox/child.h"
#include "judge/tests/support/protocol_cases.h"
#include "judge/tests/support/support.h"

namespace judge {
namespace {

// Each ends as the files in the folder of its input say.
constexpr const char* scripted_in_c = R"(#include <stdio.h>
static void copy(const char* name, const char* folder, FILE* to) {
  char path[4096];
  FILE* const from = fopen(name, "r");
  snprintf(path, sizeof path, "%s%s", folder, name);
  for (int c; (c = getc(from)) != EOF; putc(c, to)) if (to == NULL) to = fopen(path, "w");
}
int main(int argc, char** argv) {
  int code = 0;
  copy("printed", "", stdout), copy("errors", "", stderr);
  copy("score.txt", argv[3], NULL), copy("score_multiplier.txt", argv[3], NULL);
  return fscanf(fopen(argv[1], "r"), "%d", &code) == 1 ? code : 99;
})";

constexpr const char* scripted_in_python = R"(import sys
sys.stdout.write(open("printed").read())
sys.stderr.write(open("errors").read())
for name in "score.txt", "score_multiplier.txt":
    if open(name).read():
        open(sys.argv[3] + name, "w").write(open(name).read())
sys.exit(int(open(sys.argv[1]).read()))
)";

class Adapters : public testing::TestWithParam<const char*> {
 protected:
  // What judge makes of the adapter's own ending.
  std::string meaning_through(const AdapterSettings& settings, const Ending& ending,
                              const std::vector<std::string>& flags = {}) {
    write_files(folder_.path(), {{"code", std::to_string(ending.code)},
                                 {"printed", ending.printed},
                                 {"errors", ending.errors},
                                 {"score.txt", ending.score},
                                 {"score_multiplier.txt", ending.multiplier}});
    const fs::path feedback = folder_.path() / "feedback";
    fs::remove_all(feedback);
    fs::create_directory(feedback);
    const Protocol called_as = settings.adaptation.called_as;
    std::vector<std::string> command{"env", "-C", folder_.path()};
    std::ranges::copy(built(settings), std::back_inserter(command));
    command.insert(command.end(),
                   {"code", "code", called_as == Protocol::kattis ? "feedback/" : "code"});
    command.insert(command.end(), flags.begin(), flags.end());
    const OutsideResult run = run_outside(command);
    const auto text = [&](const char* name) {
      return fs::exists(feedback / name) ? read_file(feedback / name) : "";
    };
    const CreditRule unit{.full_points = settings.credit == Credit::points ? std::nullopt
                                                                           : std::optional(100.0)};
    return meaning_of(
        {run.status, run.errors, run.output, text("score.txt"), text("score_multiplier.txt")},
        called_as, unit);
  }

  static AdapterSettings kattis_checker(std::optional<Credit> credit, bool takes_scale = false) {
    return {.adaptation = {.role = "checker", .takes_scale = takes_scale}, .credit = credit};
  }

 private:
  // The command that runs it.
  const std::vector<std::string>& built(const AdapterSettings& settings) {
    const std::string extension = GetParam();
    const std::string text =
        in_adapter({"", extension, extension == ".c" ? scripted_in_c : scripted_in_python},
                   settings)
            .text;
    std::vector<std::string>& command = commands_[text];
    if (!command.empty()) return command;
    const std::string program = folder_.path() / fmt::format("adapted{}", commands_.size());
    write_file(program + extension, text);
    if (extension == ".py") return command = {"python3", "-S", program + extension};
    EXPECT_EQ(run_outside({"gcc", "-std=gnu11", "-o", program, program + extension}).status, 0);
    return command = {program};
  }

  TempDir folder_;
  std::map<std::string, std::vector<std::string>> commands_;
};

INSTANTIATE_TEST_SUITE_P(InEachLanguage, Adapters, testing::Values(".c", ".py"),
                         [](const auto& test) { return std::string(test.param + 1); });

TEST_P(Adapters, PassOnWhatJudgeReadsInEachProtocol) {
  for (const ProtocolCase& one : protocol_cases()) {
    const bool gives_points = !one.ending.score.empty() || !one.credit.full_points;
    for (const Protocol called_as : {Protocol::kattis, Protocol::testlib, Protocol::cms}) {
      if (gives_points && called_as == Protocol::cms) continue;
      const AdapterSettings settings{
          {.role = "checker", .called_as = called_as},
          one.protocol,
          gives_points ? Credit::points : Credit::share,
          one.protocol == Protocol::testlib ? one.credit.full_points.value_or(0) : 0,
          one.credit.takes_percent};
      EXPECT_EQ(meaning_through(settings, one.ending), one.meaning)
          << one << ", called as " << static_cast<int>(called_as);
    }
  }
}

TEST_P(Adapters, FailOnCreditThatThePackageHasNoPlaceFor) {
  EXPECT_EQ(meaning_through(kattis_checker(Credit::none), {.code = 42, .multiplier = "0.5"}), "JE");
  EXPECT_EQ(meaning_through(kattis_checker(Credit::none), {.code = 42, .multiplier = "1"}), "AC");
  EXPECT_EQ(meaning_through(kattis_checker(Credit::share), {.code = 42, .score = "3"}), "JE");
}

TEST_P(Adapters, DropCreditThatTheProblemIgnores) {
  EXPECT_EQ(meaning_through(kattis_checker(std::nullopt), {.code = 42, .score = "3"}), "AC");
}

TEST_P(Adapters, TurnAShareIntoPointsByTheLastArgument) {
  EXPECT_EQ(meaning_through(kattis_checker(Credit::share, true), {.code = 42, .multiplier = "0.5"},
                            {"30"}),
            "AC 15 points");
}

TEST_P(Adapters, AcceptOnlyFullCreditInASystemWithoutScores) {
  EXPECT_EQ(meaning_through(kattis_checker(Credit::share, true), {.code = 42, .multiplier = "0.5"}),
            "WA");
  EXPECT_EQ(meaning_through(kattis_checker(Credit::share, true), {42}), "AC");
}

}  // namespace
}  // namespace judge
