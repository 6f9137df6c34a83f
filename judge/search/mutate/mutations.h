#pragma once

#include <string>

#include "judge/base/lexer.h"
#include "judge/model/source.h"

namespace judge {

// One small fault: `size` bytes of a source, from `offset`, become `replacement`.
struct Mutation {
  std::string
      kind;  // "comparison", "off-by-one", "min-max", "type", "constant", "operator", "statement"
  std::size_t offset = 0;
  std::size_t size = 0;
  std::string replacement;

  std::string applied_to(std::string source) const;
};

// All the faults that fit a source, in its order. Some will not compile.
std::vector<Mutation> mutations_of(std::string_view source, Syntax syntax);

// The program with a mutation of its own main file.
Source mutated(Source source, const Mutation& mutation);

// A mutation as a person reads it.
struct ChangedLine {
  std::size_t number = 0;  // From 1.
  std::string before;
  std::string after;
};

ChangedLine changed_line(const std::string& source, const Mutation& mutation);

}  // namespace judge
