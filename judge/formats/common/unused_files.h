#pragma once

#include "judge/model/problem.h"

// Recognizes, by their names, files that a setter meant a loader to use. This decides only what is
// reported, never what is used.
namespace judge {

// .in, .ans or .out, in lower case.
bool is_test_extension(const std::string& extension);

// Documents, pictures, headers, and what editors, compilers and file managers leave behind.
bool is_accessory(const fs::path& path);

// Such as 1.in, 1.in.txt, input1.txt, 01, 01.a or tests.zip.
bool looks_like_test(const fs::path& path);

// Such as checker.cpp or validate2.py.
bool looks_like_tool(const fs::path& path);

// Adds to `unused_tests` and `warnings`, with one message for the files of each folder.
void report_unused(Problem& problem, const std::vector<fs::path>& paths, const std::string& advice);

}  // namespace judge
