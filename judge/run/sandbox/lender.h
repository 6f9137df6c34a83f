#pragma once

#include <list>
#include <set>
#include <string>

#include "judge/base/files.h"
#include "judge/run/sandbox/command.h"

namespace judge {

// Where only a user id confines programs, the cache must be closed to them, and so may judge's own
// folder be. So a runner lends each program copies of what it needs from there.
class Lender {
 public:
  // Only the runner's own user can pass through `folder`, which the helper removes.
  explicit Lender(fs::path folder);

  // Opens the copies that this command needs, and closes the rest. Gives the command with their
  // paths. A ToolError says what else it needs and cannot read.
  Command lend(Command command);

  // Makes the links in a folder lead to the copies.
  void redirect_links(const fs::path& folder) const;

  // Puts the originals' paths back into what the program wrote.
  void restore_paths(const Fd& errors) const;

 private:
  struct Loan {
    std::string original;
    std::string prefix;  // The copy's path is this, and then the original's.
    bool is_open = false;
  };

  void require_copy(const std::string& original);
  std::string redirected(std::string text) const;

  fs::path folder_;
  std::list<Loan> loans_;  // The last one used comes first.
  std::size_t copies_made_ = 0;
  std::set<std::string> known_open_;
};

}  // namespace judge
