#include "judge/base/pattern.h"
#include "judge/base/text.h"
#include "judge/tests/support/support.h"

namespace judge {
namespace {

const fs::path top = fs::path(JUDGE_SOURCE_DIR) / "judge";

TEST(Layering, AFolderUsesOnlyThoseBeforeIt) {
  const std::vector<std::string> layers = words_of(
      "base config model run/sandbox run/toolchain run/engine run/task run/debug scoring "
      "problem/compose problem/testdata problem/statement formats search verify review course "
      "stream report serve cli");
  for (auto layer = layers.begin(); layer != layers.end(); ++layer) {
    const std::vector<fs::path> files = list_files_below(top / *layer);
    EXPECT_THAT(files, Not(IsEmpty())) << *layer;
    for (const fs::path& file : files) {
      const std::string text = read_file(file);
      for (auto later = layer + 1; later != layers.end(); ++later)
        EXPECT_THAT(text, Not(HasSubstr("#include \"judge/" + *later + "/"))) << file;
    }
  }
}

// The linker would silently give one of them the other's destructor.
TEST(Layering, NoTwoHeadersDefineOneType) {
  std::map<std::string, fs::path> homes;
  for (const fs::path& folder : {top, top.parent_path() / "checkers/builtin"}) {
    for (const fs::path& file : list_files_below(folder)) {
      const std::string text = file.extension() == ".h" ? read_file(file) : "";
      std::string scope;
      for (const std::string_view line : lines_of(text)) {
        if (line.starts_with("namespace ")) scope = line;
        const auto type = find_match(R"(\A (?:struct|class|enum\ class) \  (\w+) \  [{:f])", line);
        if (!type) continue;
        const auto [home, is_new] = homes.emplace(scope + (*type)[1], file);
        EXPECT_TRUE(is_new) << line << " is in " << file << " and in " << home->second;
      }
    }
  }
  EXPECT_TRUE(homes.contains("namespace judge {Problem"));
}

// Protocols are named after their first formats, in lower case.
TEST(Layering, OnlyItsOwnFolderAndTheTwoListsKnowAFormat) {
  const std::map<std::string, std::string> names{{"cms", "CMS"},
                                                 {"domjudge", "DOMjudge"},
                                                 {"hydro", "Hydro"},
                                                 {"kattis", "Kattis"},
                                                 {"library_checker", "library-checker"},
                                                 {"polygon", "Polygon"},
                                                 {"tps", "TPS"}};
  for (const fs::path& file : list_files_below(top)) {
    const std::string path = file.lexically_relative(top);
    if (path.find("test") != std::string::npos && !path.starts_with("problem/testdata/")) continue;
    if (path.ends_with("/known_formats.cpp") || path.ends_with("/targets.cpp") ||
        path.find("/runtime/") != std::string::npos)
      continue;
    const std::string text = read_file(file);
    for (const auto& [folder, name] : names) {
      const bool builds_on_it = folder == "kattis" && path.starts_with("formats/domjudge/");
      if (path.starts_with("formats/" + folder + "/") || builds_on_it) continue;
      EXPECT_THAT(text, AllOf(Not(testing::ContainsRegex(name + "[^A-Z]")),
                              Not(HasSubstr("formats/" + folder + "/"))))
          << path;
    }
  }
}

}  // namespace
}  // namespace judge
