#include "judge/formats/convert/destination.h"

#include <fmt/format.h>

#include <algorithm>
#include <set>

#include "judge/base/archive.h"
#include "judge/base/hash.h"
#include "judge/base/text.h"

namespace judge {
namespace {

constexpr const char* listing_heading = "Written by judge export, which may replace these files.\n";

// A line for each file and link, with its hash or its target.
std::set<std::string> files_with_hashes(const fs::path& folder, const fs::path& skipped = {}) {
  std::set<std::string> lines;
  for (fs::recursive_directory_iterator entry(folder), end; entry != end; ++entry) {
    const std::string name = entry->path().lexically_relative(folder);
    if (entry->path() == skipped) entry.disable_recursion_pending();
    // An importer may leave the last two behind.
    if (name == listing_name || name == ".itime" || name == ".import_error") continue;
    if (entry->is_symlink()) {
      lines.insert(sha256(fs::read_symlink(*entry).native()) + "  " + printable(name));
    } else if (!entry->is_directory()) {
      lines.insert(sha256(open_for_reading(*entry)) + "  " + printable(name));
    }
  }
  return lines;
}

std::string listing_of(const fs::path& folder) {
  std::string listing = listing_heading;
  for (const std::string& line : files_with_hashes(folder)) listing += line + "\n";
  return listing;
}

// A zip cannot be trusted to hold links.
void replace_links_by_files(const fs::path& folder) {
  for (const fs::path& file : list_files_below(folder)) {
    if (!fs::is_symlink(file)) continue;
    const fs::path target = fs::canonical(file);
    fs::remove(file);
    fs::copy_file(target, file);
  }
}

}  // namespace

Destination::Destination(const fs::path& path)
    : shown_(shown(path)),
      is_zip_(extension_of(path) == ".zip"),
      path_(fs::weakly_canonical(fs::current_path() / path)) {
  if (path.empty()) throw UsageError("the destination's name is empty");
  if (!path_.has_filename()) path_ = path_.parent_path();
  if (!is_zip_ && !archive_extension(path).empty())
    throw UsageError(shown_ + ": an export is a folder or a .zip");
  // The draft's folder gets this name.
  if (name() == "." || name() == "..") throw UsageError(shown_ + ": give the zip a name");
  if (!is_zip_) remove_abandoned_temp_dirs(path_);
  require_replaceable();
}

void Destination::require_apart_from(const Problem& problem) const {
  std::vector<fs::path> sources{problem.origin.root, problem.origin.argument};
  if (problem.origin.workspace)
    sources = {problem.origin.root / "testdata", problem.origin.root / "solutions",
               problem.origin.root / "generators", problem.origin.root / "checkers"};
  for (const fs::path& source : sources) {
    if (!fs::exists(source)) continue;
    const fs::path real = fs::canonical(source);
    if (is_within(path_, real) || is_within(real, path_))
      throw UsageError(
          fmt::format("{} would replace or join the files that {} is read from; choose another",
                      shown_, problem.id));
  }
}

fs::path Destination::make_draft(bool zips_folder) {
  zips_folder_ = zips_folder;
  const fs::path parent = fs::is_directory(path_) ? path_ : path_.parent_path();
  fs::create_directories(parent);
  fs::path draft = scratch_.emplace(parent, ".export-").path() / name();
  fs::create_directory(draft);
  return draft;
}

void Destination::publish() {
  const fs::path draft = scratch_.value().path() / name();
  if (is_zip_) replace_links_by_files(draft);
  const std::string listing = listing_of(draft);
  write_file(draft / listing_name, listing);
  require_replaceable();
  if (is_zip_) {
    replace_file(path_, [&](const fs::path& zip) {
      write_zip_of(zips_folder_ ? draft.parent_path() : draft, zip);
    });
  } else if (fs::exists(path_)) {
    replace_folder(draft, listing);
  } else {
    fs::rename(draft, path_);
  }
}

void Destination::require_replaceable() const {
  if (!fs::exists(fs::symlink_status(path_))) return;
  if (!is_zip_ && fs::is_directory(path_)) return require_earlier_export(path_);
  if (!is_zip_ || !fs::is_regular_file(path_))
    throw UsageError(fmt::format("{} exists and is not a {}; choose another, or remove it", shown_,
                                 is_zip_ ? "zip" : "folder"));
  const TempDir unpacked(path_.parent_path(), ".export-");
  unpack_archive(path_, unpacked.path(), {.max_bytes = 8192 * mebibyte, .max_entries = 400'000});
  const std::vector<fs::path> top = list_folder(unpacked.path(), Hidden::include);
  const bool has_folder = top.size() == 1 && fs::is_directory(fs::symlink_status(top.front()));
  require_earlier_export(has_folder ? top.front() : unpacked.path());
}

void Destination::require_earlier_export(const fs::path& folder) const {
  const fs::path own = scratch_ ? scratch_->path() : fs::path();
  const fs::path file = folder / listing_name;
  const std::string listing = fs::is_regular_file(file) ? read_file(file, 256 * mebibyte) : "";
  if (!listing.starts_with(listing_heading)) {
    if (std::ranges::all_of(fs::directory_iterator(folder),
                            [&](const fs::path& entry) { return entry == own; }))
      return;
    throw UsageError(shown_ +
                     " is neither empty nor an earlier export; choose another, or remove it");
  }
  const std::vector<std::string_view> lines = lines_of(listing);
  const std::set<std::string_view> written(lines.begin(), lines.end());
  for (const std::string& line : files_with_hashes(folder, own)) {
    if (written.contains(line)) continue;
    throw UsageError(fmt::format(
        "{} was added to {} or changed since the last export, and would be lost; move it out, or "
        "choose another destination",
        line.substr(line.find(' ') + 2), shown_));
  }
}

// The folder itself is kept, because it may be a shell's current one. While its files are exchanged
// the list has both the old and the new, so the next export can replace whatever a crash leaves.
void Destination::replace_folder(const fs::path& draft, const std::string& listing) const {
  const fs::path file = path_ / listing_name;
  replace_file(file, listing + (fs::exists(file) ? read_file(file) : ""));
  const TempDir old(draft.parent_path());
  // The file that marks a format goes first and comes last, so half a package never passes for one.
  const auto parts_of = [&](const fs::path& folder) {
    std::vector<fs::path> parts(fs::directory_iterator(folder), {});
    std::erase_if(parts, [&](const fs::path& part) {
      return part == draft.parent_path() || part.filename() == listing_name;
    });
    std::partition(parts.begin(), parts.end(),
                   [](const fs::path& part) { return !fs::is_directory(part); });
    return parts;
  };
  for (const fs::path& part : parts_of(path_)) fs::rename(part, old.path() / part.filename());
  std::vector<fs::path> parts = parts_of(draft);
  std::ranges::reverse(parts);
  for (const fs::path& part : parts) fs::rename(part, path_ / part.filename());
  fs::rename(draft / listing_name, file);
}

}  // namespace judge
