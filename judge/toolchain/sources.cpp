#include "judge/toolchain/sources.h"

#include <fmt/format.h>

#include <algorithm>
#include <functional>
#include <set>

#include "judge/base/error.h"
#include "judge/base/hash.h"
#include "judge/base/saved_text.h"
#include "judge/base/text.h"
#include "judge/toolchain/languages.h"
#include "judge/toolchain/references.h"

namespace judge {
namespace {

constexpr std::int64_t most_own_source_bytes = 64 * mebibyte;
constexpr std::size_t most_source_files = 1000;

struct GatheringRules {
  std::int64_t most_bytes;
  std::vector<fs::path> include_dirs;
  std::function<bool(const fs::path&)> may_read;  // Asked of every file but the one named.
};

bool is_header(const fs::path& file) {
  static const std::set<std::string> extensions{".h",   ".hh",  ".hpp", ".hxx",
                                                ".inc", ".inl", ".tpp"};
  return extensions.contains(extension_of(file));
}

// Not a link that loops or leads nowhere, either.
bool is_plain_file(const fs::path& file) {
  std::error_code unreachable;
  return fs::is_regular_file(file, unreachable);
}

bool is_usual_entry(const fs::path& file) {
  const std::string stem = lower_case(file.stem().native());
  return stem == "main" || stem == "__main__";
}

// Collects a program's files by absolute path, and then lays them out below one folder.
class Gatherer {
 public:
  Gatherer(const ProgramPath& program, const Languages& languages, GatheringRules rules)
      : path_(fs::absolute(program.path).lexically_normal()),
        language_(language_for(program, languages)),
        rules_(std::move(rules)) {
    if (fs::is_directory(path_)) {
      add_folder(program.entry);
    } else {
      add(units_.emplace_back(path_));
    }
  }

  Source lay_out() && {
    fs::path top = fs::is_directory(path_) ? path_ : path_.parent_path();
    for (const auto& file : texts_) {
      while (!is_within(file.first, top)) top = top.parent_path();
    }
    Source source{shown(path_), language_.id, {}, {}, {}};
    for (auto& [file, text] : texts_) source.files[file.lexically_relative(top)] = std::move(text);
    for (const fs::path& unit : units_) source.units.push_back(unit.lexically_relative(top));
    for (const fs::path& dir : rules_.include_dirs) {
      if (used_dirs_.contains(dir))
        source.include_dirs.push_back(fs::path(dir).lexically_relative(top));
    }
    return source;
  }

 private:
  static const Language& language_for(const ProgramPath& program, const Languages& languages) {
    if (!fs::exists(program.path)) throw UsageError(shown(program.path) + " does not exist");
    const std::optional<std::string> id = language_of(program, languages);
    if (!id) {
      throw UsageError(fmt::format(
          "{} is not in one known language; add its language to config.json", shown(program.path)));
    }
    return language_named(*id, languages);
  }

  void add_folder(const std::string& entry) {
    for (const fs::path& file : list_files_below(path_)) {
      if (!is_plain_file(file) || (fs::is_symlink(file) && !rules_.may_read(file))) continue;
      add(file);
      if (language_.id == script_language || has_extension_of(file, language_))
        units_.push_back(file);
    }
    if (units_.empty()) throw UsageError(shown(path_) + " holds no source file");
    std::stable_partition(units_.begin(), units_.end(), [&](const fs::path& file) {
      return entry.empty() ? is_usual_entry(file) : file == path_ / entry || file.stem() == entry;
    });
  }

  void add(const fs::path& file) {
    if (texts_.contains(file)) return;
    const bool is_code =
        is_header(file) || has_extension_of(file, language_) || !fs::is_directory(path_);
    const std::string& text = texts_[file] =
        is_code ? read_text(file, rules_.most_bytes) : read_file(file, rules_.most_bytes);
    bytes_ += static_cast<std::int64_t>(text.size());
    if (bytes_ > rules_.most_bytes || texts_.size() > most_source_files) {
      throw UsageError(fmt::format("{} is too large: the limit is {} KiB in {} files", shown(path_),
                                   rules_.most_bytes / kibibyte, most_source_files));
    }
    if (!is_code) return;
    const bool is_python = extension_of(file) == ".py";
    for (const FileReference& reference :
         is_python ? imported_modules(text) : included_headers(text)) {
      follow(reference, file.parent_path());
    }
  }

  void follow(const FileReference& reference, const fs::path& beside) {
    if (fs::path(reference.path).is_absolute()) return;
    const auto take_from = [&](const fs::path& folder) {
      const fs::path file = (folder / reference.path).lexically_normal();
      if (texts_.contains(file)) return true;
      if (!is_plain_file(file) || !rules_.may_read(file)) return false;
      add(file);
      return true;
    };
    if (reference.looks_beside && take_from(beside)) return;
    for (const fs::path& dir : rules_.include_dirs) {
      if (!take_from(dir)) continue;
      used_dirs_.insert(dir);
      return;
    }
  }

  fs::path path_;
  const Language& language_;
  GatheringRules rules_;
  std::map<fs::path, std::string> texts_;
  std::vector<fs::path> units_;
  std::set<fs::path> used_dirs_;
  std::int64_t bytes_ = 0;
};

// Which headers are a submission's own: those beside it, and those in subfolders that hold no
// source file, and so are nobody else's.
class OwnHeaders {
 public:
  OwnHeaders(const fs::path& submission, const Languages& languages)
      : is_folder_(fs::is_directory(submission)),
        home_(is_folder_ ? submission : submission.parent_path()),
        languages_(languages) {}

  bool contain(const fs::path& header) {
    if (!is_within(header, home_)) return false;
    if (is_folder_ || header.parent_path() == home_) return true;
    const fs::path subfolder = home_ / *header.lexically_relative(home_).begin();
    const auto [known, is_new] = is_free_.try_emplace(subfolder);
    if (is_new) known->second = !holds_source(subfolder);
    return known->second;
  }

 private:
  bool holds_source(const fs::path& folder) const {
    const std::vector<fs::path> files = list_files_below(folder);
    return std::any_of(files.begin(), files.end(), [&](const fs::path& file) {
      return language_of({file}, languages_).has_value();
    });
  }

  bool is_folder_;
  fs::path home_;
  const Languages& languages_;
  std::map<fs::path, bool> is_free_;
};

Source with_included_files(Source source, const Problem& problem, const Languages& languages) {
  auto included = problem.included_files.find(source.language);
  if (included == problem.included_files.end()) included = problem.included_files.find("default");
  if (included == problem.included_files.end()) return source;

  const fs::path beside_main = fs::path(source.units.front()).parent_path();
  for (const fs::path& file : list_files_below(included->second)) {
    const std::string name = beside_main / file.lexically_relative(included->second);
    source.files[name] = read_file(file, most_own_source_bytes);
    if (!has_extension_of(file, language_named(source.language, languages))) continue;
    std::erase(source.units, name);
    source.units.insert(is_usual_entry(file) ? source.units.begin() : source.units.end(), name);
  }
  return source;
}

}  // namespace

Source load_own_source(const ProgramPath& program, const Problem& problem,
                       const Languages& languages) {
  const auto may_read = [&](const fs::path& file) {
    return is_within(fs::canonical(file), problem.root) ||
           (!problem.is_package && is_header(fs::canonical(file)));
  };
  return Gatherer(program, languages, {most_own_source_bytes, problem.include_dirs, may_read})
      .lay_out();
}

Tool load_tool(const ProgramPath& program, const Problem& problem, const Languages& languages) {
  Source source = load_own_source(program, problem, languages);
  bool uses_testlib = false;
  for (const auto& file : source.files) {
    for (const FileReference& header : included_headers(file.second)) {
      uses_testlib |= fs::path(header.path).filename() == "testlib.h";
    }
  }
  const Protocol usual = uses_testlib ? Protocol::testlib : Protocol::kattis;
  return {std::move(source), program.protocol.value_or(usual), program.full_points};
}

Source load_solution(const ProgramPath& program, const Problem& problem,
                     const Languages& languages) {
  return with_included_files(load_own_source(program, problem, languages), problem, languages);
}

Source load_strangers_source(const ProgramPath& program, const Problem& problem,
                             const Languages& languages) {
  ProgramPath real = program;
  real.path = fs::canonical(program.path);
  // Solutions kept in the project may share headers across it, as they do under `judge verify`.
  const bool is_in_project =
      !problem.solutions_dir.empty() && is_within(real.path, problem.solutions_dir);
  OwnHeaders own_headers(real.path, languages);
  const auto may_read = [&](const fs::path& file) {
    return is_header(file) && fs::canonical(file) == file &&
           (is_in_project ? is_within(file, problem.root) : own_headers.contain(file));
  };
  const GatheringRules rules{problem.source_limit_kib * kibibyte,
                             is_in_project ? problem.include_dirs : std::vector<fs::path>{},
                             may_read};
  return with_included_files(Gatherer(real, languages, rules).lay_out(), problem, languages);
}

std::string hash_of(const Source& source) {
  std::vector<std::string> parts{source.language, join(source.units, "\n"),
                                 join(source.include_dirs, "\n")};
  for (const auto& [name, text] : source.files) parts.insert(parts.end(), {name, sha256(text)});
  return key_of(parts);
}

bool mentions(const Source& source, std::string_view text) {
  return std::any_of(source.files.begin(), source.files.end(),
                     [&](const auto& file) { return file.second.find(text) != std::string::npos; });
}

}  // namespace judge
