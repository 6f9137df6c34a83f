#pragma once

#include <functional>
#include <map>
#include <string>
#include <vector>

#include "judge/base/files.h"

namespace judge {

// A file as git stores it.
struct GitFile {
  enum class Kind { regular, link, submodule };

  Kind kind = Kind::regular;
  std::string object;
  std::int64_t size = 0;

  bool operator==(const GitFile&) const = default;
};

// By path. A crafted commit can have any bytes in a path, and parts such as "..".
using GitFiles = std::map<std::string, GitFile>;

// Reads a git repository's stored objects. It never looks at the working tree or the index, so no
// attribute, filter or hook applies. A failure is a UsageError, unless git itself is missing.
class Repository {
 public:
  // The one that holds this folder.
  explicit Repository(const fs::path& folder);

  const fs::path& root() const { return root_; }

  std::string commit_named(const std::string& revision) const;

  // The commit at which `head` left `base`.
  std::string merge_base(const std::string& base, const std::string& head) const;

  // Those at or below `path`, which like the result's paths is relative to the root.
  GitFiles files(const std::string& commit, const fs::path& path) const;

  // Gives `take` each path and its content, which for a link is its target. Skips submodules.
  void read(const GitFiles& files,
            const std::function<void(const std::string&, std::string_view)>& take) const;

  // Where Git LFS keeps the real content, if `content` is a pointer to it. It may not be there.
  std::optional<fs::path> large_file_behind(std::string_view content) const;

 private:
  fs::path root_;
  fs::path git_folder_;
};

}  // namespace judge
