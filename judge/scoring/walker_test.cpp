#include "judge/scoring/walker.h"

#include <sys/stat.h>

#include "judge/base/archive.h"
#include "judge/tests/support/zip.h"

namespace judge {
namespace {

class Walking : public testing::Test {
 protected:
  using Met = std::map<std::string, Obstacle>;
  using enum Obstacle;

  // All but the folders that it went into.
  Met walk(const std::vector<std::string>& names) {
    std::vector<fs::path> paths;
    paths.reserve(names.size());
    for (const std::string& name : names) paths.push_back(top / name);
    Walker walker(paths, languages);
    Met met;
    for (const fs::path& path : paths) {
      FolderEntry entry = walker.start_at(path);
      walker.read_below(entry);
      add_leaves(entry, met);
    }
    return met;
  }

  void add_leaves(const FolderEntry& entry, Met& met) const {
    if (!entry.is_folder || entry.obstacle != none)
      met[fs::path(entry.shown).lexically_relative(top)] = entry.obstacle;
    for (const FolderEntry& child : entry.children) add_leaves(child, met);
  }

  // 1.zip holds a.c, and each of the others holds the one before it.
  void nest_zips(int count) const {
    write_zip(top / "1.zip", {{"a.c", ""}});
    for (int i = 1; i < count; ++i) {
      const std::string inner = std::to_string(i) + ".zip";
      write_zip(top / (std::to_string(i + 1) + ".zip"), {{inner, read_file(top / inner)}});
    }
  }

  const TempDir temporary;
  const fs::path& top = temporary.path();
  const Languages languages{{.id = "c", .extensions = {".c"}}};
};

TEST_F(Walking, LeavesOutOnlyLitter) {
  write_files(top / "s", {{"a.c", ""},
                          {"._a.c", ""},
                          {".DS_Store", ""},
                          {".git/b.c", ""},
                          {"__MACOSX/._a.c", ""},
                          {"__pycache__/a.pyc", ""},
                          {"notes", ""}});
  EXPECT_EQ(walk({"s"}), (Met{{"s/a.c", none}, {"s/notes", none}}));
}

TEST_F(Walking, ListsWhatElseIsAmongTheLitter) {
  write_files(top / "s", {{"__MACOSX/ann/a.c", ""}, {"__pycache__/b.c", ""}});
  EXPECT_EQ(walk({"s"}),
            (Met{{"s/__MACOSX/ann/a.c", made_by_tool}, {"s/__pycache__/b.c", made_by_tool}}));
}

TEST_F(Walking, StaysOutOfWhatIsHiddenOrMadeByAToolUnlessItIsNamed) {
  write_files(top / "s",
              {{".a.c", ""}, {".old/b.c", ""}, {"node_modules/c.c", ""}, {"env/pyvenv.cfg", ""}});
  EXPECT_EQ(walk({"s"}), (Met{{"s/.a.c", hidden},
                              {"s/.old", hidden},
                              {"s/env", made_by_tool},
                              {"s/node_modules", made_by_tool}}));
  EXPECT_EQ(walk({"s/.a.c", "s/.old", "s/node_modules"}),
            (Met{{"s/.a.c", none}, {"s/.old/b.c", none}, {"s/node_modules/c.c", none}}));
}

TEST_F(Walking, ASourceThatHasLostItsStemIsNotHidden) {
  write_files(top / "s", {{".c", ""}, {".bashrc", ""}});
  EXPECT_EQ(walk({"s"}), (Met{{"s/.c", none}, {"s/.bashrc", hidden}}));
}

TEST_F(Walking, OpensNoSpecialFile) {
  fs::create_directory(top / "s");
  mkfifo((top / "s/a.c").c_str(), 0600);
  EXPECT_EQ(walk({"s"}), (Met{{"s/a.c", special_file}}));
}

TEST_F(Walking, FollowsNoLinkThatItComesAcross) {
  write_files(top / "s", {{"ann/a.c", ""}});
  fs::create_symlink("ann", top / "s/eve");
  fs::create_symlink("loop", top / "s/loop");
  EXPECT_EQ(walk({"s"}), (Met{{"s/ann/a.c", none}, {"s/eve", link}, {"s/loop", link}}));
}

TEST_F(Walking, FollowsANamedLinkToAFileOnlyIfThatIsBesideIt) {
  write_files(top, {{"s/a.c", ""}, {"jury.c", ""}});
  fs::create_symlink("a.c", top / "s/near.c");
  fs::create_symlink("../jury.c", top / "s/far.c");
  EXPECT_EQ(walk({"s/near.c", "s/far.c"}), (Met{{"s/near.c", none}, {"s/far.c", link}}));
}

TEST_F(Walking, FollowsANamedLinkToAFolderElsewhere) {
  write_files(top, {{"downloads/class/a.c", ""}});
  fs::create_symlink("downloads/class", top / "class");
  EXPECT_EQ(walk({"class"}), (Met{{"class/a.c", none}}));
}

TEST_F(Walking, FollowsNoNamedLinkToWhatIsNamedToo) {
  write_files(top, {{"bo/a.c", ""}, {"cy.c", ""}});
  fs::create_symlink("bo", top / "al");
  fs::create_symlink("cy.c", top / "di.c");
  EXPECT_EQ(walk({"al", "bo", "cy.c", "di.c"}),
            (Met{{"al", link}, {"bo/a.c", none}, {"cy.c", none}, {"di.c", link}}));
}

TEST_F(Walking, OpensFourArchivesWithinEachOther) {
  nest_zips(5);
  EXPECT_EQ(walk({"4.zip", "5.zip"}), (Met{{"4.zip/3.zip/2.zip/1.zip/a.c", none},
                                           {"5.zip/4.zip/3.zip/2.zip/1.zip", bad_archive}}));
}

TEST_F(Walking, ABadArchiveStopsNoOther) {
  write_files(top / "s", {{"a.zip", "junk"}});
  write_zip(top / "s/b.zip", {{"b.c", ""}});
  EXPECT_EQ(walk({"s"}), (Met{{"s/a.zip", bad_archive}, {"s/b.zip/b.c", none}}));
}

TEST_F(Walking, ANamedPathMayGoOnIntoArchives) {
  nest_zips(2);
  EXPECT_EQ(walk({"2.zip/1.zip/a.c"}), (Met{{"2.zip/1.zip/a.c", none}}));
  EXPECT_THROW(walk({"2.zip/1.zip/b.c"}), UsageError);
  EXPECT_THROW(walk({"3.zip/a.c"}), UsageError);
}

TEST_F(Walking, ANamedPathEndsAtALinkInAnArchive) {
  write_files(top, {{"jury/a.c", ""}});
  write_zip(top / "s.zip", {{"eve", "-> " + (top / "jury").native()}});
  EXPECT_EQ(walk({"s.zip/eve/a.c"}), (Met{{"s.zip/eve", link}}));
}

TEST_F(Walking, DiscardsOnlyWhatItHasUnpacked) {
  nest_zips(1);
  Walker walker({}, languages);
  FolderEntry archive = walker.start_at(top / "1.zip");
  const FolderEntry packed = archive;
  walker.unpack(archive);
  walker.discard(packed);
  walker.discard(archive);
  EXPECT_TRUE(fs::exists(packed.path));
  EXPECT_FALSE(fs::exists(archive.path));
}

}  // namespace
}  // namespace judge
