#include "judge/formats/project/moving_in.h"

#include <map>
#include <nlohmann/json.hpp>

#include "judge/base/error.h"
#include "judge/base/files.h"
#include "judge/base/hash.h"
#include "judge/config/json.h"
#include "judge/formats/project/config_text.h"
#include "judge/formats/project/project.h"

namespace judge {
namespace {

std::map<fs::path, std::string> hashes_below(const fs::path& folder) {
  std::map<fs::path, std::string> hashes;
  for (const fs::path& file : list_files_below(folder))
    hashes[file.lexically_relative(folder)] =
        fs::is_regular_file(file) ? sha256(open_for_reading(file)) : "";
  return hashes;
}

// The place appears whole or not at all, also on another file system.
void move_folder(const fs::path& from, const fs::path& to) {
  fs::create_directories(to.parent_path());
  if (rename(from.c_str(), to.c_str()) == 0) return;
  if (errno != EXDEV) throw_errno("create " + shown(to));
  const TempDir near(to.parent_path(), ".import-");
  fs::copy(from, near.path() / "copy", fs::copy_options::recursive);
  fs::rename(near.path() / "copy", to);
}

}  // namespace

void move_into_project(const fs::path& draft, const std::string& id, const fs::path& root) {
  const auto entry =
      nlohmann::ordered_json::parse(read_file(draft / config_file_name)).at("problems").at(id);
  const std::string config =
      with_problem(read_file(root / config_file_name), id, json_text(entry, 2));
  std::vector<fs::path> to_move;
  for (const char* const part : project_folders) {
    const fs::path folder = fs::path(part) / id;
    const fs::file_status present = fs::symlink_status(root / folder);
    if (!fs::exists(present) || (fs::is_directory(present) && fs::is_empty(root / folder))) {
      if (fs::exists(draft / folder)) to_move.push_back(folder);
    } else if (!fs::is_directory(present) ||
               hashes_below(root / folder) != hashes_below(draft / folder)) {
      throw UsageError(shown(root / folder) + " is in the way; move it, or give another --id");
    }
  }
  std::size_t moved = 0;
  try {
    for (; moved < to_move.size(); ++moved)
      move_folder(draft / to_move[moved], root / to_move[moved]);
    replace_file(root / config_file_name, config);
  } catch (...) {
    std::error_code ignored;
    while (moved > 0) fs::remove_all(root / to_move[--moved], ignored);
    throw;
  }
}

}  // namespace judge
