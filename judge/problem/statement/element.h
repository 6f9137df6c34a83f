#pragma once

#include <functional>
#include <map>
#include <string>
#include <string_view>
#include <vector>

namespace judge {

// A node of a statement: plain text, or an element of the small part of HTML and MathML that all
// our writers know. Only our own code chooses tags and the names of attributes.
//   Blocks: p, h2 to h4, ul, ol, blockquote, pre, hr, figure, table (of tr, of th or td).
//   Inlines: em, strong, u, del, sub, sup, code, span (whose class is a colour), a, img, br, math.
struct Element {
  std::string tag{};  // Empty for text.
  std::vector<Element> children{};
  std::map<std::string, std::string> attributes{};
  std::string text{};

  // Empty if it has none of that name.
  std::string attribute(const std::string& name) const;
  bool is_heading() const { return tag.size() == 2 && tag[0] == 'h' && tag != "hr"; }
};

using Elements = std::vector<Element>;

inline Element text_node(std::string text) { return {.text = std::move(text)}; }

// An element that holds only this text.
Element labelled(std::string tag, std::string text);

// A formula that is not typeset yet. Its "alttext" is the TeX.
Element formula(std::string tex, bool is_displayed = false);

// Whether a `span`, or a part of a formula, can have it.
bool is_colour(const std::string& name);

// Calls `visit` for each element and all below it, children first.
void visit_all(Elements& elements, const std::function<void(Element&)>& visit);

void append(Elements& elements, Elements more);

// Without markup. A formula gives its TeX.
std::string text_of(const Element& element);

// Reads the same as HTML and as XML.
std::string markup_of(const Element& element);

}  // namespace judge
