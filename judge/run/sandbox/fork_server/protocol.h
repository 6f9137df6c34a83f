#pragma once

#include <array>
#include <cstdint>

// What judge and the runtime in a program share.
namespace judge {

// What one run did, if its program was compiled with -fsanitize-coverage.
struct Coverage {
  // Of the edges and comparisons whose addresses hash to one place.
  struct Site {
    std::uint8_t hits;       // At most 255.
    std::uint8_t below;      // How close the first operand came to the second from below,
    std::uint8_t above;      // and from above; 64 means equal.
    std::uint8_t magnitude;  // The bits of the largest operand.
  };

  std::uint64_t steps;  // Basic blocks.
  std::uint64_t stack_bytes;
  std::uint64_t heap_bytes;                              // All that was asked for, freed or not.
  std::array<std::array<std::int64_t, 2>, 32> operands;  // Of some comparisons, at their closest.
  std::array<Site, 4096> sites;
};

namespace fork_server {

// With this in its environment, a program serves instead of running once.
inline constexpr const char* variable = "JUDGE_FORK_SERVER";

// Its descriptors, after the three standard ones.
inline constexpr int socket_fd = 3;
inline constexpr int coverage_fd = 4;

struct Request {
  // SIGPROF ends the run after either. Steps are the same every time, and time is not.
  std::uint64_t steps;
  std::int64_t cpu_us;
};

struct Reply {
  int status;  // As from wait.
  bool has_coverage;
  std::int64_t cpu_us;
  std::int64_t memory_kib;
};

}  // namespace fork_server
}  // namespace judge
