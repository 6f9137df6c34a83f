#include "judge/problem/statement/formula_spacing.h"

#include <set>

namespace judge {
namespace {

bool has_scripts(const Element& element) {
  static const std::set<std::string> tags{"msub",   "msup",  "msubsup",
                                          "munder", "mover", "munderover"};
  return tags.contains(element.tag);
}

Element& nucleus_of(Element& element) {
  return has_scripts(element) ? nucleus_of(element.children.front()) : element;
}

// `before` and `after` are the neighbours' classes, and empty at the ends of the row.
void space_operator(Element& sign, const std::string& before, const std::string& after,
                    bool is_script) {
  std::string& kind = sign.attributes["class"];
  const bool follows_value = before == "normal" || before == "closing" || before == "inner";
  const bool precedes_value = after == "normal" || after == "function" || after == "large";
  if ((kind == "binary" && !follows_value) || (kind == "punctuation" && after.empty()))
    kind = "normal";

  const auto space = [&](const char* width, bool on_left, bool on_right) {
    sign.attributes["lspace"] = on_left ? width : "0";
    sign.attributes["rspace"] = on_right ? width : "0";
  };
  if (kind == "function" || kind == "large") {
    space("0.17em", follows_value, precedes_value);
  } else if (is_script) {
    space("0.17em", text_of(sign) == "mod", text_of(sign) == "mod");
  } else if (kind == "relation") {
    space("0.28em", !before.empty() && before != kind, !after.empty() && after != kind);
  } else if (kind == "binary") {
    space("0.22em", true, true);
  } else {
    space("0.17em", kind == "inner" && follows_value,
          kind == "punctuation" || (kind == "inner" && (precedes_value || after == "punctuation")));
  }
}

}  // namespace

void space_operators(Element& formula, bool is_script) {
  Elements& row = formula.children;
  for (std::size_t i = 0; i < row.size(); ++i)
    space_operators(row[i], is_script || (i > 0 && has_scripts(formula)));
  if (has_scripts(formula)) return;

  const auto class_at = [&](std::size_t i) -> std::string {
    if (i >= row.size()) return "";
    const Element& nucleus = nucleus_of(row[i]);
    return nucleus.tag == "mo" ? nucleus.attribute("class") : "normal";
  };
  std::string before;
  for (std::size_t i = 0; i < row.size(); ++i) {
    Element& nucleus = nucleus_of(row[i]);
    if (nucleus.tag == "mo") space_operator(nucleus, before, class_at(i + 1), is_script);
    if (row[i].tag != "mspace") before = class_at(i);
  }
}

}  // namespace judge
