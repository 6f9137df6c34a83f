#pragma once

#include <cstdint>

namespace judge {

// What one run may use.
struct Limits {
  double time_s = 1;  // CPU time.
  std::int64_t memory_mib = 256;
  std::int64_t output_mib = 64;  // For each of stdout, stderr and any file.
};

}  // namespace judge
