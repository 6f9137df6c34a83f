#include "judge/base/text.h"
#include "judge/tests/support/project_fixture.h"

namespace judge {
namespace {

// A program, and what it gets on a test whose answer is 2000.
struct Habit {
  std::string name;
  std::string toolchain;
  std::string file;
  std::string program;
  std::string verdict;
};

void PrintTo(const Habit& habit, std::ostream* stream) { *stream << habit.name; }

class EachLanguagesHabit : public ProjectTest, public testing::WithParamInterface<Habit> {};

TEST_P(EachLanguagesHabit, IsNeitherAWrongMarkNorAJudgeError) {
  const Habit& habit = GetParam();
  if (!find_on_path(habit.toolchain)) GTEST_SKIP() << habit.toolchain << " is not installed";
  configure(R"({"time_limit_s": 5})");
  for (const std::string& level : working_levels({habit.toolchain})) {
    const Json result =
        score(habit.file, habit.program, {"--tests", "manual/large", "--sandbox", level});
    EXPECT_EQ(result["verdict"], habit.verdict) << result.dump(1);
  }
}

INSTANTIATE_TEST_SUITE_P(
    Shipped, EachLanguagesHabit,
    testing::Values(
        Habit{"PythonAsksWhoItIs", "python3", "a.py",
              "import getpass\ngetpass.getuser()\nprint(2000)", "AC"},
        Habit{"JavaMakesATemporaryFile", "javac", "a.java",
              R"(class A { public static void main(String[] a) throws Exception {
                 java.io.File.createTempFile("abc", "d"); System.out.println(2000); } })",
              "AC"},
        Habit{"NodeLogsItsMemory", "node", "a.js",
              "console.error(process.memoryUsage()); console.log(2000)", "AC"},
        Habit{"MonoSetsItsEncoding", "mcs", "a.cs",
              R"(using System; class A { static void Main() {
                 Console.OutputEncoding = System.Text.Encoding.UTF8; Console.Write(2000); } })",
              "AC"},
        Habit{"MonoWrapsItsOutput", "mcs", "a.cs",
              R"(using System; using System.Text; class A { static void Main() {
                 using (var w = new System.IO.StreamWriter(Console.OpenStandardOutput(), Encoding.UTF8))
                   w.Write(2000); } })",
              "AC"},
        Habit{"PascalWritesPastColumn80", "fpc", "a.pas",
              "uses crt; begin clrscr; textcolor(red); writeln(2000:82); readkey end.", "AC"},
        Habit{"GoNamesAnotherPackage", "go", "a.go", "package lab\nfunc main() {}", "CE"},
        Habit{"RustMakesAnArchive", "rustc", "a.rs", R"(#![crate_type = "lib"])", "CE"},
        Habit{"RustMakesASharedLibrary", "rustc", "a.rs", R"(#![crate_type = "cdylib"])", "CE"}),
    testing::PrintToStringParamName());

// A language, and the strictest flags that a course may add to its compiler's.
using StrictFlags = std::pair<std::string, std::string>;
class EachLanguagesSelfTest : public ProjectTest,
                              public testing::WithParamInterface<StrictFlags> {};

TEST_P(EachLanguagesSelfTest, SuitsACoursesFlags) {
  const auto& [id, flags] = GetParam();
  const Json shipped =
      Json::parse(read_file(JUDGE_SOURCE_DIR "/judge/formats/project/languages.json")).at(id);
  Words compile = shipped["compile"];
  if (!find_on_path(compile.front())) GTEST_SKIP() << compile.front() << " is not installed";
  std::ranges::copy(words_of(flags), std::back_inserter(compile));
  const Json config{{"languages", {{id, {{"compile", compile}}}}},
                    {"problems", {{"bare", {{"time_limit_s", 5}, {"memory_limit_mib", 256}}}}}};
  const std::string file = "bad" + shipped["extensions"][0].get<std::string>();
  write_files(root(), {{"config.json", config.dump()},
                       {"testdata/bare/sample/1.in", "1\n"},
                       {"testdata/bare/sample/1.ans", "1\n"},
                       {file, "this is ( no program\n"}});
  const Finished scored = judge({"score", "bare", file, "--json"});
  EXPECT_EQ(scored.json()["results"][0]["verdict"], "CE") << scored;
}

INSTANTIATE_TEST_SUITE_P(
    Shipped, EachLanguagesSelfTest,
    testing::Values(StrictFlags{"c", "-Wall -Wextra -Werror -ansi -pedantic -Wconversion"},
                    StrictFlags{"cpp", "-Wall -Wextra -Werror -std=c++98 -pedantic"},
                    StrictFlags{"java", "-Xlint:all -Xdoclint:all -Werror"},
                    StrictFlags{"rust", "-Dwarnings -Dmissing_docs"},
                    StrictFlags{"csharp", "-warn:4 -warnaserror"},
                    StrictFlags{"haskell", "-Wall -Werror"}, StrictFlags{"pascal", "-Miso -Sewn"}),
    [](const auto& test) { return test.param.first; });

using CoursesCommand = ProjectTest;

TEST_F(CoursesCommand, ThatSuitsOnlyTheReferenceStillGivesCompileErrors) {
  fs::remove_all(root() / "generators");
  configure(R"({"groups": null})");
  edit("config.json", R"("problems")", R"("languages": {"c": {"compile":
      ["gcc", "-Wl,--require-defined=add", "-o", "{program}", "{sources}"]}}, "problems")");
  write("solutions/sum/accepted/add.c", "void add(void) {}\n" + c_solution());
  EXPECT_EQ(score("bad.c", "no program")["verdict"], "CE");
}

}  // namespace
}  // namespace judge
