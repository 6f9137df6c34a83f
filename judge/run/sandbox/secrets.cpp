#include "judge/run/sandbox/secrets.h"

#include <fmt/format.h>
#include <sys/stat.h>

#include <algorithm>
#include <span>

#include "judge/base/error.h"
#include "judge/base/text.h"
#include "judge/run/sandbox/other_users.h"
#include "judge/run/sandbox/system_paths.h"

namespace judge {
namespace {

// Empty for the root, so that a "/" can always be added.
std::string resolved_path(const fs::path& path) {
  std::error_code unreachable;
  std::string real = fs::weakly_canonical(fs::absolute(path), unreachable);
  if (unreachable) real = fs::absolute(path).lexically_normal();
  if (real.ends_with('/')) real.pop_back();
  return real;
}

[[noreturn]] void refuse_readable(const std::string& secret, const std::string& readable) {
  throw UsageError(fmt::format(
      R"({} must stay secret, but {}, which submissions can read, reaches it; move one of them, )"
      R"(or narrow the language's "read")",
      shown(secret), readable));
}

std::vector<fs::path> outermost_of(const std::set<std::string>& paths) {
  std::vector<fs::path> outermost;
  for (const std::string* last = nullptr; const std::string& path : paths) {
    if (last != nullptr && path.starts_with(*last)) continue;
    last = &path;
    outermost.push_back(fs::path(path).parent_path());
  }
  return outermost;
}

// Such as /tmp, which nobody should be told to close.
bool is_everybodys(const fs::path& folder) {
  return folder == folder.root_path() ||
         (fs::status(folder).permissions() & fs::perms::sticky_bit) != fs::perms::none;
}

std::string advice_on(const std::vector<fs::path>& exposed) {
  constexpr std::size_t max_named = 10;
  const std::string cause =
      "only a user id confines programs here, and other users can read what must stay secret";
  if (const auto shared = std::ranges::find_if(exposed, is_everybodys); shared != exposed.end()) {
    return fmt::format("{} in {}. Move it into a folder of its own, made with `mkdir -m 700`",
                       cause, shared->native());
  }
  std::string paths;
  for (const fs::path& path : std::span(exposed).first(std::min(max_named, exposed.size())))
    paths.append(" ").append(shell_quoted(path.native()));
  if (exposed.size() > max_named)
    paths += fmt::format("\nand the same for {} more.", exposed.size() - max_named);
  return fmt::format(
      "{}. Run\n  chmod o-rwx{}\nA closed folder above will do as well, and also works on a mount "
      "that ignores permissions.",
      cause, paths);
}

}  // namespace

std::string Secrets::real_path_of(const std::string& path) {
  const std::size_t slash = path.rfind('/');
  struct stat status {};
  const bool exists = lstat(path.c_str(), &status) == 0;
  // A path that leads into an archive gives away all of it.
  if (!exists && errno == ENOTDIR) return real_path_of(path.substr(0, slash));
  if (!path.starts_with('/') || !exists || !S_ISREG(status.st_mode)) return resolved_path(path);
  if (const std::string folder = path.substr(0, slash + 1); folder != last_folder_.first)
    last_folder_ = {folder, resolved_path(folder)};
  return last_folder_.second + path.substr(slash);
}

void Secrets::add(const fs::path& path) {
  const std::lock_guard lock(mutex_);
  if (paths_.insert(real_path_of(path) + "/").second) are_known_closed_ = false;
}

void Secrets::add_all_in(const fs::path& folder) {
  add(folder);
  const std::lock_guard lock(mutex_);
  std::error_code missing;
  if (fs::is_directory(folder, missing)) whole_folders_.insert(resolved_path(folder));
}

void Secrets::require_hidden_from(const std::vector<std::string>& readable) const {
  const std::lock_guard lock(mutex_);
  std::vector<std::string> all = readable;
  all.insert(all.end(), system_paths.begin(), system_paths.end());
  for (const std::string& path : all) {
    const std::string real = resolved_path(path);
    const auto below = paths_.lower_bound(real + "/");
    if (below != paths_.end() && below->starts_with(real + "/"))
      refuse_readable(below->substr(0, below->size() - 1), path);
    for (const fs::path& folder : whole_folders_) {
      const std::string start = folder.native() + "/";
      if (real.starts_with(start) && !real.starts_with(start + ".")) refuse_readable(folder, path);
    }
  }
}

std::vector<fs::path> Secrets::outermost() const {
  const std::lock_guard lock(mutex_);
  return outermost_of(paths_);
}

std::string Secrets::exposure_to_others() {
  const std::lock_guard lock(mutex_);
  if (are_known_closed_) return "";
  const std::vector<fs::path> exposed = open_to_others(outermost_of(paths_));
  are_known_closed_ = exposed.empty();
  return exposed.empty() ? "" : advice_on(exposed);
}

void require_hidden(const fs::path& folder) {
  Secrets secrets;
  secrets.add(folder);
  secrets.require_hidden_from();
}

}  // namespace judge
