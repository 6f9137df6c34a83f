#pragma once

#include <cstdint>
#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include "judge/base/files.h"

namespace judge {

// A value in a YAML file, with aliases expanded. Asking it for a type that it does not have is a
// UsageError that names the file, the line and the key. A missing value is like an empty one.
class Yaml {
 public:
  // A missing file gives a missing value. The top level must be a map.
  static Yaml load(const fs::path& file);

  explicit operator bool() const { return kind_ != Kind::missing; }
  bool is_map() const { return kind_ == Kind::map; }
  bool is_list() const { return kind_ == Kind::list; }

  const std::string& key() const { return key_; }
  const Yaml& operator[](std::string_view key) const;
  const std::vector<Yaml>& entries() const;  // Of a map, in the file's order.
  std::vector<Yaml> items() const;           // Of a list; a single value is a list of one.

  std::string text() const;
  std::string one_of(const std::vector<std::string>& choices) const;
  std::vector<std::string> words() const;  // A list's items, or a string split at its spaces.
  bool boolean() const;
  double number() const;
  double number_in(double low, double high) const;
  std::int64_t integer_in(std::int64_t low, std::int64_t high) const;

  // Such as "hello/problem.yaml:3: memory".
  std::string place() const;
  [[noreturn]] void refuse(const std::string& cause) const;

 private:
  enum class Kind { missing, scalar, list, map };
  class Reader;

  Kind kind_ = Kind::missing;
  std::shared_ptr<const std::string> file_;
  int line_ = 0;
  std::string key_;
  std::string text_;
  std::vector<Yaml> children_;
};

// Any text as one YAML string.
std::string yaml_quoted(const std::string& text);

}  // namespace judge
