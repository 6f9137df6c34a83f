#pragma once

#include <algorithm>
#include <string>
#include <vector>

#include "judge/model/problem.h"

namespace judge {

// One thing that `verify` looks at, and what it found.
struct Check {
  enum class Status { skipped, passed, warning, failed };

  struct Finding {
    Status status;
    std::string message;
  };

  std::string name;
  std::string summary{};  // What was looked at, or why it was skipped.
  bool is_skipped = false;
  std::vector<Finding> findings{};

  static Check skipped(std::string name, std::string reason) {
    return {std::move(name), std::move(reason), true};
  }

  void add(Status status, std::string message) { findings.push_back({status, std::move(message)}); }

  Status status() const {
    Status worst = is_skipped ? Status::skipped : Status::passed;
    for (const Finding& finding : findings) worst = std::max(worst, finding.status);
    return worst;
  }
};

// What it means to go against advice of ours that other formats do not give.
constexpr Check::Status against_advice(const Policy& policy) {
  return policy.enforces_advice ? Check::Status::failed : Check::Status::warning;
}

}  // namespace judge
