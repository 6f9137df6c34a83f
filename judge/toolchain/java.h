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

// The names of all top-level types, in order.
std::vector<std::string> java_types(std::string_view text);

// The qualified name of a class below `folder` that has a main method, the earliest of `preferred`
// if any of those has.
std::optional<std::string> java_main_class(const fs::path& folder,
                                           const std::vector<std::string>& preferred);

}  // namespace judge
