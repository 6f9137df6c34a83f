#pragma once

#include <array>
#include <optional>
#include <string>
#include <vector>

#include "checkers/builtin/flags.h"

// How an output is checked: the protocol of the program that does it, the credit that this may
// give, and its options on each test.
namespace judge {

// The calling convention of a validator, checker or interactor.
enum class Protocol { kattis, testlib, cms };
inline constexpr std::array protocol_names{"kattis", "testlib", "cms"};

// The exit code with which such a program accepts.
constexpr int success_code(Protocol protocol) { return protocol == Protocol::kattis ? 42 : 0; }

// What an accepted output may get besides all of the test's points.
enum class Credit { none, share, points };
inline constexpr std::array credit_names{"none", "share", "points"};

// What a problem declares of its checker's credit. Grading passes on whatever the checker gives,
// and needs this only to read testlib's numbers, which have no unit.
struct CreditRule {
  std::optional<Credit> kind{};
  double full_points = 1;      // Unless they are points, testlib's numbers are out of this many,
  bool takes_percent = false;  // or out of 100 if they are above that.
};

struct CheckerOptions {
  CompareOptions comparison{};           // For the built-in checker,
  std::vector<std::string> arguments{};  // or else for the problem's own.

  // For the built-in checker. Bad flags are a UsageError.
  static CheckerOptions from_flags(const std::vector<std::string>& flags);

  // The flags or the arguments.
  std::vector<std::string> words() const;

  bool operator==(const CheckerOptions&) const = default;
};

}  // namespace judge
