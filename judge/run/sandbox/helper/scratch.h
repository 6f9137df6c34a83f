#pragma once

#include <sys/stat.h>

#include <optional>
#include <string>

#include "judge/base/fd.h"
#include "judge/run/sandbox/helper/settings.h"
#include "judge/run/sandbox/helper/strays.h"

namespace judge::helper {

// The one folder in which programs may write: the jail's size-capped tmpfs, or else one inside
// a private temporary folder that is removed when this ends.
class Scratch {
 public:
  explicit Scratch(const Settings& settings);
  Scratch(const Scratch&) = delete;
  Scratch& operator=(const Scratch&) = delete;
  ~Scratch();

  int fd() const { return folder_.get(); }
  int parent_fd() const { return parent_.get(); }

  // As programs see it.
  const std::string& path() const { return path_; }

  // Removes all that is in it, however deep and with whatever permissions, and gives it
  // `extra_bytes` more room than usual. Returns true if it was also replaced by a new folder.
  bool reset(std::int64_t extra_bytes);

  // Readies it, and the files that the judge may have put there, for the next program.
  void admit(bool has_files, bool may_write);

  // Whether it has reached its cap. A temporary folder has none of its own, so it is measured.
  bool is_overfull();

  // Strays count as its files too, and go as soon as their program has ended.
  bool has_strays() { return strays_ && !strays_->find().empty(); }
  void remove_strays();

 private:
  void open();

  Settings settings_;
  std::string parent_path_;
  std::string path_;
  Fd parent_;
  Fd folder_;
  std::optional<Strays> strays_;
  std::int64_t extra_bytes_ = 0;
  bool is_writable_ = true;
  struct stat when_new_ {};
};

}  // namespace judge::helper
