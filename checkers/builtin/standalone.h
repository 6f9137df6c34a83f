#pragma once

#include <optional>
#include <string>

namespace judge {

/// The `main` of a Kattis checker around `compare`. Returns 42 (accepted), 43 (wrong answer) or 1
/// (its own failure). `default_tolerance` applies when the flags give none.
int run_standalone_checker(int argc, char** argv,
                           const std::optional<std::string>& default_tolerance);

}  // namespace judge
