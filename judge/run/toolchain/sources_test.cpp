#include "judge/run/toolchain/sources.h"

#include "judge/model/problem.h"
#include "judge/run/toolchain/java.h"
#include "judge/run/toolchain/languages.h"
#include "judge/run/toolchain/precompiled.h"
#include "judge/tests/support/support.h"

namespace judge {
namespace {

using testing::Key;

class Sources : public testing::Test {
 protected:
  Sources() {
    problem.origin.root = folder.path();
    problem.build.include_dirs = {folder.path() / "generators"};
  }

  std::optional<std::string> language_for(const std::string& name,
                                          const std::string& text = "") const {
    write_file(folder.path() / name, text);
    return language_of({folder.path() / name}, languages);
  }

  const TempDir folder;
  Problem problem;
  Languages languages{{.id = "cpp", .extensions = {".cpp", ".C"}},
                      {.id = "c", .extensions = {".c"}},
                      {.id = "rust", .extensions = {".rs"}, .compile = {"{main}"}},
                      {.id = "python", .extensions = {".py", ".py3"}, .run = {"{main}"}},
                      {.id = "pypy", .extensions = {".py"}, .shebang = "pypy"}};
};

TEST_F(Sources, TheLanguageFollowsFromExtensionShebangAndPreference) {
  EXPECT_EQ(language_for("a.CPP"), "cpp");
  EXPECT_EQ(language_for("a.C"), "cpp");
  EXPECT_EQ(language_for("a.txt"), std::nullopt);
  EXPECT_EQ(language_for("a.py", "# not pypy"), "python");
  EXPECT_EQ(language_for("a.py", "#!/usr/bin/env pypy3\r\n"), "pypy");
  EXPECT_EQ(language_for("a.py", "#!/usr/bin/python2"), std::nullopt);
  prefer_language("pypy", languages);
  EXPECT_EQ(language_for("a.py"), "python");
  languages = for_submissions(languages);
  EXPECT_EQ(language_for("a.py"), "pypy");
}

TEST_F(Sources, BringTheHeadersThatTheyNameAndNoOthers) {
  write_files(folder.path(), {{"generators/x/gen.cpp",
                               "#include <lib.h>\n # include \"own.h\"\n#include <vector>"},
                              {"generators/x/own.h", "#include \"own.h\""},
                              {"generators/x/unused.h", ""},
                              {"generators/lib.h", ""}});
  const Source source =
      load_own_source({folder.path() / "generators/x/gen.cpp"}, problem.source_rules(), languages);
  EXPECT_THAT(source.files, ElementsAre(Key("lib.h"), Key("x/gen.cpp"), Key("x/own.h")));
  EXPECT_THAT(source.include_dirs, ElementsAre("."));
}

TEST_F(Sources, OneShebangChoosesAFoldersLanguage) {
  write_files(folder.path(), {{"a/main.py", "#!/usr/bin/pypy3"}, {"a/b.py", ""}});
  EXPECT_EQ(language_of({folder.path() / "a"}, languages), "pypy");
  write_files(folder.path(), {{"a/c.c", ""}});
  EXPECT_EQ(language_of({folder.path() / "a"}, languages), std::nullopt);
}

TEST_F(Sources, ARunScriptCountsInAToolButNotInASubmission) {
  write_files(folder.path(), {{"a/main.c", ""}, {"a/run", ""}});
  const ProgramPath program{folder.path() / "a"};
  EXPECT_EQ(load_own_source(program, problem.source_rules(), languages).language, script_language);
  EXPECT_EQ(load_strangers_source(program, problem.source_rules(), languages).language, "c");
}

TEST_F(Sources, BringWhatPythonWouldImport) {
  FileTree used{
      {"gen.py3",
       "import sys, a as unused; import p.q.r\nif x: from s import (\n t as u,\n v)\n"
       "from w \\\n import *\n# import unused\n'''\nimport unused\n'''\nyield from unused"},
      {"p/q/r.py", "from ..up import x\nfrom . import near\nimport top"},
      {"w/__init__.py", "__all__ = [\n'star']"}};
  for (const char* name :
       {"a", "p/__init__", "p/q/__init__", "p/q/near", "p/up", "s/t", "s/v", "top", "w/star"})
    used[name + std::string(".py")];
  write_files(folder.path(), used);
  write_files(folder.path(), {{"unused.py", ""}, {"s/u.py", ""}, {"near.py", ""}, {"t.py", ""}});
  const Source source =
      load_own_source({folder.path() / "gen.py3"}, problem.source_rules(), languages);
  EXPECT_EQ(source.files, used);
  EXPECT_EQ(source.folder, folder.path());
}

TEST_F(Sources, BringTheirRustModules) {
  const FileTree used{{"gen.rs", "mod a; // mod unused;\n#[path = \"x/y.rs\"] pub mod b;"},
                      {"a.rs", "mod c;"},
                      {"a/c/mod.rs", "include!(\"d.in\");"},
                      {"a/c/d.in", ""},
                      {"x/y.rs", ""}};
  write_files(folder.path(), used);
  write_files(folder.path(), {{"unused.rs", ""}});
  EXPECT_EQ(load_own_source({folder.path() / "gen.rs"}, problem.source_rules(), languages).files,
            used);
}

TEST_F(Sources, TheMainFileIsChosenByTheLanguagesRulesOrRefused) {
  problem.id = "sum";
  const auto main_of = [&](const FileTree& files, const std::string& entry = "") {
    const TempDir program(folder.path());
    write_files(program.path(), files);
    std::string main;
    const std::string error = error_from([&] {
      main = load_solution({program.path(), "", entry}, problem.source_rules(), languages)
                 .units.front();
    });
    return main.empty() ? error : main;
  };
  const std::string guard = "\nif __name__ == '__main__':\n  f()\n";
  const std::string library = "@cache()\ndef f(\na):\n  print(a)\nclass A(B): pass\nN = 3";
  EXPECT_EQ(main_of({{"__main__.py", "import a"}, {"a.py", guard}, {"main.py", guard}}),
            "__main__.py");
  EXPECT_EQ(main_of({{"a.py", guard}, {"Main.py", guard}}), "Main.py");
  EXPECT_EQ(main_of({{"main.py", library}, {"run.py", "import main\nmain.f()"}}), "run.py");
  EXPECT_EQ(main_of({{"a.py", guard}, {"z.py", "import a\na.f()"}}), "z.py");
  EXPECT_EQ(main_of({{"a.py", library}, {"z.py", guard}}), "z.py");
  EXPECT_EQ(main_of({{"test_z.py", "import z" + guard}, {"z.py", guard}}), "z.py");
  EXPECT_EQ(main_of({{"a.py", guard}, {"sum.py", guard}}), "sum.py");
  EXPECT_THAT(main_of({{"a.py", guard}, {"b.py", "f()"}, {"c.py", library}}),
              HasSubstr(": a.py, b.py; rename that one to main.py"));
  EXPECT_EQ(main_of({{"b.py", ""}, {"main.py", guard}}, "b.py"), "b.py");
  EXPECT_THAT(main_of({{"b.py", ""}}, "c.py"), HasSubstr("has no \"c.py\""));
  EXPECT_EQ(main_of({{"a.rs", "impl A { fn main() {} }"}, {"z.rs", "fn main() {}"}}), "z.rs");
  EXPECT_EQ(main_of({{"a.c", ""}, {"b.c", ""}}), "a.c");
}

TEST_F(Sources, ALinkInAStrangersFolderIsRefusedOrNamed) {
  write_files(folder.path(), {{"ann/a.c", ""}, {"secret", ""}});
  fs::create_symlink("../secret", folder.path() / "ann/b.h");
  const auto load = [&] {
    return load_strangers_source({folder.path() / "ann"}, problem.source_rules(), languages);
  };
  EXPECT_THAT(load().left_out, ElementsAre("b.h"));
  fs::create_symlink("../secret", folder.path() / "ann/main.c");
  EXPECT_THAT(error_from(load), HasSubstr("main.c is a link"));
}

TEST(Tools, OnlyTheirCodeSaysWhatTheyCanDo) {
  const auto tool = [](const std::string& text, const std::string& file = "a.cpp") {
    return tool_of({"a", "cpp", {{file, text}}, {file}, {}});
  };
  const Tool idle =
      tool("// quitp \"--compose\"\nf('\"', --report); /* score.txt\n#include <testlib.h>\n*/");
  EXPECT_FALSE(idle.reports_stats || idle.composes);
  EXPECT_EQ(idle.protocol, Protocol::kattis);
  EXPECT_EQ(tool("#include \"lib/testlib.h\"").protocol, Protocol::testlib);
  EXPECT_TRUE(tool("is_given(\"--compose\")").composes);
  EXPECT_TRUE(tool("n // 2 if '--report' in argv", "a.py").reports_stats);
}

TEST(Openings, EndAtAnythingThatCouldChangeTheirMeaning) {
  EXPECT_EQ(opening_of("/* a */ // b\n#include <map> // c\n#include<set>\nint x;\n#include <list>"),
            "#include <map>\n#include <set>\n");
  const std::string pragma = "#pragma GCC optimize(\"O3,unroll-loops\")\n";
  EXPECT_EQ(opening_of(pragma + "#include <map>\n" + pragma), pragma + "#include <map>\n");
  EXPECT_EQ(opening_of("#include <bits/stdc++.h>\n#include <map>"), "#include <bits/stdc++.h>\n");
  for (const std::string first : {"#define NDEBUG", "#pragma GCC optimize(\"Os\")",
                                  "#pragma pack(2)", "#include \"own.h\"", "// spliced \\", "/*"})
    EXPECT_EQ(opening_of(first + "\n#include <map>"), "") << first;
}

TEST(Java, ThePublicTypeIsFoundAmongDecoys) {
  EXPECT_EQ(
      public_java_type(
          "/* public class A */ class B { String s = \"}\"; char c = '}'; public class C {} }\n"
          "@Note(\"public class D\") public final class Übung {}"),
      "Übung");
  EXPECT_EQ(public_java_type("class Main { public static void main(String[] a) {} }"),
            std::nullopt);
  EXPECT_EQ(public_java_type("public class Member {} void main() {}"), std::nullopt);
}

}  // namespace
}  // namespace judge
