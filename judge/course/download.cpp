#include "judge/course/download.h"

#include <algorithm>

#include "judge/base/error.h"
#include "judge/run/toolchain/languages.h"

namespace judge {

std::vector<FolderEntry> read_downloads(const std::vector<fs::path>& paths, Walker& walker) {
  std::vector<FolderEntry> entries;
  std::set<fs::path> seen;
  for (const fs::path& path : paths) {
    FolderEntry entry = walker.start_at(path);
    if (entry.fault.empty()) entry.path = fs::canonical(entry.path);
    if (!seen.insert(entry.is_named ? entry.path : fs::path(entry.shown)).second) continue;
    // Among many, one that cannot be opened is one student's.
    if (paths.size() == 1 && !entry.fault.empty())
      throw UsageError(entry.shown + ": " + entry.fault);
    if (paths.size() == 1 && entry.is_packed) walker.unpack(entry);
    walker.read_below(entry);
    entries.push_back(std::move(entry));
  }
  return entries;
}

fs::path source_name_of(const fs::path& name, const Languages& languages) {
  const auto takes_stem = [&](const Language& language) {
    return has_extension_of(name.stem(), language);
  };
  return extension_of(name) == ".txt" && std::ranges::any_of(languages, takes_stem) ? name.stem()
                                                                                    : name;
}

std::optional<std::string> language_of_entry(const FolderEntry& entry, const Languages& languages) {
  if (entry.is_folder || !entry.fault.empty()) return std::nullopt;
  return language_of({entry.path.parent_path() / source_name_of(entry.path.filename(), languages)},
                     languages);
}

}  // namespace judge
