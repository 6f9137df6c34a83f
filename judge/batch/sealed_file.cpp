#include "judge/batch/sealed_file.h"

#include <fmt/format.h>

#include <nlohmann/json.hpp>

#include "judge/base/error.h"
#include "judge/base/hash.h"
#include "judge/formats/json_node.h"

namespace judge {
namespace {

using nlohmann::ordered_json;

std::string percent_encoded(const std::string& bytes) {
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

ordered_json recoded(const ordered_json& json, std::string (*recode)(const std::string&)) {
  if (json.is_string()) return recode(json.get_ref<const std::string&>());
  if (json.is_primitive()) return json;
  ordered_json copy(json.type());
  for (auto item = json.begin(); item != json.end(); ++item) {
    if (json.is_array()) {
      copy.push_back(recoded(*item, recode));
    } else {
      copy[recode(item.key())] = recoded(*item, recode);
    }
  }
  return copy;
}

constexpr std::string_view seal_end = "}\n";

std::string seal_start(std::string_view content) {
  return fmt::format(R"({{"format":{},"sha256":"{}","content":)", batch_format, sha256(content));
}

std::optional<std::string_view> intact_content(std::string_view text) {
  const std::size_t start = seal_start("").size();
  if (text.size() < start + seal_end.size() || !text.ends_with(seal_end)) return std::nullopt;
  const std::string_view content = text.substr(start, text.size() - start - seal_end.size());
  return text.starts_with(seal_start(content)) ? std::optional(content) : std::nullopt;
}

void refuse_later_format(const std::string& text, const fs::path& file) {
  try {
    JsonNode::parse(text, shown(file)).expect_format(batch_format);
  } catch (const LaterFormatError&) {
    throw;
  } catch (const UsageError&) {
    return;
  }
}

}  // namespace

std::string sealed_text(const ordered_json& content) {
  const std::string text = recoded(content, percent_encoded).dump();
  return fmt::format("{}{}{}", seal_start(text), text, seal_end);
}

ordered_json read_sealed(const fs::path& file) {
  const std::string text = read_file(file, 256 * mebibyte);
  if (const auto content = intact_content(text)) {
    return recoded(ordered_json::parse(*content), percent_decoded);
  }
  refuse_later_format(text, file);
  throw ToolError(shown(file) + " is damaged or was edited; restore it, or plan the batch again");
}

}  // namespace judge
