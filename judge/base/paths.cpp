#include "judge/base/paths.h"

#include <algorithm>
#include <cstdlib>
#include <cstring>

#include "judge/base/error.h"
#include "judge/base/text.h"

namespace judge {
namespace {

std::vector<fs::directory_entry> sorted_entries(const fs::path& folder) {
  std::vector<fs::directory_entry> entries;
  if (!fs::is_directory(folder)) return entries;
  for (const auto& entry : fs::directory_iterator(folder)) {
    const std::string& path = entry.path().native();
    if (path[path.rfind('/') + 1] != '.') entries.push_back(entry);
  }
  std::sort(entries.begin(), entries.end(), [](const auto& a, const auto& b) {
    return strverscmp(a.path().c_str(), b.path().c_str()) < 0;
  });
  return entries;
}

}  // namespace

std::vector<fs::path> list_folder(const fs::path& folder) {
  std::vector<fs::path> paths;
  for (const fs::directory_entry& entry : sorted_entries(folder)) paths.push_back(entry.path());
  return paths;
}

std::vector<fs::path> list_files_below(const fs::path& folder) {
  std::vector<fs::path> files;
  for (const fs::directory_entry& entry : sorted_entries(folder)) {
    // The entry knows its type, so this asks nothing more of the file system.
    if (entry.is_symlink() || !entry.is_directory()) {
      files.push_back(entry.path());
    } else {
      std::vector<fs::path> below = list_files_below(entry.path());
      std::move(below.begin(), below.end(), std::back_inserter(files));
    }
  }
  return files;
}

bool is_within(const fs::path& path, const fs::path& folder) {
  const fs::path relative = path.lexically_normal().lexically_relative(folder.lexically_normal());
  return !relative.empty() && *relative.begin() != "..";
}

std::string shown(const fs::path& path) {
  std::error_code ignored;
  const fs::path here = fs::current_path(ignored);
  return is_within(path, here) ? path.lexically_normal().lexically_relative(here) : path;
}

std::string extension_of(const fs::path& path) { return lower_case(path.extension().native()); }

TempDir::TempDir(const fs::path& parent, std::string_view prefix) {
  std::string pattern = fs::absolute(parent / (std::string(prefix) + "XXXXXX"));
  if (mkdtemp(pattern.data()) == nullptr) throw_errno("create a folder in " + shown(parent));
  path_ = pattern;
}

TempDir::~TempDir() {
  std::error_code ignored;
  fs::remove_all(path_, ignored);
}

}  // namespace judge
