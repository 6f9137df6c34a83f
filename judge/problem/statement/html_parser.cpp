#include <fmt/format.h>
#include <libxml/HTMLparser.h>

#include <memory>
#include <mutex>

#include "judge/base/error.h"
#include "judge/base/text.h"
#include "judge/problem/statement/html_reader.h"

namespace judge {
namespace {

constexpr std::size_t max_html_bytes = 32 * mebibyte;

std::string from_xml(const xmlChar* text) {
  return text == nullptr ? "" : reinterpret_cast<const char*>(text);
}

bool is_hidden(const Element& element) {
  return element.attributes.contains("hidden") || is_listed(element.tag, "template title") ||
         find_match(
             R"((?i) display\s*:\s*none | visibility\s*:\s*(?:hidden|collapse) | opacity\s*:\s*0(?![.\d]))",
             element.attribute("style"));
}

// A stray </body> makes more of those, whose content belongs to the one.
void add_nodes(const xmlNode* node, Elements& elements) {
  for (; node != nullptr; node = node->next) {
    if (node->type == XML_TEXT_NODE) elements.push_back(text_node(from_xml(node->content)));
    if (node->type != XML_ELEMENT_NODE) continue;
    Element element{from_xml(node->name)};
    for (const xmlAttr* each = node->properties; each != nullptr; each = each->next) {
      const std::string value = each->children == nullptr ? "" : from_xml(each->children->content);
      element.attributes[from_xml(each->name)] = printable(replace_all(value, "\n", " "));
    }
    if (is_hidden(element)) continue;
    add_nodes(node->children, is_listed(element.tag, "html head body")
                                  ? elements
                                  : elements.emplace_back(std::move(element)).children);
  }
}

}  // namespace

Element parse_html(const std::string& html) {
  if (html.size() > max_html_bytes)
    throw UsageError(fmt::format("it makes a page of more than {} MiB", max_html_bytes / mebibyte));
  static std::once_flag initialized;
  std::call_once(initialized, xmlInitParser);
  const std::string page = "<html><body>" + html;
  const std::unique_ptr<xmlDoc, void (*)(xmlDoc*)> document(
      htmlReadMemory(
          page.data(), static_cast<int>(page.size()), nullptr, "UTF-8",
          HTML_PARSE_NONET | HTML_PARSE_NOERROR | HTML_PARSE_NOWARNING | HTML_PARSE_IGNORE_ENC),
      xmlFreeDoc);
  if (!document) throw std::bad_alloc();
  Element body{"body"};
  add_nodes(document->children, body.children);
  return body;
}

}  // namespace judge
