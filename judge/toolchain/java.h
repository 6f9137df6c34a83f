#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "judge/base/files.h"

// Java ties a file's name to its public class, and starts a class rather than a file. These two
// let a submission call both whatever it likes.
namespace judge {

// The name of the public top-level class, interface, enum or record.
std::optional<std::string> public_java_type(std::string_view text);

// The qualified name of a class below `folder` that has a main method, `preferred` if that has.
std::optional<std::string> java_main_class(const fs::path& folder, const std::string& preferred);

}  // namespace judge
