#pragma once

#include <sys/types.h>

#include <cstdint>
#include <string>
#include <vector>

#include "judge/base/fd.h"

namespace judge::helper {

// What a user has put into /tmp and the other usual folders in which every user may write. Where
// only a user id confines programs, those cannot be closed to them.
class Strays {
 public:
  struct Entry {
    int folder;
    std::string name;
  };

  explicit Strays(uid_t user);

  std::vector<Entry> find();

 private:
  struct Folder {
    Fd fd;
    std::int64_t clean_ns = -1;  // While this is its time of change, it holds none.
  };

  uid_t user_;
  std::vector<Folder> folders_;
};

}  // namespace judge::helper
