#pragma once

#include <set>
#include <string>
#include <vector>

#include "judge/model/source.h"

namespace judge {

// Compilers and tracebacks quote lines of source. This keeps those of the files that a problem adds
// to a stranger's submission out of what its author reads. Their names and line numbers stay.
class StubCensor {
 public:
  explicit StubCensor(const Source& source);

  bool has_secrets() const { return !secret_lines_.empty(); }

  std::string of_traceback(std::string text) const { return censored(std::move(text), false); }
  std::string of_complaint(std::string text) const {
    return without_expressions(censored(std::move(text), true));
  }

 private:
  std::string censored(std::string text, bool has_margins) const;
  std::string without_expressions(std::string_view text) const;

  std::vector<std::string> stubs_;
  // Both without white space, which a compiler may change.
  std::set<std::string> own_lines_;
  std::set<std::string> secret_lines_;
  std::set<std::string> secret_phrases_;  // Long numbers and runs of tokens that only a stub has.
};

}  // namespace judge
