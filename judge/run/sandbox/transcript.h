#pragma once

#include <deque>
#include <string>
#include <string_view>

namespace judge {

// The last lines that programs sent to each other, in constant memory.
class Transcript {
 public:
  // `speaker` is the character that starts that program's lines.
  void add(char speaker, std::string_view bytes);

  // Lines such as "> 42", with "…" for what is left out. The last has a line end only if its
  // speaker gave it one.
  std::string text() const;

 private:
  std::deque<std::string> lines_;
  bool has_dropped_lines_ = false;
  bool is_in_line_ = false;
};

}  // namespace judge
