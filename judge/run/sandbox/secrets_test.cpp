#include "judge/run/sandbox/secrets.h"

#include "judge/tests/support/support.h"

namespace judge {
namespace {

class SecretsTest : public testing::Test {
 protected:
  SecretsTest() {
    write_files(top, {{"p/tests/a.ans", ""},
                      {"p/tests/.venv/a.py", ""},
                      {"p/lib/a.h", ""},
                      {"p/tests-lib/a.h", ""},
                      {"shared/b.ans", ""}});
  }

  bool is_refused(const fs::path& readable) const {
    return error_from([&] { secrets.require_hidden_from({top / readable}); }) != "(no error)";
  }

  TempDir folder;
  fs::path top = folder.path();
  Secrets secrets;
};

TEST_F(SecretsTest, APathMayLieInAProjectButNotAroundOrAmongItsTests) {
  secrets.add(top / "p");
  secrets.add_all_in(top / "p/tests");
  for (const char* const path : {"", "p", "p/tests", "p/tests/", "p/tests/a.ans", "p/lib/.."})
    EXPECT_TRUE(is_refused(path)) << path;
  for (const char* const path : {"p/lib", "p/tests-lib", "p/tests/.venv", "shared"})
    EXPECT_FALSE(is_refused(path)) << path;
}

TEST_F(SecretsTest, ALinkOnEitherSideCountsAsItsTarget) {
  fs::create_symlink(top / "shared/b.ans", top / "p/tests/b.ans");
  fs::create_symlink(top / "p/tests", top / "innocent");
  secrets.add(top / "p/tests/b.ans");
  EXPECT_TRUE(is_refused("shared"));
  EXPECT_FALSE(is_refused("innocent"));
  secrets.add(top / "p/tests/a.ans");
  EXPECT_TRUE(is_refused("innocent"));
}

}  // namespace
}  // namespace judge
