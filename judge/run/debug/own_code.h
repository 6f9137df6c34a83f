#pragma once

#include "judge/model/result.h"
#include "judge/model/source.h"
#include "judge/run/debug/events.h"

namespace judge {

// The files that a program's author wrote, by the names that its compiler saw. A problem's stub is
// not among them, so no line of it is ever shown.
class OwnCode {
 public:
  // `staged_units` are the compiler's names for the source's units.
  OwnCode(const Source& source, const std::vector<std::string>& staged_units);

  // The file as the user knows it, the line and its text. None if it is not the author's.
  std::optional<SourceNote> note_at(const Frame& frame) const;

 private:
  struct File {
    std::string name;
    std::vector<std::string> lines;
  };

  const File* find(std::string_view path) const;

  std::map<std::string, File> files_;
};

// Those of GCC's or Clang's warnings about the author's code that often mean a wrong result.
std::vector<SourceNote> serious_warnings(std::string_view compiler_output, const OwnCode& code);

}  // namespace judge
