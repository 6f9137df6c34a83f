#pragma once

#include "judge/problem/statement/element.h"

namespace judge {

// Finished elements, such as formulas, which pandoc must not touch. In the text that it gets, a
// mark stands for each, and passes through like a word.
class Marks {
 public:
  std::string add(Element element);
  std::string add_text(std::string text) { return add(text_node(std::move(text))); }

  // The text's own parts, with the elements between them.
  Elements restored(std::string_view text) const;

  // With what was typed for each, as code shows it.
  std::string as_typed(std::string_view text) const;

  // A formula in which numbers are marked, as TeX.
  std::string as_tex(std::string_view formula) const;

 private:
  Elements elements_;
};

}  // namespace judge
