#include "judge/scoring/batch/sealed_file.h"

#include <fmt/format.h>

#include <nlohmann/json.hpp>

#include "judge/base/error.h"
#include "judge/base/hash.h"

namespace judge {
namespace {

using nlohmann::ordered_json;

std::string percent_encoded_text(const std::string& bytes) {
  std::string text;
  for (const char byte : bytes) {
    const auto code = static_cast<unsigned char>(byte);
    if (byte == '%' || code >= 0x7F) {
      text += fmt::format("%{:02X}", code);
    } else {
      text += byte;
    }
  }
  return text;
}

ordered_json percent_encoded(const ordered_json& json) {
  if (json.is_primitive())
    return json.is_string() ? ordered_json(percent_encoded_text(json)) : json;
  ordered_json copy(json.type());
  for (auto item = json.begin(); item != json.end(); ++item) {
    (json.is_array() ? copy.emplace_back() : copy[percent_encoded_text(item.key())]) =
        percent_encoded(*item);
  }
  return copy;
}

std::string percent_decoded(const std::string& text) {
  std::string bytes;
  for (std::size_t i = 0; i < text.size(); ++i) {
    if (text[i] == '%') {
      bytes += static_cast<char>(std::stoi(text.substr(i + 1, 2), nullptr, 16));
      i += 2;
    } else {
      bytes += text[i];
    }
  }
  return bytes;
}

void percent_decode(ConfigValue& value) {
  value.key = percent_decoded(value.key);
  value.text = percent_decoded(value.text);
  for (ConfigValue& child : value.children) percent_decode(child);
}

constexpr std::string_view seal_end = "}\n";

std::string seal_start(std::string_view content, int format) {
  return fmt::format(R"({{"format":{},"sha256":"{}","content":)", format, sha256(content));
}

std::optional<std::string_view> intact_content(std::string_view text) {
  const std::size_t start = seal_start("", 1).size();
  if (text.size() < start + seal_end.size() || !text.ends_with(seal_end)) return std::nullopt;
  const std::string_view content = text.substr(start, text.size() - start - seal_end.size());
  for (int format = 1; format <= batch_format; ++format) {
    if (text.starts_with(seal_start(content, format))) return content;
  }
  return std::nullopt;
}

void refuse_later_format(const std::string& text, const fs::path& file) {
  try {
    parse_json(text, shown(file)).expect_format(batch_format);
  } catch (const LaterFormatError&) {
    throw;
  } catch (const UsageError&) {
    return;
  }
}

}  // namespace

std::string sealed_text(const ordered_json& content) {
  const std::string text = percent_encoded(content).dump();
  return fmt::format("{}{}{}", seal_start(text, batch_format), text, seal_end);
}

ConfigNode read_sealed(const fs::path& file) {
  const std::string text = read_file(file, 256 * mebibyte);
  if (const auto content = intact_content(text)) {
    // A package's groups may nest 32 deep, and each takes two levels here.
    ConfigValue value = parse_json_value(*content, shown(file), 4 * max_config_depth);
    percent_decode(value);
    return {std::move(value), shown(file)};
  }
  refuse_later_format(text, file);
  throw ToolError(shown(file) + " is damaged or was edited; restore it, or plan the batch again");
}

}  // namespace judge
