#include "judge/tests/support/project_fixture.h"

#include <csignal>
#include <fstream>
#include <iostream>
#include <thread>

#include "judge/base/installation.h"
#include "judge/base/text.h"
#include "judge/run/sandbox/other_users.h"
#include "judge/run/sandbox/sandbox.h"

namespace judge {
namespace {

constexpr const char* sum_config = R"({
  "problems": {
    "sum": {
      "time_limit_s": 1,
      "memory_limit_mib": 256,
      "reference": "accepted/add.c",
      "groups": [{"name": "small", "points": 30, "when": {"a": {"max": 10}}},
                 {"name": "full", "points": 70}]
    }
  }
})";

constexpr const char* sum_validator = R"(#include <stdio.h>
int main(void) {
  int a, b;
  if (scanf("%d %d", &a, &b) != 2 || getchar() != '\n' || getchar() != EOF ||
      a < 0 || a > 1000 || b < 0 || b > 1000) {
    fputs("line 1: expected two numbers from 0 to 1000\n", stderr);
    return 43;
  }
  printf("value a 0 1000 %d %d\nvalue b 0 1000 %d %d\n", a, a, b, b);
  return 42;
})";

constexpr const char* sum_generator = R"(#include <stdio.h>
#include <stdlib.h>
int main(int argc, char** argv) {
  const long long seed = atoll(getenv("JUDGE_SEED"));
  printf("%lld %lld\n", seed % (atoi(argv[1]) + 1), seed / 7919 % 1001);
})";

}  // namespace

std::ostream& operator<<(std::ostream& stream, const Finished& finished) {
  return stream << "exit code " << finished.status << "\nstdout:\n"
                << finished.out << "stderr:\n"
                << finished.err;
}

Running::Running(const Words& command)
    : child_(command, input_.get(), output_.get(), errors_.get()) {}

void Running::send(int signal) const { kill(child_.id(), signal); }

Finished Running::finish() {
  const int status = child_.wait_for(std::chrono::minutes(4)).value_or(-1);
  return {status, read_all(output_), read_all(errors_)};
}

ProjectTest::ProjectTest()
    : home_(fs::temp_directory_path(), "judge-test-"),
      root_(home_.path() / "a projèct"),
      cache_(own_executable().parent_path().parent_path() / "test-cache") {
  fs::create_directory(temporary_folder());
  fs::create_directory(root_);
  // As the sandbox needs them where programs run as other users.
  fs::permissions(home_.path(), fs::perms::others_exec, fs::perm_options::add);
  fs::permissions(temporary_folder(), fs::perms::others_exec, fs::perm_options::add);
  fs::permissions(root_, fs::perms::owner_all);
  write_files(root_, {{"config.json", sum_config},
                      {"solutions/sum/accepted/add.c", c_solution()},
                      {"generators/sum/validator.c", sum_validator},
                      {"generators/sum/pair.c", sum_generator},
                      {"generators/sum/recipes.txt", "small pair 10 x2\n"},
                      {"testdata/sum/sample/1.in", "1 2\n"},
                      {"testdata/sum/sample/1.ans", "3\n"},
                      {"testdata/sum/manual/large.in", "1000 1000\n"}});
}

ProjectTest::~ProjectTest() {
  for (const fs::path& file : list_folder(home_.path())) {
    if (file.stem() == "sanitizer") ADD_FAILURE() << read_file(file);
  }
}

std::string ProjectTest::c_solution(const std::string& body) {
  return "#include <signal.h>\n#include <stdio.h>\n#include <stdlib.h>\n#include <string.h>\n"
         "#include <time.h>\n#include <unistd.h>\n"
         "int main(void) {\n  int a, b;\n  if (scanf(\"%d %d\", &a, &b) != 2) return 9;\n  " +
         body + "\n}\n";
}

void ProjectTest::edit(const std::string& name, const std::string& from,
                       const std::string& to) const {
  ASSERT_THAT(read(name), HasSubstr(from));
  write(name, replace_all(read(name), from, to));
}

void ProjectTest::configure(const std::string& json_patch) const {
  Json config = Json::parse(read("config.json"));
  config["problems"]["sum"].merge_patch(Json::parse(json_patch));
  write("config.json", config.dump(2));
}

Words ProjectTest::command(const Words& arguments) const {
  Words words{"/usr/bin/env", "-C", root_, "JUDGE_CACHE=" + cache_.string(),
              "TMPDIR=" + temporary_folder().string()};
  for (const std::string sanitizer : {"ASAN", "UBSAN", "TSAN"})
    words.push_back(sanitizer + "_OPTIONS=log_path=" + (home_.path() / "sanitizer").string());
  words.insert(words.end(), environment.begin(), environment.end());
  words.insert(words.end(), launcher.begin(), launcher.end());
  words.push_back(built_program("judge"));
  words.insert(words.end(), arguments.begin(), arguments.end());
  return words;
}

Json ProjectTest::score(const std::string& name, const std::string& text,
                        const Words& options) const {
  write(name, text);
  Words arguments{"score", "sum", name, "--json"};
  arguments.insert(arguments.end(), options.begin(), options.end());
  const Finished finished = judge(arguments);
  EXPECT_TRUE(finished.json().contains("results")) << finished;
  return finished.json()["results"][0];
}

fs::path built_program(const std::string& name) { return own_executable().parent_path() / name; }

Words working_levels(const Words& programs) {
  Words levels;
  const auto works = [](const auto& action) {
    return error_from<ToolError>(action) == "(no error)";
  };
  for (const LevelTraits& level : confining_levels) {
    if (level.has_own_user && geteuid() != 0) continue;
    if (!works([&] { make_helper_runner(level.level, SandboxPolicy::solution); })) {
      EXPECT_EQ(std::getenv("JUDGE_TEST_ALL_LEVELS"), nullptr) << level.name << " does not work";
      continue;
    }
    const auto is_open = [&](const std::string& name) {
      return works([&] { require_open_to_others(find_on_path(name).value_or("")); });
    };
    if (level.has_own_user && !std::ranges::all_of(programs, is_open)) {
      std::cout << "Other users cannot reach the toolchain, so " << level.name << " is left out\n";
      continue;
    }
    levels.emplace_back(level.name);
  }
  return levels;
}

bool eventually(const std::function<bool()>& condition) {
  for (int tries = 0; tries < 6000; ++tries) {
    if (condition()) return true;
    std::this_thread::sleep_for(std::chrono::milliseconds(10));
  }
  return false;
}

int processes_mentioning(const std::string& text) {
  int count = 0;
  for (const auto& process : fs::directory_iterator("/proc")) {
    std::string line;
    std::getline(std::ifstream(process.path() / "cmdline"), line);
    if (line.find(text) != std::string::npos) ++count;
  }
  return count;
}

}  // namespace judge
