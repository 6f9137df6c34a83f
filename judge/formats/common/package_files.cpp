#include "judge/formats/common/package_files.h"

#include <fmt/format.h>
#include <unistd.h>
#include <algorithm>
#include <cmath>
#include <numeric>
#include <set>
#include <utility>
#include "judge/base/error.h"
#include "judge/base/text.h"
#include "judge/formats/common/unused_files.h"

namespace judge {
namespace {

bool is_false_or_empty(const ConfigNode& value) {
  if (value.is_boolean()) return !value.boolean();
  if (value.is_list()) return value.items().empty();
  if (value.is_map()) return value.members().empty();
  return !value || value.is_null() || (value.is_text() && value.text().empty());
}

// Whether it leads to something within the boundary that is not hidden.
bool is_visible_within(const fs::path& path, const fs::path& boundary) {
  std::error_code missing;
  const fs::path real = fs::canonical(path, missing);
  return !missing && is_within(real, boundary) && access(real.c_str(), R_OK) == 0 &&
         real.native().find("/.", boundary.native().size()) == std::string::npos;
}

// Of links to folders, only one is followed on the way to a file, so there is no circle.
std::vector<fs::path> visible_files(const fs::path& path, const fs::path& boundary,
                                    bool follows_link = true) {
  if (!is_visible_within(path, boundary)) return {};
  if (fs::is_regular_file(path)) return {path};
  const bool is_link = fs::is_symlink(path);
  std::vector<fs::path> files;
  if (!fs::is_directory(path) || (is_link && !follows_link)) return files;
  for (const fs::path& entry : list_folder(path)) {
    if (files.size() > max_package_tests) break;
    std::ranges::move(visible_files(entry, boundary, follows_link && !is_link),
                      std::back_inserter(files));
  }
  return files;
}

}  // namespace

void ExpansionLimit::count(std::string_view text) {
  constexpr std::size_t max_mib = 128;
  bytes_ += sizeof(std::string) + text.size();
  if (bytes_ > max_mib * mebibyte)
    throw UsageError(fmt::format("{}: this expands to more than {} MiB of text", place_, max_mib));
}

void ExpansionLimit::count(const std::vector<std::string>& words) {
  for (const std::string& word : words) count(word);
}

std::optional<fs::path> find_in_package(const Problem& problem, const fs::path& name) {
  const fs::path path = (problem.origin.root / name).lexically_normal();
  std::error_code missing;
  const fs::path real = fs::weakly_canonical(path, missing);
  const bool is_resolved = !missing;
  const bool exists = fs::exists(path, missing);
  // A path that is too long to resolve may lead anywhere.
  if (is_resolved ? !problem.origin.may_reach(real) : exists)
    throw UsageError(shown(path) + " leads out of the package; put a copy there");
  return exists ? std::optional(path) : std::nullopt;
}

fs::path package_file(const Problem& problem, const fs::path& name, const std::string& place) {
  if (std::optional<fs::path> path = find_in_package(problem, name)) return std::move(*path);
  throw UsageError(fmt::format("{}{}{} does not exist", place, place.empty() ? "" : ": ",
                               shown(problem.origin.root / name)));
}

std::string plain_file_name(const ConfigNode& name) {
  const std::string& text = name.text();
  if (text.find('/') != std::string::npos || text == "." || text == ".." || text.size() > 200)
    name.refuse("expected a plain name");
  return text;
}

std::map<std::string, fs::path> files_by_name(const fs::path& folder) {
  std::map<std::string, fs::path> files;
  for (const fs::path& file : list_files_below(folder)) {
    if (!is_backup(file)) files[file.lexically_relative(folder)] = file;
  }
  return files;
}

bool looks_like_source(const fs::path& file) {
  static const std::set<std::string> others{"",      ".txt", ".yaml", ".yml", ".json",
                                            ".toml", ".xml", ".gen",  ".log", ".csv"};
  return !is_accessory(file) && !looks_like_test(file) && !others.contains(extension_of(file));
}

std::vector<fs::path> sources_in(const Problem& problem, const fs::path& folder) {
  std::vector<fs::path> sources;
  if (!find_in_package(problem, folder)) return sources;
  for (const fs::path& file : list_folder(problem.origin.root / folder)) {
    if (looks_like_source(file) && !fs::is_directory(file) && find_in_package(problem, file))
      sources.push_back(file.lexically_normal());
  }
  return sources;
}

std::vector<fs::path> sources_named(const Problem& problem, const std::vector<fs::path>& stems) {
  std::vector<fs::path> found;
  for (const fs::path& stem : stems) {
    if (!find_in_package(problem, stem.parent_path())) continue;
    for (const fs::path& file : list_folder(problem.origin.root / stem.parent_path())) {
      if (lower_case(file.stem().native()) == stem.filename() && looks_like_source(file))
        found.push_back(package_file(problem, file));
    }
  }
  return found;
}

std::optional<fs::path> source_named(const Problem& problem, const std::vector<fs::path>& stems) {
  const std::vector<fs::path> found = sources_named(problem, stems);
  if (found.size() > 1)
    throw UsageError(
        fmt::format("{} and {} have one job; remove one", shown(found[0]), shown(found[1])));
  return found.empty() ? std::nullopt : std::optional(found.front());
}

std::shared_ptr<const Surroundings> surroundings_in(Problem& problem, const fs::path& folder,
                                                    const fs::path& boundary,
                                                    const std::set<std::string>& left_out) {
  constexpr std::uintmax_t max_mib = 32;
  constexpr std::size_t max_files = 1000;
  const fs::path top = package_file(problem, folder);
  std::multimap<std::uintmax_t, fs::path> by_size;
  for (const fs::path& entry : list_folder(top)) {
    if (left_out.contains(entry.filename())) continue;
    for (const fs::path& file : visible_files(entry, boundary))
      by_size.emplace(fs::file_size(file), file);
  }
  Surroundings around{boundary};
  std::uintmax_t bytes = 0;
  for (const auto& [size, file] : by_size) {
    bytes += size;
    if (bytes > max_mib * mebibyte || around.files.size() == max_files) {
      problem.remarks.warnings.push_back(fmt::format(
          "generators and validators cannot read {} or any larger file: they get at most {} MiB in "
          "{} files",
          shown(file), max_mib, max_files));
      break;
    }
    around.files[file.lexically_relative(top)] = file;
  }
  return std::make_shared<const Surroundings>(std::move(around));
}

std::optional<std::vector<std::string>> shell_words(const std::string& command) {
  std::vector<std::string> words;
  char quote = 0;
  bool is_in_word = false;
  for (std::size_t i = 0; i < command.size(); ++i) {
    const char letter = command[i];
    const bool is_gap = quote == 0 && std::isspace(static_cast<unsigned char>(letter)) != 0;
    if (!std::exchange(is_in_word, !is_gap) && !is_gap) words.emplace_back();
    if (letter == '\\' &&
        (quote == 0 || (quote == '"' && (command[i + 1] == '"' || command[i + 1] == '\\')))) {
      words.back().append(command, ++i, 1);
    } else if (quote != 0 ? letter == quote : letter == '"' || letter == '\'') {
      quote = quote != 0 ? '\0' : letter;
    } else if (!is_gap) {
      words.back() += letter;
    }
  }
  return quote == 0 ? std::optional(words) : std::nullopt;
}

Group group_of_all_tests(const Problem& problem, std::string name, double points) {
  Group group{.name = std::move(name), .points = points, .test_points = points};
  group.tests.resize(problem.data.tests.size());
  std::iota(group.tests.begin(), group.tests.end(), 0);
  return group;
}

Group all_or_nothing(const Problem& problem) {
  return sum_of({group_of_all_tests(problem, "full", 100)});
}

void warn_of_unknown_keys(Problem& problem, const ConfigNode& node, const std::string& known) {
  for (std::string& complaint : node.unknown_keys(words_of(known)))
    problem.remarks.warnings.push_back(std::move(complaint));
}

void refuse_keys(const ConfigNode& node, const std::string& keys) {
  for (const std::string& key : words_of(keys)) {
    if (!is_false_or_empty(node[key]))
      node[key].refuse("judge does not implement this, and scores would be wrong without it");
  }
}

}  // namespace judge
