#pragma once

#include <map>
#include <stdexcept>
#include <string>
#include <string_view>
#include <vector>

namespace judge {

// A formula is malformed, or uses TeX that we do not know.
struct FormulaError : std::runtime_error {
  using std::runtime_error::runtime_error;
};

// Each is a command with its backslash, or one character. All white space is " ".
using TexTokens = std::vector<std::string>;

// Splits the formulas of one statement, in their order, and expands the macros that they define.
class TexLexer {
 public:
  TexTokens tokens_of(std::string_view tex);

 private:
  struct Macro {
    std::size_t parameters = 0;
    TexTokens body{};
  };

  // These two work on the tokens that are still to come, of which the last is next.
  void define(TexTokens& pending);
  void expand(const Macro& macro, TexTokens& pending);

  std::map<std::string, Macro> macros_;
  std::size_t expanded_tokens_ = 0;
};

std::string tex_of(const TexTokens& tokens);

}  // namespace judge
