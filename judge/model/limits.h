#pragma once

#include <cstdint>

namespace judge {

// What one run may use.
struct Limits {
  double time_s = 1;  // CPU time.
  std::int64_t memory_mib = 256;
  std::int64_t output_mib = 64;  // For each of stdout, stderr and any file.
};

// For generators, validators, checkers and interactors. No test can be larger than this output.
inline constexpr Limits default_tool_limits{.time_s = 10, .memory_mib = 2048, .output_mib = 256};

}  // namespace judge
