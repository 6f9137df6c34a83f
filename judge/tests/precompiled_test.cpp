#include <set>

#include "judge/tests/support/project_fixture.h"

namespace judge {
namespace {

class Precompiling : public ProjectTest {
 protected:
  Precompiling() { use_private_cache(); }

  std::size_t precompiled_headers() const {
    const std::vector<fs::path> files = list_files_below(cache());
    return std::count_if(files.begin(), files.end(),
                         [](const fs::path& file) { return file.extension() == ".gch"; });
  }
};

TEST_F(Precompiling, AnEditedFileIsPrecompiledAndMeansTheSame) {
  // It prints what the preprocessor knows, so that its wrong answer shows any difference.
  const std::string text = R"(#pragma GCC optimize("Ofast")
#pragma GCC target("popcnt")
#include <cstdio>
#define TEXT(...) #__VA_ARGS__
#define VALUES(...) TEXT(__VA_ARGS__)
int main() { std::puts(VALUES(__LINE__/__FAST_MATH__/__FINITE_MATH_ONLY__/__POPCNT__)); }
)";
  const auto message = [&](const std::string& edit) {
    return score("a.cpp", text + edit, {"--tests", "sample"})["tests"][0]["message"];
  };
  const Json plain = message("// 1");
  EXPECT_THAT(plain.get<std::string>(), HasSubstr("6/"));
  EXPECT_EQ(message("// 2"), plain);
  EXPECT_EQ(precompiled_headers(), 0);
  EXPECT_EQ(message("// 3"), plain);
  EXPECT_EQ(precompiled_headers(), 1);
  EXPECT_THAT(score("a.cpp", text + "int puts;")["message"].get<std::string>(),
              AllOf(HasSubstr("a.cpp:7:"), Not(HasSubstr(cache().string()))));
}

TEST_F(Precompiling, PragmasThatGccReplaysBadlyAreOptimizedAsWithout) {
  const std::string text = R"(#pragma GCC target("sse2")
#pragma GCC optimize("Ofast,inline")
#include <cmath>
)" + c_solution("printf(\"%.0f\", std::sqrt(1.0f * (a + b) * (a + b)));");
  for (const char* edit : {"// 1", "// 2", "// 3"})
    EXPECT_EQ(score("a.cpp", text + edit, {"--tests", "sample"})["verdict"], "AC");
  std::set<std::string> programs;
  for (const fs::path& file : list_files_below(cache())) {
    if (file.filename() == "program" && read_file(file).find("%.0f") != std::string::npos)
      programs.insert(read_file(file));
  }
  EXPECT_EQ(programs.size(), 1);
}

TEST_F(Precompiling, OfAClassOnlyTheCommonOpeningIsPrecompiled) {
  for (int student = 0; student < 15; ++student) {
    const std::string opening = student < 3 ? "#include <climits>\n" : "";
    write("subs/" + std::to_string(student) + ".cpp",
          opening + c_solution() + "// " + std::to_string(student));
  }
  EXPECT_EQ(judge({"score", "sum", "subs", "--tests", "sample"}).status, 0);
  EXPECT_EQ(precompiled_headers(), 1);
}

}  // namespace
}  // namespace judge
