#include "judge/run/sandbox/secrets.h"

#include <fmt/format.h>
#include <sys/stat.h>

#include "judge/base/error.h"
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

}  // namespace

std::string Secrets::real_path_of(const std::string& path) {
  const std::size_t slash = path.rfind('/');
  struct stat status {};
  if (!path.starts_with('/') || lstat(path.c_str(), &status) != 0 || !S_ISREG(status.st_mode))
    return resolved_path(path);
  if (const std::string folder = path.substr(0, slash + 1); folder != last_folder_.first)
    last_folder_ = {folder, resolved_path(folder)};
  return last_folder_.second + path.substr(slash);
}

void Secrets::add(const fs::path& path) { paths_.insert(real_path_of(path) + "/"); }

void Secrets::add_all_in(const fs::path& folder) {
  add(folder);
  std::error_code missing;
  if (fs::is_directory(folder, missing)) whole_folders_.insert(resolved_path(folder));
}

void Secrets::require_hidden_from(const std::vector<std::string>& readable) const {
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

void require_hidden(const fs::path& folder) {
  Secrets secrets;
  secrets.add(folder);
  secrets.require_hidden_from();
}

}  // namespace judge
