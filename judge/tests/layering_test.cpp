#include "judge/base/text.h"
#include "judge/tests/support/support.h"

namespace judge {
namespace {

const fs::path top = fs::path(JUDGE_SOURCE_DIR) / "judge";

TEST(Layering, AFolderUsesOnlyThoseBeforeIt) {
  const std::vector<std::string> layers = words_of(
      "base config model run/sandbox run/toolchain run/engine run/task run/debug scoring "
      "problem/compose problem/testdata problem/statement formats search verify review course "
      "report cli");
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

}  // namespace
}  // namespace judge
