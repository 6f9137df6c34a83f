#pragma once

#include <string_view>
#include <vector>

namespace judge {

enum class Syntax { c_like, python };

// A piece of a source. It views the text that it came from.
struct CodeToken {
  enum class Kind { word, number, symbol, literal };

  Kind kind;
  std::string_view text;
  std::size_t offset;

  std::size_t end() const { return offset + text.size(); }
};

// The code of a source, without its comments and preprocessor lines.
std::vector<CodeToken> code_tokens(std::string_view source, Syntax syntax);

}  // namespace judge
