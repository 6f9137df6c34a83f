#pragma once

#include <sys/types.h>

#include <cstdint>

// What running programs use now, read from `proc`, an open /proc.
namespace judge::helper {

struct Usage {
  double cpu_s = 0;
  std::int64_t resident_bytes = 0;
  long tasks = 0;
};

Usage usage_of_process(int proc, pid_t process);
Usage usage_of_group(int proc, pid_t group);

// How long the group's most starved thread has been ready to run with no core free.
double seconds_starved(int proc, pid_t group);

}  // namespace judge::helper
