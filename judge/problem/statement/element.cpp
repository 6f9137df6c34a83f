#include "judge/problem/statement/element.h"

#include <fmt/format.h>

#include "judge/base/text.h"

namespace judge {
namespace {

std::string escaped(const std::string& text) {
  const std::string tags =
      replace_all(replace_all(replace_all(text, "&", "&amp;"), "<", "&lt;"), ">", "&gt;");
  return replace_all(tags, "\"", "&quot;");
}

void write_markup(const Element& element, std::string& markup) {
  if (element.tag.empty()) return void(markup += escaped(element.text));
  markup += '<' + element.tag;
  for (const auto& [name, value] : element.attributes)
    markup += fmt::format(" {}=\"{}\"", name, escaped(value));
  const bool is_void = is_listed(element.tag, "br hr img wbr");
  markup += is_void ? "/>" : ">";
  for (const Element& child : element.children) write_markup(child, markup);
  if (!is_void) markup += fmt::format("</{}>", element.tag);
}

}  // namespace

std::string Element::attribute(const std::string& name) const {
  const auto found = attributes.find(name);
  return found == attributes.end() ? "" : found->second;
}

Element labelled(std::string tag, std::string text) {
  return {std::move(tag), {text_node(std::move(text))}};
}

Element formula(std::string tex, bool is_displayed) {
  Element math{"math", {}, {{"alttext", std::move(tex)}}};
  if (is_displayed) math.attributes["display"] = "block";
  return math;
}

bool is_colour(const std::string& name) {
  return is_listed(name, "red green blue cyan magenta yellow orange purple gray");
}

void visit_all(Elements& elements, const std::function<void(Element&)>& visit) {
  for (Element& element : elements) {
    visit_all(element.children, visit);
    visit(element);
  }
}

void append(Elements& elements, Elements more) {
  std::move(more.begin(), more.end(), std::back_inserter(elements));
}

std::string text_of(const Element& element) {
  if (element.tag == "math") return element.attribute("alttext");
  std::string text = element.tag == "br" ? " " : element.text;
  for (const Element& child : element.children) text += text_of(child);
  return text;
}

std::string markup_of(const Element& element) {
  std::string markup;
  write_markup(element, markup);
  return markup;
}

}  // namespace judge
