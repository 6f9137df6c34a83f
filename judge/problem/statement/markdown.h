#pragma once

#include "judge/problem/statement/element.h"
#include "judge/problem/statement/faults.h"

namespace judge {

// Markdown in which finished elements, such as formulas, stand among the text.
class MarkdownSource {
 public:
  // Marks the place of an element. It is a noncharacter, which no text may have.
  static constexpr std::string_view mark = "\uFDD0";

  void add_text(std::string_view markdown) { text_ += markdown; }
  void add_element(Element element);
  std::size_t size() const { return text_.size(); }

  // Its blocks. HTML in it is kept as far as Element has the same tags, and headings go from h1 to
  // h6. A picture's "src" is as it was written.
  Elements parse(StatementFaults& faults) const;

 private:
  std::string text_;
  Elements elements_;
};

}  // namespace judge
