#include "judge/base/archive.h"

#include "judge/base/text.h"
#include "judge/tests/support/zip.h"

namespace judge {
namespace {

std::string unpacking_error(const std::vector<std::pair<std::string, std::string>>& files,
                            const ArchiveLimits& limits = {}) {
  const TempDir folder;
  write_zip(folder.path() / "a.zip", files);
  std::string error =
      error_from([&] { unpack_archive(folder.path() / "a.zip", folder.path() / "out", limits); });
  EXPECT_FALSE(fs::exists(folder.path() / "escaped"));
  return error;
}

// Each file's path and content.
FileTree unpacked(const std::function<void(const fs::path&)>& write_archive) {
  const TempDir folder;
  const fs::path out = folder.path() / "out";
  write_archive(folder.path() / "a.zip");
  unpack_archive(folder.path() / "a.zip", out);
  FileTree files;
  for (const auto& entry : fs::recursive_directory_iterator(out)) {
    if (entry.is_regular_file()) files[entry.path().lexically_relative(out)] = read_file(entry);
  }
  return files;
}

FileTree unpacked_zip(const FileTree& files, const char* locale = "C.UTF-8") {
  return unpacked([&](const fs::path& zip) {
    write_zip(zip, {files.begin(), files.end()}, locale);
  });
}

TEST(Archives, ThoseOfDropboxAndWindowsOpen) {
  EXPECT_EQ(
      unpacked_zip({{"/", ""}, {"/a.c", "1"}, {"./b.c", "2"}, {"c\\", ""}, {"c\\d\\e.c", "3"}}),
      (FileTree{{"a.c", "1"}, {"b.c", "2"}, {"c/d/e.c", "3"}}));
}

TEST(Archives, ANameIsCp437UnlessMarkedAsUtf8) {
  EXPECT_EQ(unpacked_zip({{"Zo\x89.c", "1"}}, "C"), (FileTree{{"Zoë.c", "1"}}));
  EXPECT_EQ(unpacked_zip({{"Zoë 能.c", "1"}}), (FileTree{{"Zoë 能.c", "1"}}));
}

TEST(Archives, NoByteInANameLosesAFile) {
  FileTree files;
  for (int byte = 1; byte < 256; ++byte) files[{'a', static_cast<char>(byte), 'z'}] = "1";
  files.erase("a\\z");  // The same as "a/z".
  EXPECT_EQ(unpacked_zip(files, "C").size(), 254);
}

TEST(Archives, NamesThatAreTooLongStayApartAndKeepTheirExtension) {
  const std::string name(200, '\xB0');
  const FileTree files = unpacked_zip({{name + "1.c", "1"}, {name + "2.c", "2"}}, "C");
  EXPECT_EQ(files.size(), 2);
  for (const auto& file : files) EXPECT_EQ(extension_of(file.first), ".c");
}

TEST(Archives, AHardLinkHasItsOriginalsContent) {
  const auto write_tar = [](const fs::path& tar) {
    const fs::path folder = tar.parent_path();
    write_file(folder / "a", "1");
    fs::create_hard_link(folder / "a", folder / "b");
    const std::string words = shell_quoted(tar.native()) + " -C " + shell_quoted(folder.native());
    ASSERT_EQ(std::system(("tar czf " + words + " a b").c_str()), 0);
  };
  EXPECT_EQ(unpacked(write_tar), (FileTree{{"a", "1"}, {"b", "1"}}));
}

TEST(Archives, AnEntryThatCannotBeMadeIsTheArchivesFault) {
  EXPECT_THAT(unpacking_error({{"link", "-> "}}), HasSubstr("is empty"));
  EXPECT_THAT(unpacking_error({{"link", "-> " + std::string(5000, 'x')}}),
              HasSubstr("cannot be made"));
  EXPECT_THAT(unpacking_error({{"a", ""}, {"a/b", ""}}), HasSubstr("cannot be made"));
  EXPECT_THAT(unpacking_error({{"a/b", ""}, {"a/.", "1"}}), HasSubstr("twice"));
}

TEST(Archives, FoldersCountTowardTheLimits) {
  EXPECT_THAT(unpacking_error({{"a/b/c", ""}}, {.max_entries = 2}),
              HasSubstr("more than 2 entries"));
  EXPECT_THAT(unpacking_error({{"a/b/c", ""}}, {.max_bytes = 8191}), HasSubstr("unpacks to more"));
}

TEST(Archives, NoPathLeavesTheFolder) {
  EXPECT_THAT(unpacking_error({{"../escaped", "x"}}), HasSubstr("leaves the archive"));
  EXPECT_THAT(unpacking_error({{"a\\..\\..\\escaped", "x"}}), HasSubstr("leaves the archive"));
  EXPECT_THAT(unpacking_error({{"up", "-> .."}, {"up/escaped", "x"}}),
              HasSubstr("goes through a link"));
}

TEST(Archives, OneFileNeverSilentlyReplacesAnother) {
  EXPECT_THAT(unpacking_error({{"a.c", "1"}, {"a.c", "2"}}), HasSubstr("twice"));
}

TEST(Archives, SizeCountAndDepthAreLimited) {
  EXPECT_THAT(unpacking_error({{"a", std::string(2 * mebibyte, 'x')}}, {.max_bytes = mebibyte}),
              HasSubstr("more than 1 MiB"));
  EXPECT_THAT(unpacking_error({{"a", ""}, {"b", ""}}, {.max_entries = 1}),
              HasSubstr("more than 1 entries"));
  EXPECT_THAT(unpacking_error({{"a/b/c", ""}}, {.max_depth = 2}), HasSubstr("more than 2 deep"));
}

}  // namespace
}  // namespace judge
