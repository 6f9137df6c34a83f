#pragma once

#include "judge/model/problem.h"

namespace judge {

inline constexpr std::size_t max_tests = 100'000;

// Lines of `NAME GENERATOR [ARGUMENT…] [xCOUNT]`. A generator is named by its file's name or stem.
std::vector<Recipe> read_recipes(const fs::path& file, const std::vector<fs::path>& generators);

// NAME for the first copy and NAME-2, NAME-3, … for the rest, so raising a count renames nothing.
std::string test_name(const Recipe& recipe, int copy);

}  // namespace judge
