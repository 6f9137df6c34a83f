#include "judge/config/yaml.h"

#include <fmt/format.h>
#include <yaml-cpp/depthguard.h>
#include <yaml-cpp/eventhandler.h>
#include <yaml-cpp/yaml.h>

#include <array>
#include <charconv>
#include <nlohmann/json.hpp>
#include <set>
#include <sstream>

#include "judge/base/error.h"
#include "judge/base/saved_text.h"
#include "judge/config/numbers.h"

namespace judge {
namespace {

// Notes where the latest document starts, and whether there is anything in it.
struct DocumentProbe : YAML::EventHandler {
  using Style = YAML::EmitterStyle::value;

  void OnDocumentStart(const YAML::Mark& mark) override {
    start = mark;
    is_empty = true;
  }
  void OnScalar(const YAML::Mark&, const std::string&, YAML::anchor_t,
                const std::string&) override {
    is_empty = false;
  }
  void OnDocumentEnd() override {}
  void OnNull(const YAML::Mark&, YAML::anchor_t) override {}
  void OnAlias(const YAML::Mark&, YAML::anchor_t) override {}
  void OnSequenceStart(const YAML::Mark&, const std::string&, YAML::anchor_t, Style) override {}
  void OnSequenceEnd() override {}
  void OnMapStart(const YAML::Mark&, const std::string&, YAML::anchor_t, Style) override {}
  void OnMapEnd() override {}

  YAML::Mark start;
  bool is_empty = true;
};

// YAML::Load drops whatever follows the first document, and lets an open quote run to the end of a
// text that ends in a line break. YAML::LoadAll never returns from a stray comma.
void require_one_whole_document(const std::string& text) {
  std::istringstream stream(text.substr(0, text.find_last_not_of(" \t\n") + 1));
  YAML::Parser parser(stream);
  DocumentProbe probe;
  for (int number = 1; parser.HandleNextDocument(probe); ++number) {
    if (number > (probe.is_empty ? 2 : 1))
      throw YAML::ParserException(
          probe.start,
          R"(a second document starts here; indent the keys alike, and remove any "---")");
  }
}

// Copies the library's graph into a tree, and stops where aliases would make that huge or endless.
class YamlParser {
 public:
  explicit YamlParser(std::string file_name, std::set<std::string> skipped_keys = {})
      : file_name_(std::move(file_name)), skipped_keys_(std::move(skipped_keys)) {}

  ConfigNode parse(const std::string& text) {
    try {
      require_one_whole_document(text);
      return {copy(YAML::Load(text), "", 1, 0), file_name_};
    } catch (const YAML::DeepRecursion&) {
      refuse_depth();
    } catch (const YAML::Exception& error) {
      const bool has_stray_colon = error.msg == YAML::ErrorMsg::MAP_VALUE;
      throw UsageError(fmt::format(
          "{}:{}: malformed YAML: {}{}", file_name_, error.mark.line + 1, error.msg,
          has_stray_colon ? R"(; check the indentation, and put quotes around text with ": " in it)"
                          : ""));
    }
  }

 private:
  using Kind = ConfigValue::Kind;
  static constexpr std::size_t max_expanded_mib = 16;

  [[noreturn]] void refuse_depth() const {
    throw UsageError(fmt::format("{}: nested more than {} deep", file_name_, max_config_depth));
  }

  ConfigValue copy(const YAML::Node& node, const std::string& key, int line, std::size_t depth) {
    if (depth > max_config_depth) refuse_depth();
    ConfigValue value{.line = line, .key = key, .text = node.Scalar()};
    bytes_ += sizeof value + key.size() + value.text.size();
    if (bytes_ > max_expanded_mib * mebibyte) {
      throw UsageError(fmt::format("{}: it expands to more than {} MiB; use fewer aliases",
                                   file_name_, max_expanded_mib));
    }
    if (node.IsScalar()) {
      value.kind = Kind::text;
      if (bool truth = false; YAML::convert<bool>::decode(node, truth)) value.boolean = truth;
      const std::optional<double> number = number_from(value.text);
      if (number && std::isfinite(*number)) value.number = *number;
    } else if (node.IsSequence()) {
      value.kind = Kind::list;
      for (const YAML::Node& item : node) value.children.push_back(copy(item, "", line, depth + 1));
    } else if (node.IsMap()) {
      value.kind = Kind::map;
      copy_members(node, value.children, depth + 1);
    }
    return value;
  }

  // The key "<<" brings in the members of other maps, where this one does not have their keys.
  void copy_members(const YAML::Node& map, std::vector<ConfigValue>& members, std::size_t depth) {
    std::set<std::string> keys;
    ConfigValue merged;
    for (const auto& pair : map) {
      if (skipped_keys_.contains(pair.first.Scalar())) continue;
      ConfigValue member =
          copy(pair.second, pair.first.Scalar(), pair.first.Mark().line + 1, depth);
      if (!keys.insert(member.key).second && member.key == "<<") refuse_merge(member);
      (member.key == "<<" ? merged : members.emplace_back()) = std::move(member);
    }
    for (const ConfigValue& other :
         merged.kind == Kind::list ? merged.children : std::vector{merged}) {
      if (other.kind == Kind::text || other.kind == Kind::list) refuse_merge(other);
      for (const ConfigValue& member : other.children) {
        if (keys.insert(member.key).second) members.push_back(member);
      }
    }
  }

  [[noreturn]] void refuse_merge(const ConfigValue& value) const {
    throw UsageError(fmt::format("{}:{}: expected one \"<<\", with a map or a list of maps",
                                 file_name_, value.line));
  }

  std::string file_name_;
  std::set<std::string> skipped_keys_;
  std::size_t bytes_ = 0;
};

constexpr std::int64_t max_kib = 256;

// Older readers take the key no for false, and the number 1e-05 for text.
void emit(const nlohmann::ordered_json& value, YAML::Emitter& out) {
  if (value.is_object()) {
    out << YAML::BeginMap;
    for (const auto& member : value.items()) {
      const std::string& key = member.key();
      const bool is_plain =
          key.size() > 2 &&
          key.find_first_not_of("abcdefghijklmnopqrstuvwxyz_") == std::string::npos;
      out << YAML::Key << (is_plain ? YAML::Auto : YAML::DoubleQuoted) << key << YAML::Value;
      emit(member.value(), out);
    }
    out << YAML::EndMap;
  } else if (value.is_array()) {
    out << (!value.empty() && value.front().is_structured() ? YAML::Block : YAML::Flow)
        << YAML::BeginSeq;
    for (const nlohmann::ordered_json& item : value) emit(item, out);
    out << YAML::EndSeq;
  } else if (value.is_string()) {
    out << YAML::DoubleQuoted << value.get<std::string>();
  } else if (value.is_boolean()) {
    out << value.get<bool>();
  } else {
    std::array<char, 400> digits{};
    out << std::string(digits.begin(), std::to_chars(digits.begin(), digits.end(),
                                                     value.get<double>(), std::chars_format::fixed)
                                           .ptr);
  }
}

}  // namespace

ConfigNode read_yaml(const fs::path& file,
                     const std::function<std::string(const std::string&)>& edit) {
  if (!fs::exists(file)) return {};
  std::string text = read_text(file, max_kib * kibibyte);
  if (edit) text = edit(text);
  if (std::ssize(text) > max_kib * kibibyte)
    throw UsageError(fmt::format("{} expands to more than {} KiB", shown(file), max_kib));
  ConfigNode top = YamlParser(shown(file)).parse(text);
  top.members();  // Refuses anything but a map.
  return top;
}

ConfigNode read_any_yaml(const fs::path& file) {
  if (!fs::exists(file)) return {};
  return YamlParser(shown(file)).parse(read_text(file, max_kib * kibibyte));
}

ConfigNode read_large_yaml(const fs::path& file, const std::string& shown_name,
                           std::set<std::string> skipped_keys) {
  return YamlParser(shown_name, std::move(skipped_keys)).parse(read_text(file, 64 * mebibyte));
}

std::string yaml_text(const nlohmann::ordered_json& map) {
  YAML::Emitter out;
  emit(map, out);
  return std::string(out.c_str()) + "\n";
}

}  // namespace judge
