#include <random>

#include "checkers/builtin/compare.h"
#include "judge/base/text.h"
#include "judge/run/sandbox/child.h"
#include "judge/tests/support/support.h"

namespace judge {
namespace {

TEST(ExportedComparer, AgreesWithTheBuiltInChecker) {
  const TempDir folder;
  const std::string program = folder.path() / "compare";
  const std::string answer = folder.path() / "answer";
  ASSERT_EQ(run_outside(
                {"gcc", "-o", program, JUDGE_SOURCE_DIR "/judge/formats/writing/runtime/compare.c"})
                .status,
            0);
  std::mt19937 random(3);  // NOLINT(cert-msc32-c,cert-msc51-cpp): the test must repeat.
  const auto any_of = [&](const std::vector<std::string>& texts) {
    return texts[random() % texts.size()];
  };
  const auto gap = [&] {
    return any_of({"", " ", "\n", "\n", "\r\n", " \n", "\n\n", "\t", "\r", "\n \n"});
  };
  for (int round = 0; round < 400; ++round) {
    const std::vector<std::string> flags = words_of(
        any_of({"", "case_sensitive", "space_change_sensitive", "line_sensitive", "exact_lines",
                "trimmed_lines", "line_sensitive trimmed_lines", "float_tolerance 0.1"}));
    std::vector<std::string> parts{gap(), "a", " " + gap(), "1", gap()};
    write_file(answer, join(parts, ""));
    const std::size_t changed = random() % parts.size();
    parts[changed] = changed % 2 == 0 ? gap() : any_of({"A", "1.05", "1.2"});
    const std::string output = join(parts, "");
    std::vector<std::string> command{program, answer, answer, folder.path()};
    command.insert(command.end(), flags.begin(), flags.end());
    const bool accepts = compare(open_for_reading(answer).get(),
                                 sealed_copy(memory_file(output)).get(), parse_compare_flags(flags))
                             .accepted;
    EXPECT_EQ(run_outside(command, std::chrono::seconds(30), OnInterrupt::stop, output).status,
              accepts ? 42 : 43)
        << testing::PrintToString(std::tuple(flags, read_file(answer), output));
  }
}

}  // namespace
}  // namespace judge
