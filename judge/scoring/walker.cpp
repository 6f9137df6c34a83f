#include "judge/scoring/walker.h"

#include <fmt/format.h>

#include <algorithm>

#include "judge/base/archive.h"
#include "judge/base/interrupt.h"
#include "judge/base/text.h"
#include "judge/run/toolchain/languages.h"

namespace judge {
namespace {

constexpr int max_archive_nesting = 4;

bool is_archive(const fs::path& path) {
  return !archive_extension(path).empty() && fs::is_regular_file(path);
}

// What operating systems, git and judge itself leave in a folder.
bool is_litter(const fs::path& path) {
  static const std::set<std::string> names{".DS_Store",  ".git",     ".gitattributes",
                                           ".gitignore", ".gitkeep", ".judge-batches"};
  return names.contains(path.filename()) || path.filename().native().starts_with("._");
}

// These hold source files that are not their owner's.
bool is_made_by_tools(const FolderEntry& folder) {
  return folder.name == "CMakeFiles" || folder.name == "node_modules" ||
         folder.name == "site-packages" || fs::exists(folder.path / "pyvenv.cfg") ||
         fs::exists(folder.path / "CACHEDIR.TAG");
}

void obstruct(FolderEntry& entry, Obstacle obstacle, std::string fault) {
  entry.obstacle = obstacle;
  entry.fault = std::move(fault);
}

FolderEntry examined(FolderEntry entry, fs::file_status status) {
  throw_if_interrupted();
  entry.is_folder = fs::is_directory(status);
  entry.is_packed = fs::is_regular_file(status) && !archive_extension(entry.name).empty();
  if (fs::is_symlink(status)) {
    obstruct(entry, Obstacle::link, "a link");
  } else if (!entry.is_folder && !fs::is_regular_file(status)) {
    obstruct(entry, Obstacle::special_file, "not a regular file");
  } else if (access(entry.path.c_str(), entry.is_folder ? R_OK | X_OK : R_OK) != 0) {
    obstruct(entry, Obstacle::unreadable, "cannot be read");
  } else if (entry.is_packed && entry.nesting == max_archive_nesting) {
    obstruct(entry, Obstacle::bad_archive, "archives are nested too deep");
  }
  return entry;
}

FolderEntry entry_in(const FolderEntry& folder, const fs::path& relative) {
  const fs::path path = folder.path / relative;
  return examined(
      {relative.filename(), (folder.shown / relative).lexically_normal(), path, folder.nesting},
      fs::symlink_status(path));
}

// Such a folder should hold only litter, so anything else in it is worth a word.
void add_strays(const FolderEntry& cache, std::vector<FolderEntry>& entries) {
  for (const fs::path& file : list_files_below(cache.path)) {
    if (extension_of(file) == ".pyc") continue;
    entries.push_back(entry_in(cache, file.lexically_relative(cache.path)));
    obstruct(entries.back(), Obstacle::made_by_tool, "in " + cache.name);
  }
}

}  // namespace

FolderEntry Walker::start_at(const fs::path& path) {
  const fs::path shown_path = (path / "").lexically_normal().parent_path();
  if (const fs::file_status status = fs::symlink_status(path); fs::exists(status)) {
    const bool is_followed = fs::is_symlink(status) && may_follow(path);
    return examined({.name = (fs::absolute(path) / "").lexically_normal().parent_path().filename(),
                     .shown = shown_path.empty() ? "." : shown_path,
                     .path = path,
                     .is_named = true},
                    is_followed ? fs::status(path) : status);
  }
  if (is_archive(shown_path)) return start_at(shown_path);  // It was named with a slash.
  for (fs::path archive = shown_path; archive.has_relative_path();
       archive = archive.parent_path()) {
    if (is_archive(archive))
      return member_of(start_at(archive), shown_path.lexically_relative(archive));
  }
  throw UsageError(path.string() + " does not exist");
}

// The shell may have named a student's link for the user, as in subs/*. That must not earn the
// marks of a classmate's work, which is then named too, or of a file elsewhere. A folder or an
// archive elsewhere is how a user keeps a download at hand.
bool Walker::may_follow(const fs::path& link) const {
  std::error_code dangles;
  const fs::path target = fs::canonical(link, dangles);
  if (dangles) return false;
  const bool is_named_too = std::ranges::any_of(named_, [&](const fs::path& other) {
    std::error_code missing;
    return !fs::is_symlink(other) && fs::equivalent(other, target, missing);
  });
  return !is_named_too && (fs::is_directory(target) || is_archive(link) ||
                           fs::equivalent(target.parent_path(), fs::absolute(link).parent_path()));
}

FolderEntry Walker::member_of(FolderEntry archive, const fs::path& member) {
  FolderEntry entry = std::move(archive);
  for (const fs::path& part : member) {
    if (entry.obstacle != Obstacle::none) break;
    if (entry.is_packed) {
      const auto [known, is_new] = entered_.try_emplace(entry.shown, entry);
      if (is_new) unpack(known->second);
      entry = known->second;
    }
    if (!fs::exists(fs::symlink_status(entry.path / part)))
      throw UsageError(fmt::format("{} has no {}", entry.shown, part.native()));
    entry = entry_in(entry, part);
  }
  return entry;
}

// A file named just ".py" is what remains of a Shift JIS name that ends in the byte of "\".
bool Walker::is_hidden(const FolderEntry& entry) const {
  if (!entry.name.starts_with('.')) return false;
  return entry.path.has_extension() || entry.is_folder || entry.obstacle != Obstacle::none ||
         (!entry.is_packed && !language_of({entry.path}, languages_));
}

std::vector<FolderEntry> Walker::list(const FolderEntry& folder) const {
  std::vector<FolderEntry> entries;
  for (const fs::path& path : list_folder(folder.path, Hidden::include)) {
    if (is_litter(path)) continue;
    FolderEntry entry = entry_in(folder, path.filename());
    const bool is_open_folder = entry.is_folder && entry.obstacle == Obstacle::none;
    if (is_open_folder && (entry.name == "__MACOSX" || entry.name == "__pycache__")) {
      add_strays(entry, entries);
      continue;
    }
    if (is_open_folder && is_made_by_tools(entry))
      obstruct(entry, Obstacle::made_by_tool, "made by a tool");
    if (is_hidden(entry)) obstruct(entry, Obstacle::hidden, "hidden");
    entries.push_back(std::move(entry));
  }
  return entries;
}

void Walker::unpack(FolderEntry& archive) {
  if (!unpacked_) unpacked_.emplace();
  const fs::path folder = unpacked_->path() / fmt::format("archive-{}", archives_++);
  try {
    budget_.unpack(archive.path, folder, archive.is_named);
  } catch (const std::exception&) {
    fs::remove_all(folder);
    throw;
  }
  archive.path = folder;
  archive.is_folder = true;
  archive.is_packed = false;
  ++archive.nesting;
}

void Walker::try_to_unpack(FolderEntry& archive) {
  try {
    unpack(archive);
  } catch (const BadArchiveError& error) {
    obstruct(archive, Obstacle::bad_archive, replace_all(error.what(), shown(archive.path), "it"));
  }
}

void Walker::discard(const FolderEntry& archive) {
  if (unpacked_ && archive.path.parent_path() == unpacked_->path()) fs::remove_all(archive.path);
}

void Walker::read_below(FolderEntry& entry) {
  if (entry.is_packed && entry.obstacle == Obstacle::none) try_to_unpack(entry);
  if (!entry.is_folder || entry.obstacle != Obstacle::none) return;
  entry.children = list(entry);
  for (FolderEntry& child : entry.children) read_below(child);
}

}  // namespace judge
