#pragma once

#include <sys/types.h>

#include <cstdint>
#include <map>

// What running programs do and use now, read from `proc`, an open /proc.
namespace judge::helper {

// Which processes in a /proc belong to one run.
struct Members {
  enum class Scope : std::uint8_t { leader, process_group, pid_namespace };

  pid_t leader = 0;
  Scope scope = Scope::leader;
};

struct Usage {
  double cpu_s = 0;
  std::int64_t resident_bytes = 0;
  long tasks = 0;
};

// Finds, by sampling, the most that a run's processes have used together.
class UsageMeter {
 public:
  // With `splits_shared_pages`, memory that a fork has left shared counts once. That is slower.
  UsageMeter(int proc, Members members, bool splits_shared_pages)
      : proc_(proc), members_(members), splits_shared_pages_(splits_shared_pages) {}

  void sample();
  const Usage& peak() const { return peak_; }

 private:
  int proc_;
  Members members_;
  bool splits_shared_pages_;
  long samples_ = 0;
  Usage peak_;
  // The kernel forgets the time of a child whose parent ignores SIGCHLD, so each is remembered.
  std::map<pid_t, double> own_cpu_s_;
};

// Whether any thread is running, waiting for a core, or waiting for a disk.
bool can_progress(int proc, Members members);

}  // namespace judge::helper
