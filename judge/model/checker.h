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

// Grading passes on whatever credit a checker gives, and needs only the unit of testlib's numbers.
struct CreditRule {
  std::optional<Credit> kind{};  // What it may give, if the problem declares that.
  // testlib's numbers are a share of this many, or with none the test's own points.
  std::optional<double> full_points = 1;
  bool takes_percent = false;  // A number above `full_points` is a percentage.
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
