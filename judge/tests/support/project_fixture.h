#pragma once

#include <nlohmann/json.hpp>

#include "judge/run/sandbox/child.h"
#include "judge/tests/support/support.h"

namespace judge {

using Json = nlohmann::json;
using Words = std::vector<std::string>;

struct Finished {
  int status = -1;
  std::string out;
  std::string err;

  Json json() const { return Json::parse(out); }
};

std::ostream& operator<<(std::ostream& stream, const Finished& finished);

// A judge that runs while the test goes on.
class Running {
 public:
  explicit Running(const Words& command);

  int id() const { return child_.id(); }
  void send(int signal) const;
  std::string output_so_far() const { return read_all(output_); }
  std::string errors_so_far() const { return read_all(errors_); }
  Finished finish();

 private:
  Fd input_ = memory_file();
  Fd output_ = memory_file();
  Fd errors_ = memory_file();
  Child child_;
};

// A project in a temporary folder, with the problem "sum": add two numbers from 0 to 1000.
// Its tests are sample/1 (1 2), manual/large (1000 1000), generated/small and generated/small-2;
// a ≤ 10 earns 30 points, and all tests 70 more. Its programs are in C, which compiles quickly.
class ProjectTest : public testing::Test {
 protected:
  ProjectTest();
  ~ProjectTest() override;  // Fails the test if a sanitizer reported anything in a judge.

  // A C program that reads a and b, and then does `body`.
  static std::string c_solution(const std::string& body = R"(printf("%d\n", a + b);)");

  const fs::path& root() const { return root_; }
  void write(const std::string& name, const std::string& content) const {
    write_file(root_ / name, content);
  }
  std::string read(const std::string& name) const { return read_file(root_ / name); }
  bool has(const std::string& name) const { return fs::exists(root_ / name); }
  void edit(const std::string& name, const std::string& from, const std::string& to) const;

  // Merges into the problem's entry in config.json; a null removes a key.
  void configure(const std::string& json_patch) const;

  // The command line that runs judge in the project's folder.
  Words command(const Words& arguments) const;
  Finished judge(const Words& arguments) const { return Running(command(arguments)).finish(); }

  // Saves the text under that name, scores it, and gives its entry in "results".
  Json score(const std::string& name, const std::string& text, const Words& options = {}) const;

  // Leaves only these programs on the judge's PATH.
  void use_only(const Words& programs) {
    const fs::path folder = home_.path() / "tools";
    fs::create_directory(folder);
    for (const std::string& name : programs)
      fs::create_symlink(find_on_path(name).value_or(""), folder / name);
    environment = {"PATH=" + folder.native()};
  }

  // Tests share one cache, so that the problem's programs are built once.
  void use_private_cache() { cache_ = home_.path() / "cache"; }
  const fs::path& cache() const { return cache_; }

  // The judge's TMPDIR.
  fs::path temporary_folder() const { return home_.path() / "tmp"; }

  Words environment;  // More NAME=value for the judge.
  Words launcher;     // Goes before the judge's path.

 private:
  TempDir home_;
  fs::path root_;
  fs::path cache_;
};

// The path of a program of this build.
fs::path built_program(const std::string& name);

// The levels of the sandbox that this machine has, best first. `users` is left out if its users
// cannot reach one of these programs on PATH, as when that is installed in root's home.
Words working_levels(const Words& programs = {});

// Polls for up to a minute; false if it never came true.
bool eventually(const std::function<bool()>& condition);

// How many processes have this text in their command line.
int processes_mentioning(const std::string& text);

}  // namespace judge
