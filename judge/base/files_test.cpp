#include "judge/base/files.h"

#include <sys/stat.h>

#include "judge/base/saved_text.h"
#include "judge/tests/support/support.h"

namespace judge {
namespace {

class Files : public testing::Test {
 protected:
  std::string text_saved_as(const std::string& bytes) const {
    write_file(file, bytes);
    return read_text(file);
  }

  const TempDir folder;
  const fs::path file = folder.path() / "file";
};

TEST_F(Files, TextReadsAlikeFromEveryEditor) {
  EXPECT_EQ(text_saved_as("\xEF\xBB\xBF"
                          "1\r\n2\r\n"),
            "1\n2\n");
  EXPECT_EQ(text_saved_as("1\r2\r"), "1\n2\n");
  const TempDir scratch;
  const auto tidied = [&](const std::string& text) {
    write_file(scratch.path() / "saved", text);
    return read_all(cleaned_copy(scratch.path() / "saved", Cleaning::white_space));
  };
  const std::string long_line(256 * kibibyte - 1, 'x');
  EXPECT_EQ(tidied(long_line + "\r\n  y \r\n"), long_line + "\n  y\n");
  EXPECT_EQ(tidied("\xEF\xBB\xBF\r1\r2"), "\n1\n2\n");
  EXPECT_EQ(tidied("1 \t\n\n2  \n \n\n"), "1\n\n2\n");
  EXPECT_EQ(tidied(" \n"), "");
}

TEST_F(Files, Utf16IsNamedWithOrWithoutItsMark) {
  for (const std::string& bytes : {std::string("\xFE\xFF\0a", 4), std::string("a\0b\0", 4)}) {
    EXPECT_THAT(error_from([&] { text_saved_as(bytes); }), HasSubstr("UTF-16"));
  }
}

TEST_F(Files, AFailedReplacementLeavesTheOldFileAndNothingElse) {
  write_file(file, "old");
  const auto fail_halfway = [](const fs::path& draft) {
    write_file(draft, "ne");
    throw ToolError("disk full");
  };
  EXPECT_THROW(replace_file(file, fail_halfway), ToolError);
  EXPECT_EQ(read_file(file), "old");
  EXPECT_EQ(std::distance(fs::directory_iterator(folder.path()), {}), 1);
}

TEST_F(Files, ReplacingALinkWritesThroughIt) {
  write_file(file, "old");
  fs::create_symlink(file, folder.path() / "link");
  replace_file(folder.path() / "link", "new");
  EXPECT_EQ(read_file(file), "new");
}

TEST_F(Files, ANamedPipeIsRefusedRatherThanWaitedFor) {
  mkfifo(file.c_str(), 0600);
  EXPECT_THAT(error_from([&] { read_file(file); }), HasSubstr("not a regular file"));
}

TEST_F(Files, ATempDirIsRemovedByTheNextProcessOnlyIfItsOwnerIsDead) {
  const auto make_one_and_die = [&] {
    const TempDir left(folder.path());
    write_file(left.path() / "secret", "");
    _exit(0);
  };
  const auto secrets = [&] { return list_files_below(folder.path()).size(); };
  write_file(folder.path() / "judge-backup/mine", "");
  EXPECT_EXIT(make_one_and_die(), testing::ExitedWithCode(0), "");
  EXPECT_EQ(secrets(), 2);

  const TempDir live(folder.path() / ".");
  EXPECT_THAT(list_files_below(folder.path()), ElementsAre(folder.path() / "judge-backup/mine"));
  EXPECT_EXIT(make_one_and_die(), testing::ExitedWithCode(0), "");
  EXPECT_TRUE(fs::exists(live.path()));
}

TEST_F(Files, AreListedInNaturalOrder) {
  write_files(folder.path(), {{"10", ""}, {"2", ""}, {".hidden", ""}});
  EXPECT_THAT(list_folder(folder.path()), ElementsAre(folder.path() / "2", folder.path() / "10"));
}

TEST_F(Files, AreWithinAFolderByWholeNames) {
  EXPECT_TRUE(is_within("/a/b/c", "/a/b"));
  EXPECT_FALSE(is_within("/a/bc", "/a/b"));
  EXPECT_FALSE(is_within("/a/b/../c", "/a/b"));
}

}  // namespace
}  // namespace judge
