#pragma once

#include <set>
#include <string>

#include "judge/base/paths.h"

namespace judge {

// What a source file or a header declares and uses. The sets view its text, so it stays in place.
struct CodeFacts {
  // `name` tells the syntax. A script is not scanned, and may always start a program.
  CodeFacts(const fs::path& file, const fs::path& name, bool is_script);
  CodeFacts(const CodeFacts&) = delete;
  CodeFacts& operator=(const CodeFacts&) = delete;

  std::string text;
  std::set<std::string_view> words;
  std::set<std::string_view> defined;    // Its classes and top-level functions.
  std::set<std::string_view> variables;  // Those that it gives a value at the top level.
  bool extends_types = false;    // With an operator or a partial class, which nothing need name.
  bool extends_package = false;  // With Go's init or methods, likewise.
  bool starts = false;
};

}  // namespace judge
