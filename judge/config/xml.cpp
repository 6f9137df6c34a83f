#include "judge/config/xml.h"

#include <fmt/format.h>
#include <algorithm>
#include <map>
#include <pugixml.hpp>
#include "judge/base/error.h"
#include "judge/base/saved_text.h"
#include "judge/base/text.h"
#include "judge/config/numbers.h"

namespace judge {
namespace {

class XmlParser {
 public:
  explicit XmlParser(const fs::path& file)
      : name_(shown(file)), text_(read_text(file, 16 * mebibyte)) {
    for (std::size_t at = text_.find('\n'); at != std::string::npos; at = text_.find('\n', at + 1))
      line_ends_.push_back(static_cast<std::ptrdiff_t>(at));
  }

  ConfigNode parse() const {
    pugi::xml_document document;
    const pugi::xml_parse_result parsed =
        document.load_buffer(text_.data(), text_.size(), pugi::parse_default, pugi::encoding_utf8);
    if (!parsed)
      throw UsageError(fmt::format("{}:{}: malformed XML: {}", name_, line_at(parsed.offset),
                                   parsed.description()));
    return {copy(document.document_element(), 0), name_};
  }

 private:
  using Kind = ConfigValue::Kind;

  int line_at(std::ptrdiff_t offset) const {
    return 1 + static_cast<int>(std::ranges::lower_bound(line_ends_, offset) - line_ends_.begin());
  }

  static ConfigValue scalar(const char* key, std::string_view text, int line) {
    ConfigValue value{
        .kind = Kind::text, .line = line, .key = key, .text = std::string(trimmed(text))};
    if (value.text == "true" || value.text == "false") value.boolean = value.text == "true";
    if (const auto number = number_from(value.text); number && std::isfinite(*number))
      value.number = *number;
    return value;
  }

  ConfigValue copy(const pugi::xml_node& element, std::size_t depth) const {
    if (depth > max_config_depth)
      throw UsageError(fmt::format("{}: nested more than {} deep", name_, max_config_depth));
    const int line = line_at(element.offset_debug());
    ConfigValue value{.kind = Kind::map, .line = line, .key = element.name()};
    for (const pugi::xml_attribute& attribute : element.attributes())
      value.children.push_back(scalar(attribute.name(), attribute.value(), line));
    std::map<std::string, std::vector<ConfigValue>> elements;
    for (const pugi::xml_node& child : element.children()) {
      if (child.type() == pugi::node_element)
        elements[child.name()].push_back(copy(child, depth + 1));
    }
    for (auto& [key, alike] : elements) {
      value.children.push_back(
          alike.size() == 1
              ? std::move(alike.front())
              : ConfigValue{
                    .kind = Kind::list, .line = line, .key = key, .children = std::move(alike)});
    }
    if (!value.children.empty()) return value;
    return element.text().empty() ? ConfigValue{.line = line, .key = element.name()}
                                  : scalar(element.name(), element.text().get(), line);
  }

  std::string name_;
  std::string text_;
  std::vector<std::ptrdiff_t> line_ends_;
};

}  // namespace

ConfigNode read_xml(const fs::path& file) { return XmlParser(file).parse(); }

}  // namespace judge
