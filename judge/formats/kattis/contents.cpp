#include "judge/formats/kattis/contents.h"

#include <fmt/format.h>

#include <algorithm>
#include <cctype>

#include "judge/base/error.h"
#include "judge/base/interrupt.h"
#include "judge/formats/common/inlined.h"
#include "judge/formats/common/unused_files.h"

namespace judge {
namespace {

constexpr std::size_t max_package_depth = 32;
constexpr std::size_t max_package_entries = 100'000;

class ContentWalker {
 public:
  explicit ContentWalker(const Problem& problem)
      : problem_(problem), open_folders_{problem.origin.root} {}

  void visit(const fs::path& path, Hidden hidden) {
    throw_if_interrupted();
    const fs::file_status status = fs::symlink_status(path);
    if (!fs::exists(status) || problem_.build.passed_over.contains(path)) return;
    if (++entries_ > max_package_entries) {
      throw UsageError(fmt::format("{} has more than {} files", shown(problem_.origin.root),
                                   max_package_entries));
    }
    const fs::path real =
        fs::is_symlink(status) ? target_of(path) : open_folders_.back() / path.filename();
    if (fs::is_directory(real)) return visit_folder(path, real, hidden);
    if (!fs::is_regular_file(real)) throw UsageError(shown(path) + " is not a regular file");
    files_.push_back(path);
  }

  const std::vector<fs::path>& files() const { return files_; }

 private:
  fs::path target_of(const fs::path& link) const {
    std::error_code error;
    fs::path target = fs::canonical(link, error);
    if (error == std::errc::too_many_symbolic_link_levels) refuse_loop(link);
    if (error) throw UsageError(shown(link) + " is a link to a file that does not exist");
    if (!problem_.origin.may_reach(target)) {
      throw UsageError(shown(link) + " is a link that leaves the package; put a copy there");
    }
    return target;
  }

  [[noreturn]] static void refuse_loop(const fs::path& link) {
    throw UsageError(shown(link) + " is a link that leads back to itself");
  }

  void visit_folder(const fs::path& path, const fs::path& real, Hidden hidden) {
    if (std::count(open_folders_.begin(), open_folders_.end(), real) > 0) refuse_loop(path);
    if (open_folders_.size() > max_package_depth) {
      throw UsageError(
          fmt::format("{}: folders are nested more than {} deep", shown(path), max_package_depth));
    }
    open_folders_.push_back(real);
    // A test's own files are all copied, whatever their names.
    if (extension_of(path) == ".files") hidden = Hidden::include;
    for (const fs::path& entry : list_folder(path, hidden)) visit(entry, hidden);
    open_folders_.pop_back();
  }

  const Problem& problem_;
  std::vector<fs::path> open_folders_;  // With links resolved.
  std::vector<fs::path> files_;
  std::size_t entries_ = 0;
};

bool has_plain_name(const fs::path& path) {
  // The format's own list of endings has ".c++", against its rule for names.
  const std::string name = path.extension() == ".c++" ? path.stem() : path.filename();
  return !name.starts_with('-') && std::all_of(name.begin(), name.end(), is_name_character);
}

// The file or the outermost folder that has an odd name; empty if none has. Statements and a test's
// own files keep theirs, since nothing there is found by listing.
fs::path odd_part_of(const fs::path& file, const fs::path& root) {
  fs::path path = root;
  for (const fs::path& part : file.lexically_relative(root)) {
    if (path == root && part.native().ends_with("statement")) break;
    path /= part;
    if (!has_plain_name(path)) return path;
    if (extension_of(path) == ".files") break;
  }
  return {};
}

constexpr const char* naming_rule =
    R"(a name in a package may hold only a-z, A-Z, 0-9, "_" and, after its start, "." and "-")";

}  // namespace

std::vector<fs::path> checked_contents(const Problem& problem, const std::vector<fs::path>& parts) {
  ContentWalker walker(problem);
  for (const fs::path& part : parts) walker.visit(problem.origin.root / part, Hidden::skip);
  return walker.files();
}

void pass_over_odd_names(const std::vector<fs::path>& files, Problem& problem) {
  std::vector<fs::path> unused;
  for (const fs::path& file : files) {
    const fs::path odd = odd_part_of(file, problem.origin.root);
    if (odd.empty()) continue;
    const bool is_new = problem.build.passed_over.insert(odd).second;
    problem.build.passed_over.insert(file);
    if (!is_new) continue;
    if (is_accessory(odd) || is_within(odd, problem.origin.solutions_dir)) {
      problem.remarks.warnings.push_back(shown(odd) + " is not used: " + naming_rule);
    } else {
      unused.push_back(odd);
    }
  }
  report_unused(problem, unused, naming_rule);
}

std::vector<fs::path> package_entries(const fs::path& folder, Problem& problem) {
  std::vector<fs::path> entries;
  std::vector<fs::path> unused;
  if (!fs::is_directory(folder)) return entries;
  for (const fs::path& path : fs::directory_iterator(folder)) {
    if (path.filename().native().starts_with('.')) {
      if (looks_like_test(path)) unused.push_back(path);
    } else if (!problem.build.passed_over.contains(path)) {
      entries.push_back(path);
    }
  }
  report_unused(problem, unused, naming_rule);
  std::sort(entries.begin(), entries.end());
  return entries;
}

}  // namespace judge
