#pragma once

#include <string>

#include "judge/base/fd.h"
#include "judge/sandbox/helper/settings.h"

namespace judge::helper {

// The one folder in which programs may write: the jail's size-capped tmpfs, or else a private
// temporary folder that is removed when this ends.
class Scratch {
 public:
  explicit Scratch(const Settings& settings);
  Scratch(const Scratch&) = delete;
  Scratch& operator=(const Scratch&) = delete;
  ~Scratch();

  int fd() const { return folder_.get(); }

  // As programs see it.
  const std::string& path() const { return path_; }

  // Removes all that is in it, however deep and with whatever permissions.
  void empty() const;

  // A temporary folder has no cap of its own, so it is measured while a program runs.
  bool is_overfull() const;

 private:
  Settings settings_;
  std::string path_;
  Fd folder_;
};

}  // namespace judge::helper
