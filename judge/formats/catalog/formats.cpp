#include "judge/formats/catalog/formats.h"

#include <fmt/format.h>
#include <unistd.h>
#include <algorithm>
#include <cstdlib>
#include <set>
#include "judge/base/error.h"
#include "judge/base/interrupt.h"
#include "judge/base/pattern.h"
#include "judge/base/saved_text.h"
#include "judge/base/text.h"
#include "judge/formats/catalog/known_formats.h"
#include "judge/formats/common/package_files.h"
#include "judge/formats/common/test_pairs.h"
#include "judge/formats/common/translations.h"
#include "judge/formats/common/unused_files.h"
#include "judge/formats/plain/unit_test_folder.h"
#include "judge/formats/project/project.h"
#include "judge/formats/unit_tests/read.h"

namespace judge {
namespace {

// Google's archive has its problems four folders down.
constexpr int max_contest_depth = 5;
constexpr std::size_t max_searched_folders = 50'000;

bool has_sign(const fs::path& folder, const Sign& sign) {
  return std::ranges::all_of(words_of(sign), [&](const std::string& path) {
    std::error_code unreadable;
    return fs::exists(fs::symlink_status(folder / path, unreadable));
  });
}

// The one with the longest sign of this kind in the folder.
const Format* marked_format(const fs::path& folder,
                            std::vector<Sign> Format::*kind = &Format::signs) {
  const Format* best = nullptr;
  std::size_t most = 0;
  for (const Format& format : known_formats()) {
    for (const Sign& sign : format.*kind) {
      const std::size_t paths = words_of(sign).size();
      if ((best != nullptr && paths <= most) || !has_sign(folder, sign)) continue;
      best = &format;
      most = paths;
    }
  }
  return best;
}

bool can_be_searched(const fs::path& folder) {
  std::error_code unreadable;
  return fs::is_directory(folder, unreadable) && access(folder.c_str(), R_OK | X_OK) == 0;
}

void search(const fs::path& folder, int depth, std::size_t& searched, FolderContents& found) {
  throw_if_interrupted();
  if (++searched > max_searched_folders)
    throw UsageError(
        fmt::format("found no end to the problems after {} folders; name a smaller folder",
                    max_searched_folders));
  if (is_package(folder)) return found.packages.push_back(folder);
  if (depth == max_contest_depth || is_project_folder(folder)) return;
  const auto skip = [&](const fs::path& path, const char* cause) {
    found.warnings.push_back(fmt::format("{} is left out: {}", shown(path), cause));
  };
  bool has_test_file = false;
  for (const fs::path& entry : list_folder(folder)) {
    std::error_code unreadable;
    if (fs::is_symlink(entry, unreadable)) {
      if (is_marked_package(entry)) skip(entry, "it is a link; name it yourself");
    } else if (!fs::is_directory(entry, unreadable)) {
      if (!archive_stem(entry).empty()) found.archives.push_back(entry);
      has_test_file |= is_test_extension(extension_of(entry)) && looks_like_test(entry);
    } else if (!can_be_searched(entry)) {
      skip(entry, "you may not read it");
    } else if (entry.filename() != "__MACOSX") {
      search(entry, depth + 1, searched, found);
    }
  }
  if (has_test_file) skip(folder, "it has files like a test's, but is no problem that judge knows");
}

// A repository may keep whole packages in a folder with a name such as tests or examples.
bool holds_marked_package(const fs::path& folder) {
  std::set<fs::path> below;
  for (const fs::path& file : files_near_tests(folder)) below.insert(file.parent_path());
  return std::ranges::any_of(below, is_marked_package) ||
         std::ranges::any_of(list_folder(folder), is_marked_package);
}

// Unit tests above those are of a repository's own scripts.
bool has_problems_below(const fs::path& folder, int depth) {
  return depth > 0 && std::ranges::any_of(list_folder(folder), [&](const fs::path& entry) {
           return !fs::is_symlink(entry) && can_be_searched(entry) &&
                  entry.filename() != support_folder &&
                  (is_marked_package(entry) || holds_tests(entry) ||
                   has_problems_below(entry, depth - 1));
         });
}

// An exercise "data-types" is named like a folder of tests, but the others beside it are not.
bool holds_exercises(const fs::path& folder) {
  bool has_other = false;
  for (const fs::path& entry : list_folder(folder)) {
    const std::string name = lower_case(entry.filename().native());
    if (!can_be_searched(entry)) {
      if (looks_like_test(entry) || is_named_as_unit_tests(entry)) return false;
    } else if (!is_folder_of_tests(entry)) {
      has_other = has_other || holds_tests(entry) || holds_unit_tests(entry);
    } else if (
        find_match(
            R"(\A ( (test|data|case|in|out|put|ans|wer|sample|example|secret|hidden|public|private|visible|subtask|group|set|file) s? | [^a-z] )+ \z)",
            name)) {
      return false;
    }
  }
  return has_other && !fs::exists(folder / "src/test");
}

// As a plain folder, such a package would lose its limits, its checker and its groups.
void refuse_misnamed_signs(const fs::path& folder) {
  for (const fs::path& entry : list_folder(folder)) {
    const std::string name = replace_all(lower_case(entry.filename().native()), ".yml", ".yaml");
    for (const Format& format : known_formats()) {
      if (name != entry.filename() && std::ranges::count(format.settings_files, name) > 0)
        throw UsageError(fmt::format("{} would be ignored; rename it to {}", shown(entry), name));
      if (std::ranges::count(format.tool_folders, name) > 0)
        throw UsageError(fmt::format("{} would be ignored; a {} package needs a {}", shown(entry),
                                     format.name, format.settings_files.front()));
    }
  }
}

void warn_of_package_above(Problem& problem, const Format& own, const fs::path& outermost) {
  fs::path above = problem.origin.root;
  for (int depth = 0; depth < 3 && above != outermost; ++depth) {
    above = above.parent_path();
    const Format* const format = marked_format(above);
    if (format == nullptr || format->read == nullptr) continue;
    return problem.remarks.warnings.push_back(
        fmt::format("{} is read as a {} folder of tests; for the limits, checker and groups of "
                    "the {} package around it, name {}",
                    problem.origin.argument, own.name, format->name, shown(above)));
  }
}

const Format& format_of(Problem& problem, const fs::path& outermost) {
  if (const Format* const marked = marked_format(problem.origin.root)) return *marked;
  refuse_misnamed_signs(problem.origin.root);
  // There is always one, since the last format's sign is empty.
  const Format& format = *marked_format(problem.origin.root, &Format::signs_among_tests);
  if (format.settings_files.empty()) warn_of_package_above(problem, format, outermost);
  return format;
}

void note_settings_files(Problem& problem, const Format& format) {
  for (const std::string& name : format.settings_files) {
    if (has_sign(problem.origin.root, name))
      problem.remarks.settings_files.insert(problem.origin.root / name);
  }
}

fs::path boundary_of(const fs::path& root, const fs::path& outermost) {
  fs::path boundary = root;
  fs::path above = root;
  for (int depth = 0; depth < 3 && above != outermost; ++depth) {
    above = above.parent_path();
    if (is_contest(above)) boundary = above;
  }
  return boundary;
}

// A home folder may be a work tree for its owner's settings, with anybody's packages below it.
fs::path repository_of(const fs::path& boundary, const fs::path& outermost) {
  const char* const home = std::getenv("HOME");
  for (fs::path above = boundary; above.has_relative_path(); above = above.parent_path()) {
    std::error_code missing;
    if (home != nullptr && is_within(fs::weakly_canonical(home, missing), above)) break;
    if (above == outermost || fs::exists(above / ".git", missing)) return above;
    if (above.filename().native().starts_with('.')) break;
  }
  return boundary;
}

// A test's name is also that of its files in judge's temporary folders.
void check_test_names(const Problem& problem) {
  std::set<std::string_view> names;
  for (const TestSpec& test : problem.data.tests) {
    const auto refuse = [&](const char* fault) {
      throw UsageError(
          fmt::format("{}: {} \"{}\"", problem.origin.argument, fault, head_of(test.name, 1, 100)));
    };
    if (test.name.starts_with('/') || ("/" + test.name).find("/../") != std::string::npos)
      refuse("a test cannot be named");
    if (!names.insert(test.name).second) refuse("two tests are named");
  }
}

// Marks do not depend on it, so the problem is of use without it.
void drop_unreachable_statement(Problem& problem) {
  try {
    find_in_package(problem, problem.statement.path);
  } catch (const UsageError& error) {
    problem.remarks.warnings.push_back(fmt::format("the statement is not used: {}", error.what()));
    problem.statement.path.clear();
  }
}

}  // namespace

void supply_testlib(Problem& problem) {
  const char* const file = std::getenv("JUDGE_TESTLIB");
  if (file == nullptr || *file == '\0') return;
  // Last, so that a package's own copy goes first.
  problem.build.include_dirs.push_back(problem.origin.root / "supplied");
  problem.build.derived_files[problem.build.include_dirs.back() / "testlib.h"] =
      read_text(file, 16 * mebibyte);
}

bool is_marked_package(const fs::path& folder) { return marked_format(folder) != nullptr; }

bool is_package(const fs::path& folder) {
  if (!can_be_searched(folder)) return false;
  if (is_marked_package(folder)) return true;
  // A project's tests have limits, a checker and groups that they would lack by themselves. A
  // contest may have a problem that is named like a folder of tests.
  return !is_project_folder(folder) &&
         (holds_tests(folder) ||
          (holds_unit_tests(folder) && !has_problems_below(folder, max_contest_depth))) &&
         !is_part_of_project(folder) && !is_contest(folder) && !holds_marked_package(folder) &&
         !holds_exercises(folder);
}

std::string archive_stem(const fs::path& path) {
  const std::string name = path.filename();
  std::error_code unreadable;
  for (const std::string_view ending :
       {".zip", ".kpp", ".tar", ".tgz", ".tar.gz", ".tar.bz2", ".tar.xz", ".tar.zst"}) {
    if (lower_case(name).ends_with(ending) && fs::is_regular_file(path, unreadable))
      return name.substr(0, name.size() - ending.size());
  }
  return "";
}

FolderContents search_folder(const fs::path& folder) {
  FolderContents found;
  std::size_t searched = 0;
  try {
    if (can_be_searched(folder)) search(folder, 0, searched, found);
  } catch (const fs::filesystem_error& error) {
    throw UsageError(
        fmt::format("cannot read {}: {}", shown(error.path1()), error.code().message()));
  }
  return found;
}

bool is_contest(const fs::path& folder) {
  return marked_format(folder, &Format::contest_signs) != nullptr;
}

std::optional<DescribedContest> read_contest(const fs::path& folder) {
  // From the last, since the first takes any contest.yaml for its own.
  for (const Format& format : std::vector(known_formats().rbegin(), known_formats().rend())) {
    if (format.read_contest == nullptr ||
        std::ranges::none_of(format.contest_signs,
                             [&](const Sign& sign) { return has_sign(folder, sign); }))
      continue;
    if (std::optional<DescribedContest> described = format.read_contest(folder)) return described;
  }
  return std::nullopt;
}

void load_package(Problem& problem, const fs::path& outermost, const Policy& policy) {
  const Format& format = format_of(problem, outermost);
  if (format.read == nullptr) {
    throw UsageError(
        fmt::format("{} is in the {} format, which judge does not read; make its tests with that "
                    "tool, and name a folder that has only those",
                    problem.origin.argument, format.name));
  }
  problem.origin.boundary = boundary_of(problem.origin.root, outermost);
  problem.origin.repository = repository_of(problem.origin.boundary, outermost);
  problem.origin.solutions_dir = problem.origin.root;
  problem.origin.is_trusted = false;
  problem.policy = policy;
  problem.limits.tools = {.time_s = 60, .memory_mib = 2048, .output_mib = 1024};
  format.read(problem);
  note_settings_files(problem, format);
  supply_testlib(problem);
  if (problem.statement.translations.empty()) find_translations(problem, format.statement_stems);
  if (problem.title.empty()) problem.title = problem.id;
  if (problem.limits.lacks_time) problem.limits.run.time_s = assumed_limits.time_s;
  if (problem.limits.lacks_memory) problem.limits.run.memory_mib = assumed_limits.memory_mib;
  if (problem.data.tests.empty() && !policy.needs_only_samples) {
    throw UsageError(fmt::format(
        "{} has no tests{}", problem.origin.argument,
        problem.remarks.unused_tests.empty() ? "" : "; " + problem.remarks.unused_tests.front()));
  }
  check_test_names(problem);
  drop_unreachable_statement(problem);
}

}  // namespace judge
