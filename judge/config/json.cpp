#include "judge/config/json.h"

#include <fmt/format.h>
#include <utf8.h>

#include <nlohmann/json.hpp>

#include "judge/base/error.h"
#include "judge/base/saved_text.h"
#include "judge/base/text.h"

namespace judge {
namespace {

// Builds the tree from the events of the library's parser, whose names the public methods have.
class JsonParser {
 public:
  JsonParser(std::string file_name, std::size_t max_depth)
      : file_name_(std::move(file_name)), max_depth_(max_depth) {}

  void divert(const std::string& key, std::function<void(ConfigValue)> take) {
    diverted_key_ = key;
    take_ = std::move(take);
  }

  ConfigValue parse(auto&& input) {
    nlohmann::json::sax_parse(input, this);
    return std::move(root_);
  }

  bool null() { return add({.kind = Kind::null}); }
  bool boolean(bool value) { return add({.kind = Kind::literal, .boolean = value}); }
  bool number_integer(long double value) { return add({.kind = Kind::literal, .number = value}); }
  bool number_unsigned(long double value) { return number_integer(value); }
  bool number_float(double value, const std::string& text) {
    return add({.kind = Kind::literal, .number = value, .text = text});
  }
  bool string(const std::string& value) { return add({.kind = Kind::text, .text = value}); }
  static bool binary(const nlohmann::json::binary_t& /*never_in_json*/) { return false; }
  bool start_object(std::size_t /*size*/) { return open(Kind::map); }
  bool start_array(std::size_t /*size*/) { return open(Kind::list); }
  bool end_object() { return close(); }
  bool end_array() { return close(); }

  bool key(const std::string& name) {
    std::vector<ConfigValue>& members = open_.back().children;
    if (members.size() == max_keys)
      refuse(fmt::format("an object has more than {} keys", max_keys));
    members.emplace_back().key = name;
    return true;
  }

  bool parse_error(std::size_t /*position*/, const std::string& /*token*/,
                   const std::exception& error) const {
    const std::string message = error.what();
    refuse(head_of(message.substr(message.find("] ") + 2), 1, 300));
  }

 private:
  using Kind = ConfigValue::Kind;
  static constexpr std::size_t max_keys = 10'000;

  bool open(Kind kind) {
    if (open_.size() == max_depth_) refuse(fmt::format("nested more than {} deep", max_depth_));
    open_.push_back({.kind = kind});
    if (kind == Kind::map) open_.back().children.reserve(6);  // A test in a lock has this many.
    return true;
  }

  bool close() {
    ConfigValue value = std::move(open_.back());
    open_.pop_back();
    return add(std::move(value));
  }

  bool add(ConfigValue&& value) {
    if (open_.empty()) {
      root_ = std::move(value);
    } else if (open_.back().kind == Kind::map) {
      ConfigValue& member = open_.back().children.back();
      value.key = std::move(member.key);
      member = std::move(value);
    } else if (take_ && open_.size() == 2 && open_[0].kind == Kind::map &&
               open_[0].children.back().key == diverted_key_) {
      take_(std::move(value));
    } else {
      open_.back().children.push_back(std::move(value));
    }
    return true;
  }

  [[noreturn]] void refuse(const std::string& complaint) const {
    throw UsageError(file_name_ + ": " + complaint);
  }

  std::string file_name_;
  std::size_t max_depth_;
  std::string diverted_key_;
  std::function<void(ConfigValue)> take_;
  std::vector<ConfigValue> open_;  // The lists and maps that have not ended yet, outermost first.
  ConfigValue root_;
};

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

ConfigNode read_json(const fs::path& file, std::int64_t max_bytes) {
  return parse_json(read_text(file, max_bytes), shown(file));
}

ConfigNode parse_json(std::string_view text, const std::string& file_name) {
  return {parse_json_value(text, file_name, max_config_depth), file_name};
}

ConfigValue parse_json_value(std::string_view text, const std::string& file_name,
                             std::size_t max_depth) {
  return JsonParser(file_name, max_depth).parse(text);
}

ConfigNode stream_json(std::istream& stream, const std::string& file_name, const std::string& key,
                       const std::function<void(const ConfigNode&)>& take) {
  JsonParser parser(file_name, max_config_depth);
  std::size_t index = 0;
  parser.divert(key, [&](ConfigValue item) {
    take({std::move(item), fmt::format("{}: {}[{}]", file_name, key, index++)});
  });
  return {parser.parse(stream), file_name};
}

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
