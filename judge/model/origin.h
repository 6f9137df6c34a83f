#pragma once

#include <memory>
#include <optional>
#include <string>

#include "judge/base/files.h"

namespace judge {

// The only folder of a problem in which judge may write.
struct Workspace {
  fs::path folder;  // testdata/<id>

  fs::path generated() const { return folder / "generated"; }
  fs::path best() const { return folder / "best"; }
  // A recorded answer goes by its input's hash, so it never outlives that input.
  fs::path best_answer(const std::string& input_hash) const {
    return best() / (input_hash.substr(0, 16) + ".ans");
  }
  fs::path lock() const { return folder / "lock.json"; }
};

// Where a problem comes from, and how far its files may reach. Paths are absolute.
struct Origin {
  std::string argument;  // What names it on a command line: its id, or a package's path.
  fs::path root;         // Of the project or package.
  fs::path boundary;    // What its links and headers may reach: the root, or the contest around it.
  fs::path repository;  // The work tree or archive around a package's boundary, or else that.
  fs::path solutions_dir;
  std::optional<Workspace> workspace;  // If none, the problem is read-only and has no lock.
  bool is_trusted = true;  // Its programs may include any header, and run where no sandbox works.
  fs::path archive;        // If it came in one.
  std::shared_ptr<TempDir> unpacked;  // Holds that archive's files.

  // Whether a file of the problem may be, or may lead to, this path, which has no links in it.
  bool may_reach(const fs::path& real) const;
};

}  // namespace judge
