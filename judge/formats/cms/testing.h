#pragma once

#include "judge/formats/catalog/formats.h"
#include "judge/formats/kattis/testing.h"

namespace judge {

// A task two folders down in a git work tree. Nothing of it is run.
class TaskInRepository : public testing::Test {
 protected:
  TaskInRepository() { write_file(repository_ / ".git/config", ""); }

  Problem read(const FileTree& files = {}) const {
    write_files(root_, files);
    Problem problem;
    problem.id = problem.origin.argument = "sum";
    problem.origin.root = root_;
    load_package(problem, "/");
    return problem;
  }

  std::string refusal(const FileTree& files) const {
    return error_from([&] { read(files); });
  }

  TempDir outside_;
  fs::path repository_ = fs::canonical(outside_.path()) / "repository";
  fs::path root_ = repository_ / "round/sum";
};

}  // namespace judge
