#include "judge/cli/report_files.h"

#include <fmt/format.h>
#include <unistd.h>

#include <fstream>
#include <set>

#include "judge/base/error.h"
#include "judge/base/files.h"
#include "judge/formats/common/unused_files.h"
#include "judge/formats/project/language_config.h"
#include "judge/report/own_reports.h"
#include "judge/run/toolchain/languages.h"

namespace judge {
namespace {

void require_writable_place(const std::string& path, bool is_folder) {
  fs::path existing = fs::absolute(path);
  while (access(existing.c_str(), F_OK) != 0) existing = existing.parent_path();
  const bool must_be_folder = is_folder || existing != fs::absolute(path);
  if (fs::is_directory(existing) == must_be_folder && access(existing.c_str(), W_OK) == 0) return;
  throw UsageError(fmt::format("cannot write a report to {}; name {}a folder that you may write to",
                               path, is_folder ? "" : "a file in "));
}

// An empty file is mktemp's or a CI system's, unless it is named like a program or a test.
bool is_free_for_a_report(const fs::path& file) {
  const std::string start = read_at(open_for_reading(file), 0, 64 * kibibyte);
  if (!start.empty()) return is_own_report(start);
  const fs::path name = extension_of(file) == ".txt" ? file.stem() : file.filename();
  return !is_test_extension(extension_of(name)) && !language_of({name}, shipped_languages());
}

void require_replaceable(const std::string& path) {
  if (is_stream(path) || !fs::exists(path) || is_free_for_a_report(path)) return;
  throw UsageError(path +
                   " exists, and is no report that judge wrote; name another file, or remove it");
}

}  // namespace

void require_writable_reports(const std::vector<std::string>& files, const std::string& folder) {
  std::set<fs::path> taken;
  for (const std::string& path : files) {
    if (path.empty()) continue;
    require_writable_place(path, false);
    require_replaceable(path);
    if (!is_stream(path) && !taken.insert(fs::weakly_canonical(fs::absolute(path))).second)
      throw UsageError(path + " is named for two reports; give each its own file");
  }
  if (!folder.empty()) require_writable_place(folder, true);
}

void write_report(const std::string& path, const std::function<void(std::ostream&)>& write) {
  if (path.empty()) return;
  require_replaceable(path);
  replace_file(path, [&](const fs::path& draft) {
    std::ofstream file(draft, std::ios::binary);
    write(file);
    if (!file.flush()) throw_errno("write " + path);
  });
}

}  // namespace judge
