#include "judge/base/text.h"
#include "judge/tests/support/project_fixture.h"

namespace judge {
namespace {

// Each code block of the guide, by the file name above it, or else by its language.
FileTree blocks_of_guide() {
  const std::string guide = read_file(JUDGE_SOURCE_DIR "/docs/guide.md");
  FileTree blocks;
  std::string* block = nullptr;
  std::string_view before;
  for (const std::string_view line : lines_of(guide)) {
    if (line.starts_with("```")) {
      const std::string name(before.starts_with('`') ? before.substr(1, before.size() - 2)
                                                     : line.substr(3));
      block = block == nullptr ? &blocks[name] : nullptr;
    } else if (block != nullptr) {
      block->append(line).push_back('\n');
    }
    before = line;
  }
  return blocks;
}

using Guide = ProjectTest;

TEST_F(Guide, LeadsToAVerifiedProblem) {
  FileTree files = blocks_of_guide();
  files["config.json"] = R"({"problems": {"route": )" + files.extract("json").mapped() + "}}";
  files["solutions/route/partially_accepted/any_route.py"] =
      replace_all(files.at("solutions/route/accepted/search.py"), "pop(0)", "pop()");
  files["testdata/route/statement.md"] = "# Route\n";
  ASSERT_EQ(judge({"init", "contest", "--empty"}).status, 0);
  write_files(root() / "contest", files);

  for (const Words& step :
       {Words{"gen", "--update"}, Words{"verify"}, Words{"export", "route", "out/route"}}) {
    Words arguments{"-C", "contest"};
    arguments.insert(arguments.end(), step.begin(), step.end());
    const Finished finished = judge(arguments);
    ASSERT_EQ(finished.status, 0) << finished;
  }
}

}  // namespace
}  // namespace judge
