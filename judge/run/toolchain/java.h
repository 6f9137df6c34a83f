#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "judge/base/files.h"

// Java ties a file's name to its public class, and starts a class rather than a file. These two
// let a submission call both whatever it likes.
namespace judge {

// The name of the public top-level class, interface, enum or record.
std::optional<std::string> public_java_type(std::string_view text);

// The compiled classes that `java` can start (JLS 12.1.4), by their qualified names.
struct MainClasses {
  std::vector<std::string> all;
  std::vector<std::string> best;  // Several if nothing tells them apart.
};

// `preferred` has names, with or without a package, and the likeliest first.
MainClasses java_main_classes(const fs::path& folder, const std::vector<std::string>& preferred);

// Whether the class "a.b.C" goes by this name: "a.b.C" or "C".
inline bool is_class_named(const std::string& qualified, const std::string& name) {
  return ("." + qualified).ends_with("." + name);
}

}  // namespace judge
