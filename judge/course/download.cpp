#include "judge/course/download.h"

#include <algorithm>

#include "judge/base/archive.h"
#include "judge/base/interrupt.h"
#include "judge/base/text.h"
#include "judge/run/toolchain/languages.h"

namespace judge {
namespace {

// These hold source files that are not the student's.
bool is_made_by_tools(const fs::path& folder) {
  const std::string name = folder.filename();
  return name == "CMakeFiles" || name == "node_modules" || name == "site-packages" ||
         fs::exists(folder / "pyvenv.cfg") || fs::exists(folder / "CACHEDIR.TAG");
}

}  // namespace

Downloads::Downloads(const std::vector<fs::path>& paths) {
  for (const fs::path& path : paths) {
    if (!fs::exists(path)) throw UsageError(path.string() + " does not exist");
    const fs::path real = fs::canonical(path);
    if (std::ranges::count(entries_, real, &DownloadEntry::path) > 0) continue;
    const fs::path shown_path = (path / "").lexically_normal().parent_path();
    DownloadEntry& entry = entries_.emplace_back(
        DownloadEntry{(fs::absolute(path) / "").lexically_normal().parent_path().filename(),
                      shown_path.empty() ? "." : shown_path, real, fs::is_directory(real)});
    try {
      if (is_archive(path)) unpack(entry, true);
      if (entry.is_folder) read_children(entry, is_archive(path) ? 1 : 0);
    } catch (const BadArchiveError& error) {
      // Among many, it is one student's.
      if (paths.size() == 1) throw;
      entry.fault = replace_all(error.what(), shown(real), "it");
      entry.may_hold_work = true;
    }
  }
}

DownloadEntry Downloads::read(const fs::path& path, const fs::path& shown_path, int nesting) {
  throw_if_interrupted();
  const fs::file_status status = fs::symlink_status(path);
  DownloadEntry entry{path.filename(), shown_path, path, fs::is_directory(status)};
  const auto refused = [&](std::string fault, bool may_hold_work) {
    entry.fault = std::move(fault);
    entry.may_hold_work = may_hold_work;
    return entry;
  };
  if (entry.name.starts_with('.')) return refused("hidden", false);
  if (fs::is_symlink(status)) return refused("a link", true);
  if (!entry.is_folder && !fs::is_regular_file(status)) return refused("not a regular file", false);
  if (access(path.c_str(), entry.is_folder ? R_OK | X_OK : R_OK) != 0)
    return refused("cannot be read", true);
  if (entry.is_folder && is_made_by_tools(path)) return refused("made by a tool", false);
  if (is_archive(path)) {
    if (nesting++ == max_archive_nesting) return refused("archives are nested too deep", true);
    try {
      unpack(entry, false);
    } catch (const BadArchiveError& error) {
      return refused(replace_all(error.what(), shown(path), "it"), true);
    }
  }
  if (entry.is_folder) read_children(entry, nesting);
  return entry;
}

void Downloads::read_children(DownloadEntry& folder, int nesting) {
  for (const fs::path& path : list_folder(folder.path, Hidden::include)) {
    const fs::path name = path.filename();
    if (is_litter(path) || name == "__MACOSX" || name == "__pycache__") continue;
    folder.children.push_back(read(path, (folder.shown / name).lexically_normal(), nesting));
  }
}

void Downloads::unpack(DownloadEntry& archive, bool is_named) {
  const fs::path folder = unpacked_.path() / std::to_string(archives_++);
  try {
    budget_.unpack(archive.path, folder, is_named);
  } catch (const BadArchiveError&) {
    fs::remove_all(folder);
    throw;
  }
  archive.path = folder;
  archive.is_folder = true;
}

fs::path source_name_of(const fs::path& name, const Languages& languages) {
  const auto takes_stem = [&](const Language& language) {
    return has_extension_of(name.stem(), language);
  };
  return extension_of(name) == ".txt" && std::ranges::any_of(languages, takes_stem) ? name.stem()
                                                                                    : name;
}

std::optional<std::string> language_of_entry(const DownloadEntry& entry,
                                             const Languages& languages) {
  if (entry.is_folder || !entry.fault.empty()) return std::nullopt;
  return language_of({entry.path.parent_path() / source_name_of(entry.path.filename(), languages)},
                     languages);
}

}  // namespace judge
