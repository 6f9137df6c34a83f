#include <fmt/format.h>
#include <utf8cpp/utf8.h>

#include <nlohmann/json.hpp>

#include "judge/base/text.h"
#include "judge/formats/result_json.h"

namespace judge {
namespace {

// Unlike U+FFFD, \xNN keeps two names apart that differ only in such a byte.
std::string with_stray_bytes_spelled(std::string_view text) {
  std::string valid;
  const char* next = text.data();
  const char* const end = next + text.size();
  while (next != end) {
    const char* const stray = utf8::find_invalid(next, end);
    valid.append(next, stray);
    next = stray;
    if (next != end) valid += printable({next++, 1});
  }
  return valid;
}

nlohmann::ordered_json with_valid_strings(const nlohmann::ordered_json& json) {
  if (json.is_string()) return with_stray_bytes_spelled(json.get_ref<const std::string&>());
  if (json.is_primitive()) return json;
  nlohmann::ordered_json valid(json.type());
  for (auto item = json.begin(); item != json.end(); ++item) {
    if (json.is_array()) {
      valid.push_back(with_valid_strings(*item));
    } else {
      valid[with_stray_bytes_spelled(item.key())] = with_valid_strings(*item);
    }
  }
  return valid;
}

std::string dump_any_bytes(const nlohmann::ordered_json& json, int indent) {
  try {
    return json.dump(indent);
  } catch (const nlohmann::ordered_json::type_error&) {
    return with_valid_strings(json).dump(indent);
  }
}

// JSON allows DEL, the C1 controls and direction overrides unescaped, but a terminal obeys them.
bool is_obeyed_by_terminals(char32_t code) { return code >= 0x20 && is_control(code); }

}  // namespace

std::string json_text(const nlohmann::ordered_json& json, int indent) {
  const std::string text = dump_any_bytes(json, indent);
  std::string safe;
  const char* copied = text.data();
  const char* const end = copied + text.size();
  for (const char* next = copied; next != end;) {
    const char* const start = next;
    const char32_t code = utf8::unchecked::next(next);
    if (!is_obeyed_by_terminals(code)) continue;
    safe.append(copied, start);
    safe += fmt::format("\\u{:04x}", static_cast<std::uint32_t>(code));
    copied = next;
  }
  return safe.append(copied, end);
}

}  // namespace judge
