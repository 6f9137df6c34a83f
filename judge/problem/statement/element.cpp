#include "judge/problem/statement/element.h"

#include <fmt/format.h>

namespace judge {
namespace {

void write_escaped(std::string_view text, std::string& markup) {
  static const std::map<char, std::string_view> entities{
      {'&', "&amp;"}, {'<', "&lt;"}, {'>', "&gt;"}, {'"', "&quot;"}};
  for (const char c : text) {
    const auto entity = entities.find(c);
    markup += entity == entities.end() ? std::string_view(&c, 1) : entity->second;
  }
}

void write_markup(const Element& element, std::string& markup) {
  if (element.tag.empty()) return write_escaped(element.text, markup);
  markup += '<' + element.tag;
  for (const auto& [name, value] : element.attributes) {
    markup += fmt::format(" {}=\"", name);
    write_escaped(value, markup);
    markup += '"';
  }
  const bool is_void =
      element.tag == "br" || element.tag == "hr" || element.tag == "img" || element.tag == "meta";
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
