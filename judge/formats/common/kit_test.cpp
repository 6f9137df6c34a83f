#include "judge/formats/common/kit.h"

#include "judge/base/archive.h"
#include "judge/tests/support/support.h"

namespace judge {
namespace {

class KitFiles : public testing::Test {
 protected:
  KitFiles() {
    problem_.origin.root = root_;
    suite_.tests = {
        {{.name = "sample/1", .is_sample = true}, DataFile::holding("1"), DataFile::holding("2")},
        {{.name = "secret/a"}, DataFile::holding("5"), DataFile::holding("10")}};
  }

  void add_stubs() {
    const FileTree stubs{{"grader.c", "#include \"key.h\"\n"},
                         {"key.h", ""},
                         {"twice.h", "#include \"types.h\"\n"},
                         {"types.h", ""}};
    write_files(root_ / "stubs", stubs);
    for (const auto& stub : stubs)
      problem_.hand_in.included_files["default"][stub.first] = root_ / "stubs" / stub.first;
    write_files(root_,
                {{"right.c", "#include \"twice.h\"\n"}, {"cheat.c", "#include \"key.h\"\n"}});
    problem_.jury = {{root_ / "right.c"}, {{"cheat.c", {root_ / "cheat.c"}}}};
  }

  void attach(const FileTree& files) {
    write_files(root_ / "att", files);
    problem_.statement.attachments = list_folder(root_ / "att");
  }

  std::vector<std::string> names() const {
    std::vector<std::string> all;
    for (const auto& file : kit_of(problem_, suite_)) all.push_back(file.first);
    return all;
  }

  TempDir scratch_;
  fs::path root_ = fs::canonical(scratch_.path());
  Problem problem_;
  Suite suite_;
};

TEST_F(KitFiles, TheZipHasTheSamplesAndNoOtherTest) {
  write_file(root_ / "kit.zip", zip_of(kit_of(problem_, suite_)));
  unpack_archive(root_ / "kit.zip", root_ / "out");
  EXPECT_THAT(list_files_below(root_ / "out"),
              ElementsAre(root_ / "out/samples/1.ans", root_ / "out/samples/1.in"));
  EXPECT_EQ(read_file(root_ / "out/samples/1.ans"), "2");
}

TEST_F(KitFiles, OfTheStubsItHasOnlyTheHeadersOfRightSolutions) {
  add_stubs();
  EXPECT_THAT(names(), ElementsAre("samples/1.ans", "samples/1.in", "twice.h", "types.h"));
}

TEST_F(KitFiles, AnAttachmentTakesThePlaceOfTheJurysHeader) {
  add_stubs();
  attach({{"cpp/twice.h", "public"}, {"cpp/twice.h~", "older"}});
  EXPECT_THAT(names(), ElementsAre("cpp/twice.h", "samples/1.ans", "samples/1.in"));
}

TEST_F(KitFiles, StubsThatAreDeclaredPublicAreInIt) {
  add_stubs();
  problem_.statement.has_public_stubs = true;
  EXPECT_THAT(names(), testing::IsSupersetOf({"grader.c", "key.h"}));
}

TEST_F(KitFiles, ALinkOutOfTheProblemIsLeftOutAndNamed) {
  const TempDir elsewhere;
  write_file(elsewhere.path() / "private", "x");
  fs::create_symlink(elsewhere.path() / "private", root_ / "link");
  problem_.statement.attachments = {root_ / "link"};
  fs::path omitted;
  EXPECT_THAT(
      public_files(problem_, [&](const fs::path& file, const std::string&) { omitted = file; }),
      IsEmpty());
  EXPECT_EQ(omitted, root_ / "link");
}

TEST_F(KitFiles, AnInteractorsInputIsNotInIt) {
  suite_.task.kind = Interactive<Tool>{};
  EXPECT_THAT(names(), IsEmpty());
  write_file(root_ / "sample/1.interaction", "<1\n>2\n");
  problem_.statement.sample_folder = root_ / "sample";
  EXPECT_THAT(names(), ElementsAre("samples/1.interaction"));
}

TEST_F(KitFiles, WhereOutputsAreHandedInItHasEveryInputAndNoHiddenAnswer) {
  suite_.task.kind = OutputOnly{};
  EXPECT_THAT(names(), ElementsAre("inputs/sample/1.in", "inputs/secret/a.in", "samples/1.ans",
                                   "samples/1.in"));
}

}  // namespace
}  // namespace judge
