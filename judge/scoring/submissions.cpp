#include "judge/scoring/submissions.h"

#include <fmt/format.h>

#include <algorithm>
#include <set>

#include "judge/base/archive.h"
#include "judge/base/error.h"
#include "judge/base/interrupt.h"
#include "judge/base/text.h"
#include "judge/run/toolchain/gathering.h"
#include "judge/run/toolchain/languages.h"
#include "judge/run/toolchain/sources.h"
#include "judge/scoring/intake_budget.h"
#include "judge/scoring/outputs.h"

namespace judge {
namespace {

template <typename Load>
Submission read_submission(const ProgramPath& program, const std::string& name,
                           const Languages& languages, const Load& load) {
  Submission submission;
  try {
    submission.source = load();
  } catch (const UsageError& error) {
    // Too large, or not UTF-8, is the author's doing; a file that we may not read is not.
    const bool is_our_failure = dynamic_cast<const UnreadableFileError*>(&error) != nullptr;
    submission.refusal = replace_all(error.what(), shown(fs::weakly_canonical(program.path)), name);
    submission.refusal_verdict = is_our_failure ? Verdict::judge_error : Verdict::compile_error;
    submission.source.language = language_of(program, languages).value_or("");
  } catch (const fs::filesystem_error& error) {
    submission = {{}, error.what(), Verdict::judge_error};
  }
  submission.source.name = name;
  return submission;
}

class SubmissionFinder {
 public:
  SubmissionFinder(const std::vector<fs::path>& named, const Problem& problem,
                   const Languages& languages, bool whole_folders)
      : named_(named), problem_(problem), languages_(languages), whole_folders_(whole_folders) {}

  void add_named(const fs::path& path) {
    const std::string name = (path / "").lexically_normal().parent_path();
    if (!fs::exists(fs::symlink_status(path))) return add_archive_member(path, name);
    if (is_archive(path)) return add_archive(path, name, {}, 1, true);
    if (fs::is_directory(path)) return add_folder(path, name, 0);
    if (problem_.task.is_output_only()) return add_entry(path, name, 0);
    if (is_link_to_neighbour(path)) return add_program({path}, name);
    if (!fs::is_symlink(path) && !is_header(path) && !language_of({path}, languages_)) {
      throw UsageError(fmt::format("{} is in no known language; the extensions are {}", name,
                                   known_extensions()));
    }
    add_entry(path, name, 0);
  }

  FoundSubmissions found() && {
    std::erase_if(found_.ignored, [&](const IgnoredFile& file) {
      return headers_.contains(file.path) && included_.contains(headers_.at(file.path));
    });
    return std::move(found_);
  }

 private:
  // The shell may have named a student's link for the user, as in subs/*. That must not earn the
  // marks of a classmate's file, which is then named too, or of any file elsewhere.
  bool is_link_to_neighbour(const fs::path& link) const {
    std::error_code loops;
    if (!fs::is_symlink(link) || !fs::is_regular_file(link, loops)) return false;
    const fs::path target = fs::canonical(link);
    return fs::equivalent(target.parent_path(), fs::absolute(link).parent_path()) &&
           std::ranges::none_of(named_, [&](const fs::path& other) {
             std::error_code missing;
             return !fs::is_symlink(other) && fs::equivalent(other, target, missing);
           });
  }

  bool is_problems_solution(const fs::path& link) const {
    const fs::path place = fs::canonical(fs::absolute(link).parent_path()) / link.filename();
    std::error_code loops;
    return fs::is_regular_file(link, loops) && problem_.origin.may_reach(fs::canonical(link)) &&
           std::ranges::any_of(problem_.jury.solutions, [&](const Solution& solution) {
             return solution.program.path == place;
           });
  }

  void add_entry(const fs::path& path, const std::string& name, int nesting) {
    throw_if_interrupted();
    if (fs::is_symlink(path) && !is_problems_solution(path)) return ignore(name, "a link");
    if (fs::is_directory(path)) return add_folder(path, name, nesting);
    if (!fs::is_regular_file(path)) return ignore(name, "not a regular file");
    if (!is_archive(path)) return add_program({path}, name);
    if (nesting == max_archive_nesting) return ignore(name, "archives are nested too deep");
    try {
      add_archive(path, name, {}, nesting + 1);
    } catch (const BadArchiveError& error) {
      ignore(name, replace_all(error.what(), shown(path), "it"));
    } catch (const ToolError& error) {
      add_our_failure(name, error.what());
    } catch (const UnreadableFileError& error) {
      add_our_failure(name, error.what());
    }
  }

  void add_folder(const fs::path& folder, const std::string& name, int nesting) {
    if (access(folder.c_str(), R_OK | X_OK) != 0)
      return add_our_failure(name, name + " cannot be read");
    if (outputs_.holds_outputs(folder) || (whole_folders_ && problem_.task.is_output_only()))
      return add_outputs(folder, name);
    if (whole_folders_) return add_whole({folder}, name);
    // The problem knows which of its own folders are one solution in several files.
    const fs::path real = fs::canonical(folder);
    for (const Solution& solution : problem_.jury.solutions) {
      if (solution.program.path == real) return add_whole(solution.program, name);
    }
    const std::size_t before = found_.submissions.size() + found_.ignored.size();
    for (const auto& [entry, entry_name] : entries_of(folder, name)) {
      const std::string last = entry.filename();
      // A file named just ".py" is what remains of a Shift JIS name that ends in the byte of "\".
      const bool is_nameless =
          !entry.has_extension() && fs::is_regular_file(fs::symlink_status(entry));
      if (last == "__MACOSX" || last == "__pycache__") {
        for (const fs::path& file : list_files_below(entry)) {
          if (extension_of(file) == ".pyc") continue;
          ignore(entry_name / file.lexically_relative(entry), "in " + last);
        }
      } else if (last.starts_with('.') && !is_nameless) {
        ignore(entry_name, "hidden; name it to have it scored");
      } else {
        add_entry(entry, entry_name, nesting);
      }
    }
    if (found_.submissions.size() + found_.ignored.size() == before) ignore(name, "empty");
  }

  void add_outputs(const fs::path& folder, const std::string& name) {
    std::vector<fs::path> unused;
    Submission submission = read_outputs(folder, name, outputs_, unused, whole_folders_);
    for (const fs::path& file : unused)
      ignore(name / file.lexically_relative(folder),
             fs::is_symlink(file) ? "a link" : "not named as the output for any test");
    add(std::move(submission));
  }

  void add_whole(const ProgramPath& folder, const std::string& name) {
    add_program(folder, name);
    list_unused_parts(folder.path, name);
  }

  void list_unused_parts(const fs::path& folder, const std::string& name) {
    for (const auto& [entry, entry_name] : entries_of(folder, name)) {
      if (entry.filename().native().starts_with('.')) {
        ignore(entry_name, "hidden");
      } else if (fs::is_symlink(entry)) {
        ignore(entry_name, "a link");
      } else if (is_archive(entry)) {
        ignore(entry_name, "an archive inside a submission is not unpacked");
      } else {
        list_unused_parts(entry, entry_name);
      }
    }
  }

  // Each with the name under which it is shown.
  static std::vector<std::pair<fs::path, fs::path>> entries_of(const fs::path& folder,
                                                               const fs::path& name) {
    std::vector<std::pair<fs::path, fs::path>> entries;
    for (const fs::path& entry : list_folder(folder, Hidden::include)) {
      if (!is_litter(entry))
        entries.emplace_back(entry, (name / entry.filename()).lexically_normal());
    }
    return entries;
  }

  void add_archive(const fs::path& archive, const std::string& name, const fs::path& member,
                   int nesting, bool is_named = false) {
    const TempDir unpacked;
    budget_.unpack(archive, unpacked.path(), is_named);
    if (member.empty()) return add_folder(unpacked.path(), name, nesting);
    // Down to the member, or to an inner archive that holds it.
    fs::path inside;
    for (const fs::path& part : member) {
      inside /= part;
      const fs::path path = unpacked.path() / inside;
      if (!fs::exists(fs::symlink_status(path))) break;
      const std::string inner_name = fs::path(name) / inside;
      if (inside == member || fs::is_symlink(path)) return add_entry(path, inner_name, nesting);
      if (is_archive(path) && nesting < max_archive_nesting) {
        return add_archive(path, inner_name, member.lexically_relative(inside), nesting + 1);
      }
    }
    throw UsageError(fmt::format("{} has no {}", name, member.string()));
  }

  void add_archive_member(const fs::path& path, const std::string& name) {
    for (fs::path archive = name; archive.has_relative_path(); archive = archive.parent_path()) {
      if (is_archive(archive))
        return add_archive(archive, archive, fs::path(name).lexically_relative(archive), 1, true);
    }
    throw UsageError(path.string() + " does not exist");
  }

  void add_program(const ProgramPath& program, const std::string& name) {
    if (problem_.task.is_output_only()) {
      return ignore(name,
                    fmt::format("this problem takes a folder or a zip of outputs, such as {}.out",
                                fs::path(problem_.data.tests.back().name).filename().native()));
    }
    const std::optional<std::string> language = language_of(program, languages_);
    const auto is_source = [&](const fs::path& file) {
      return language_of({file}, languages_).has_value();
    };
    if (!language && is_header(program.path) && !fs::is_directory(program.path)) {
      headers_[name] = fs::canonical(program.path);
      return ignore(name, "a header that no submission includes");
    }
    if (!language && (!fs::is_directory(program.path) ||
                      std::ranges::none_of(list_files_below(program.path), is_source)))
      return ignore(name, "not in a known language");
    if (!names_.insert(name).second) return ignore(name, "named again, and scored only once");
    add(read_strangers_program(program, name, problem_, languages_));
  }

  void add(Submission submission) {
    for (const auto& [name, text] : submission.source.files) {
      budget_.count_source(text.size());
      if (is_header(name)) included_.insert(submission.source.folder / name);
    }
    found_.submissions.push_back(std::move(submission));
  }

  void add_our_failure(const std::string& name, const std::string& cause) {
    found_.submissions.push_back({{name, ""}, cause, Verdict::judge_error});
  }

  void ignore(const std::string& name, const std::string& reason) {
    found_.ignored.push_back({name, reason});
  }

  std::string known_extensions() const {
    std::set<std::string> extensions;
    for (const Language& language : languages_)
      extensions.insert(language.extensions.begin(), language.extensions.end());
    return join({extensions.begin(), extensions.end()}, " ");
  }

  const std::vector<fs::path>& named_;
  const Problem& problem_;
  const Languages& languages_;
  bool whole_folders_;
  const OutputNames outputs_{problem_};
  FoundSubmissions found_;
  std::set<std::string> names_;
  std::map<std::string, fs::path> headers_;  // Those that were met, by their shown names,
  std::set<fs::path> included_;              // and those that a submission has.
  IntakeBudget budget_;
};

}  // namespace

FoundSubmissions find_submissions(const std::vector<fs::path>& paths, const Problem& problem,
                                  const Languages& languages, bool whole_folders) {
  SubmissionFinder finder(paths, problem, languages, whole_folders);
  for (const fs::path& path : paths) finder.add_named(path);
  FoundSubmissions found = std::move(finder).found();
  if (!found.submissions.empty()) return found;

  std::vector<std::string> lines{"found no submission in " +
                                 join({paths.begin(), paths.end()}, ", ")};
  for (const IgnoredFile& file : found.ignored)
    lines.push_back(fmt::format("  {}: {}", file.path, file.reason));
  throw UsageError(head_of(join(lines, "\n"), 10, 2000));
}

Submission read_strangers_program(const ProgramPath& program, const std::string& name,
                                  const Problem& problem, const Languages& languages) {
  Submission submission = read_submission(program, name, languages, [&] {
    return load_strangers_source(program, problem.source_rules(), languages);
  });
  const std::optional<std::string> language = language_of(program, languages);
  const std::vector<std::string>& allowed = problem.hand_in.allowed_languages;
  if (!language) {
    submission.refusal = "its files are in several languages; keep to one";
  } else if (!allowed.empty() && std::ranges::count(allowed, *language) == 0) {
    submission.refusal =
        fmt::format("this problem takes {}, not {}", join(allowed, ", "), *language);
  }
  return submission;
}

Submission read_outputs(const fs::path& folder, const std::string& name, const OutputNames& outputs,
                        std::vector<fs::path>& unused, bool at_any_depth) {
  Submission submission = read_submission(
      {folder}, name, {}, [&] { return outputs.read(folder, unused, at_any_depth); });
  submission.source.language = outputs_language;
  return submission;
}

Submission submission_of(const ProgramPath& solution, const Problem& problem,
                         const Languages& languages) {
  const std::string name = solution.path.lexically_relative(problem.origin.root);
  return read_submission(solution, name, languages, [&] {
    const OutputNames outputs(problem);
    std::vector<fs::path> unused;
    return outputs.holds_outputs(solution.path)
               ? outputs.read(solution.path, unused)
               : load_solution(solution, problem.source_rules(), languages);
  });
}

}  // namespace judge
