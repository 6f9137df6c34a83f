#pragma once

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <map>
#include <string>

#include "judge/base/error.h"
#include "judge/base/files.h"

namespace judge {

using testing::AllOf;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;
using testing::Not;

// Relative path to content.
using FileTree = std::map<std::string, std::string>;

inline void write_files(const fs::path& folder, const FileTree& files) {
  for (const auto& [name, content] : files) write_file(folder / name, content);
}

// The message of the `Error` that `action` throws, or a text that says that none came.
template <typename Error = UsageError, typename Action>
std::string error_from(const Action& action) {
  try {
    action();
  } catch (const Error& error) {
    return error.what();
  }
  return "(no error)";
}

}  // namespace judge
