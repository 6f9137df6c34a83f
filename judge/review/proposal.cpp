#include "judge/review/proposal.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <climits>
#include <set>

#include "judge/base/error.h"
#include "judge/base/text.h"
#include "judge/formats/common/unused_files.h"
#include "judge/formats/project/project.h"

namespace judge {
namespace {

constexpr std::size_t max_changed_files = 20'000;
constexpr std::int64_t max_changed_bytes = 1024 * mebibyte;
constexpr std::size_t max_path_parts = 32;

// Whether a problem might be scored wrongly without this file.
bool may_matter(const std::string& path) { return is_projects_own(path) && !is_accessory(path); }

void require_reviewable(std::size_t files, std::int64_t bytes) {
  if (files > max_changed_files || bytes > max_changed_bytes) {
    throw UsageError(
        fmt::format("the head changes more than {} files or {} MiB; review it in parts",
                    max_changed_files, max_changed_bytes / mebibyte));
  }
}

// Why no file can be put at this path below `root`; empty if one can.
std::string fault_in_path(const fs::path& root, const std::string& path) {
  fs::path place = root;
  std::size_t parts = 0;
  for (const fs::path& part : fs::path(path)) {
    if (part.empty() || part == "/" || part == "." || part == ".." ||
        part.native().size() > NAME_MAX || ++parts > max_path_parts || path.size() > PATH_MAX / 2)
      return "its path is too long, or leaves the project";
    if (!fs::is_directory(fs::symlink_status(place)) && fs::exists(fs::symlink_status(place)))
      return "in the base, one of its folders is a file or a link";
    place /= part;
  }
  return fs::is_directory(fs::symlink_status(place)) ? "in the base, it is a folder" : "";
}

// Git has no empty folders.
void remove_with_emptied_folders(const fs::path& root, const std::string& path) {
  if (!fault_in_path(root, path).empty()) return;
  std::error_code not_empty;
  for (fs::path place = root / path; place != root && fs::remove(place, not_empty);)
    place = place.parent_path();
}

// Hard links, so a file of the copy must be removed before it is written.
void copy_project(const fs::path& from, const fs::path& to) {
  fs::create_directory(to);
  for (const fs::directory_entry& entry : fs::recursive_directory_iterator(from)) {
    const fs::path target = to / entry.path().lexically_relative(from);
    if (entry.is_symlink()) {
      fs::copy_symlink(entry, target);
    } else if (entry.is_directory()) {
      fs::create_directory(target);
    } else {
      fs::create_hard_link(entry, target);
    }
  }
}

std::optional<GitFile> file_in(const GitFiles& files, const std::string& path) {
  const auto found = files.find(path);
  return found == files.end() ? std::nullopt : std::optional(found->second);
}

}  // namespace

std::string_view name_of(ChangedFile::Kind kind) {
  constexpr std::array names{"added", "edited", "removed"};
  return names.at(static_cast<std::size_t>(kind));
}

std::string top_folder_of(const std::string& path) { return path.substr(0, path.find('/')); }

bool is_projects_own(const std::string& path) {
  const std::string top = top_folder_of(path);
  return top == config_file_name || std::ranges::count(project_folders, top) > 0;
}

Proposal::Proposal(const fs::path& start, const std::string& base, const std::string& head)
    : repository_(start),
      base_commit_(repository_.commit_named(base)),
      head_commit_(repository_.commit_named(head)) {
  find_project(start);
  const GitFiles all_of_fork =
      repository_.files(repository_.merge_base(base_commit_, head_commit_), "");
  const GitFiles all_of_head = repository_.files(head_commit_, "");
  const GitFiles base_files = project_files(repository_.files(base_commit_, project_));
  const GitFiles head_files = project_files(all_of_head);
  find_changes(base_files, project_files(all_of_fork), head_files);
  find_changes_elsewhere(all_of_fork, all_of_head);
  write_base(base_files);
  apply_changes(head_files);
  remove_links_that_leave();
}

std::string Proposal::without_copies(std::string message) const {
  for (const fs::path& copy : {base(), with_solutions(), merged()}) {
    message = replace_all(std::move(message), copy.native() + "/", "");
    message = replace_all(std::move(message), shown(copy) + "/", "");
    message = replace_all(std::move(message), copy.native(), ".");
  }
  return message;
}

void Proposal::find_project(const fs::path& start) {
  fs::path folder = fs::canonical(start).lexically_relative(repository_.root());
  if (folder == ".") folder.clear();
  for (;; folder = folder.parent_path()) {
    const fs::path config = folder / config_file_name;
    const GitFiles files = repository_.files(base_commit_, config);
    repository_.read(files, [&](const std::string& path, std::string_view text) {
      is_of_project_ |=
          path == config && (files.at(path).kind == GitFile::Kind::link || is_project_config(text));
    });
    if (is_of_project_) project_ = folder;
    if (is_of_project_ || folder.empty()) return;
  }
}

GitFiles Proposal::project_files(const GitFiles& all) const {
  const std::string start = project_.empty() ? "" : project_.native() + "/";
  GitFiles files;
  for (const auto& [path, file] : all) {
    if (path.starts_with(start)) files[path.substr(start.size())] = file;
  }
  return files;
}

void Proposal::find_changes_elsewhere(const GitFiles& fork, const GitFiles& head) {
  GitFiles either = head;
  either.insert(fork.begin(), fork.end());
  for (const auto& [path, file] : either) {
    if (file_in(fork, path) == file_in(head, path)) continue;
    changes_workflows_ |= top_folder_of(path) == ".github";
    if (!project_.empty() && !path.starts_with(project_.native() + "/"))
      changes_elsewhere_.push_back(path);
  }
}

void Proposal::write_base(const GitFiles& files) const {
  fs::create_directory(base());
  for (const auto& [path, file] : files) {
    if (file.kind == GitFile::Kind::submodule && is_of_project_ && may_matter(path))
      throw UsageError(path + " is a submodule in the base, and review reads no submodule");
  }
  repository_.read(files, [&](const std::string& path, std::string_view content) {
    if (const std::string fault = fault_in_path(base(), path); !fault.empty())
      throw UsageError(fmt::format("cannot copy {} from the base: {}", path, fault));
    fs::create_directories((base() / path).parent_path());
    if (files.at(path).kind == GitFile::Kind::link)
      return fs::create_symlink(content, base() / path);
    write_regular(base(), path, content);
  });
}

void Proposal::write_regular(const fs::path& root, const std::string& path,
                             std::string_view content) const {
  const std::optional<fs::path> large = repository_.large_file_behind(content);
  // A package says itself which of the base's files it cannot do without.
  const bool is_needed = root == base() ? is_of_project_ && may_matter(path) : !is_accessory(path);
  if (large && !fs::exists(*large) && is_needed)
    throw UsageError(
        path +
        " is in Git LFS and has not been fetched; run `git lfs fetch` for the base and the head");
  fs::remove(root / path);
  write_file(root / path, content);
  if (large && fs::exists(*large)) save_file(root / path, open_for_reading(*large));
}

void Proposal::find_changes(const GitFiles& base, const GitFiles& fork, const GitFiles& head) {
  GitFiles either = head;
  either.insert(fork.begin(), fork.end());
  std::int64_t bytes = 0;
  for (const auto& [path, file] : either) {
    const std::optional<GitFile> proposed = file_in(head, path);
    const std::optional<GitFile> now = file_in(base, path);
    if (proposed == file_in(fork, path) || proposed == now) continue;
    using enum ChangedFile::Kind;
    changes_.push_back({path,
                        !proposed ? removed
                        : now     ? edited
                                  : added,
                        now != file_in(fork, path)});
    bytes += proposed ? file.size : 0;
    require_reviewable(changes_.size(), bytes);
  }
}

void Proposal::apply_changes(const GitFiles& head) {
  if (is_of_project_) copy_project(base(), with_solutions());
  copy_project(base(), merged());
  fs::remove_all(with_solutions() / "testdata");
  const auto copies_with = [&](const std::string& path) {
    return is_of_project_ && top_folder_of(path) == "solutions"
               ? std::vector{merged(), with_solutions()}
               : std::vector{merged()};
  };
  const bool has_project = is_of_project_ || head.contains(config_file_name);
  const auto is_among_a_projects_own = [&](const std::string& path) {
    return has_project && is_projects_own(path);
  };
  GitFiles wanted;
  std::map<std::string, std::string*> faults;
  for (ChangedFile& change : changes_) {
    const std::optional<GitFile> file = file_in(head, change.path);
    if (!file) {
      for (const fs::path& root : copies_with(change.path))
        remove_with_emptied_folders(root, change.path);
    } else if (file->kind == GitFile::Kind::regular ||
               (file->kind == GitFile::Kind::link && !is_among_a_projects_own(change.path))) {
      wanted[change.path] = *file;
      faults[change.path] = &change.fault;
    } else {
      change.fault = fmt::format("it is a {}, and review follows none; commit the files themselves",
                                 file->kind == GitFile::Kind::link ? "link" : "submodule");
    }
  }
  std::int64_t large_bytes = 0;
  repository_.read(wanted, [&](const std::string& path, std::string_view content) {
    // A pointer is small, however much it stands for.
    if (const auto large = repository_.large_file_behind(content); large && fs::exists(*large))
      large_bytes += static_cast<std::int64_t>(fs::file_size(*large));
    require_reviewable(wanted.size(), large_bytes);
    std::string& fault = *faults.at(path);
    for (const fs::path& root : copies_with(path)) {
      if (fault.empty()) fault = fault_in_path(root, path);
      if (!fault.empty()) break;
      if (wanted.at(path).kind == GitFile::Kind::regular) {
        write_regular(root, path, content);
        continue;
      }
      fs::remove(root / path);
      fs::create_directories((root / path).parent_path());
      std::error_code failure;
      fs::create_symlink(content, root / path, failure);
      if (failure) fault = "it is a link that leads nowhere";
    }
  });
}

// Packages share tests through links. Where one leads is known only once all are there.
void Proposal::remove_links_that_leave() {
  std::vector<fs::path> leaving;
  for (ChangedFile& change : changes_) {
    const fs::path link = merged() / change.path;
    if (change.kind == ChangedFile::Kind::removed || !change.fault.empty() || !fs::is_symlink(link))
      continue;
    std::error_code nowhere;
    if (const fs::path target = fs::canonical(link, nowhere);
        !nowhere && is_within(target, merged()))
      continue;
    change.fault = "it is a link to something that is not committed here";
    leaving.push_back(link);
  }
  for (const fs::path& link : leaving) fs::remove(link);
}

}  // namespace judge
