#include "judge/scoring/submissions.h"

#include <fmt/format.h>

#include <algorithm>
#include <set>

#include "judge/base/error.h"
#include "judge/base/text.h"
#include "judge/run/task/calls.h"
#include "judge/run/toolchain/gathering.h"
#include "judge/run/toolchain/languages.h"
#include "judge/run/toolchain/rules.h"
#include "judge/run/toolchain/sources.h"
#include "judge/scoring/outputs.h"
#include "judge/scoring/walker.h"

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
      : walker_(named, languages),
        problem_(problem),
        languages_(languages),
        whole_folders_(whole_folders) {}

  void add_named(const fs::path& path) {
    FolderEntry entry = walker_.start_at(path);
    if (!entry.is_named || entry.is_folder || entry.obstacle == Obstacle::link)
      return add_entry(entry);
    if (entry.is_packed) {
      walker_.unpack(entry);
    } else if (!problem_.task.is_output_only() && !fs::is_symlink(path) && !is_header(path) &&
               !language_of({path}, languages_)) {
      throw UsageError(fmt::format("{} is in no known language; the extensions are {}", entry.shown,
                                   known_extensions()));
    }
    add_entry(entry);
    walker_.discard(entry);
  }

  FoundSubmissions found() && {
    std::erase_if(found_.ignored, [&](const IgnoredFile& file) {
      return headers_.contains(file.path) && included_.contains(headers_.at(file.path));
    });
    return std::move(found_);
  }

 private:
  bool is_problems_solution(const fs::path& link) const {
    const fs::path place = fs::canonical(fs::absolute(link).parent_path()) / link.filename();
    std::error_code loops;
    return fs::is_regular_file(link, loops) && problem_.origin.may_reach(fs::canonical(link)) &&
           std::ranges::any_of(problem_.jury.solutions, [&](const Solution& solution) {
             return solution.program.path == place;
           });
  }

  void add_entry(const FolderEntry& entry) {
    switch (entry.obstacle) {
      case Obstacle::none:
        if (entry.is_packed) return add_archive(entry);
        return entry.is_folder ? add_folder(entry) : add_program({entry.path}, entry.shown);
      case Obstacle::unreadable:
        if (!entry.is_folder && !entry.is_packed) return add_program({entry.path}, entry.shown);
        return add_our_failure(entry.shown, entry.shown + " cannot be read");
      case Obstacle::link:
        if (is_problems_solution(entry.path)) return add_program({entry.path}, entry.shown);
        return ignore(entry.shown, entry.fault);
      case Obstacle::hidden:
        return ignore(entry.shown, entry.fault + "; name it to have it scored");
      default:
        return ignore(entry.shown, entry.fault);
    }
  }

  void add_archive(FolderEntry archive) {
    try {
      walker_.try_to_unpack(archive);
    } catch (const ToolError& error) {
      return add_our_failure(archive.shown, error.what());
    }
    add_entry(archive);
    walker_.discard(archive);
  }

  void add_folder(const FolderEntry& folder) {
    if (outputs_.holds_outputs(folder.path) || (whole_folders_ && problem_.task.is_output_only()))
      return add_outputs(folder.path, folder.shown);
    if (whole_folders_ || has_own_makefile(folder.path)) return add_whole({folder.path}, folder);
    // The problem knows which of its own folders are one solution in several files.
    const fs::path real = fs::canonical(folder.path);
    for (const Solution& solution : problem_.jury.solutions) {
      if (solution.program.path == real) return add_whole(solution.program, folder);
    }
    const std::vector<FolderEntry> entries = walker_.list(folder);
    if (entries.empty()) ignore(folder.shown, "empty");
    for (const FolderEntry& entry : entries) add_entry(entry);
  }

  bool has_own_makefile(const fs::path& folder) const {
    return !problem_.hand_in.build.made_program.empty() &&
           std::ranges::any_of(list_folder(folder), is_makefile);
  }

  // A header with a source beside it is a part of that.
  bool is_tested_alone(const fs::path& header) const {
    const auto is_source = [&](const fs::path& file) {
      return !fs::is_directory(file) && language_of({file}, languages_) &&
             !problem_.hand_in.included_files.at("default").contains(file.filename());
    };
    return problem_.hand_in.build.framework == Framework::googletest &&
           problem_.hand_in.tested_stems.contains(header.stem()) &&
           std::ranges::none_of(list_folder(fs::absolute(header).parent_path()), is_source);
  }

  void add_outputs(const fs::path& folder, const std::string& name) {
    std::vector<fs::path> unused;
    Submission submission = read_outputs(folder, name, outputs_, unused, whole_folders_);
    for (const fs::path& file : unused)
      ignore(name / file.lexically_relative(folder),
             fs::is_symlink(file) ? "a link" : "not named as the output for any test");
    add(std::move(submission));
  }

  void add_whole(const ProgramPath& program, const FolderEntry& folder) {
    add_program(program, folder.shown);
    list_unused_parts(folder);
  }

  void list_unused_parts(const FolderEntry& folder) {
    for (const FolderEntry& entry : walker_.list(folder)) {
      if (entry.name.starts_with('.')) {
        ignore(entry.shown, "hidden");
      } else if (entry.obstacle == Obstacle::link) {
        ignore(entry.shown, entry.fault);
      } else if (entry.is_packed) {
        ignore(entry.shown, "an archive inside a submission is not unpacked");
      } else if (entry.is_folder && entry.obstacle != Obstacle::unreadable) {
        list_unused_parts(entry);
      }
    }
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
    const bool is_folder = fs::is_directory(program.path);
    const std::vector files =
        is_folder && !language ? list_files_below(program.path) : std::vector{program.path};
    if (!language && std::ranges::none_of(files, [&](const fs::path& file) {
          return is_source(file) || (is_header(file) && is_tested_alone(file));
        })) {
      if (is_folder || !is_header(program.path)) return ignore(name, "not in a known language");
      headers_[name] = fs::canonical(program.path);
      return ignore(name, "a header that no submission includes");
    }
    if (problem_.task.unit_tests() != nullptr &&
        problem_.hand_in.included_files.at("default").contains(program.path.filename()))
      return ignore(name, "the problem supplies its own");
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

  Walker walker_;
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

std::string obstacle_to(const Problem& problem, const Language& language) {
  const std::vector<std::string>& allowed = problem.hand_in.allowed_languages;
  if (!allowed.empty() && std::ranges::count(allowed, language.id) == 0)
    return fmt::format("this problem takes {}, not {}", join(allowed, ", "), language.id);
  const std::string obstacle = obstacle_to(problem.hand_in, language);
  return obstacle.empty() && problem.task.call() != nullptr ? obstacle_to_calls(language)
                                                            : obstacle;
}

Submission read_strangers_program(const ProgramPath& program, const std::string& name,
                                  const Problem& problem, const Languages& languages) {
  Submission submission = read_submission(program, name, languages, [&] {
    return load_strangers_source(program, problem.source_rules(), languages);
  });
  const std::optional<std::string> language =
      submission.refusal.empty() ? submission.source.language : language_of(program, languages);
  if (!language) {
    submission.refusal = "its files are in several languages; keep to one";
  } else if (std::string obstacle = obstacle_to(problem, language_named(*language, languages));
             !obstacle.empty()) {
    submission.refusal = std::move(obstacle);
  }
  return submission;
}

Submission read_sent_program(const std::string& file_name, std::string_view content,
                             const std::string& language, const Problem& problem,
                             const Languages& languages) {
  const TempDir folder;
  write_file(folder.path() / file_name, content);
  return read_strangers_program({folder.path() / file_name, language}, file_name, problem,
                                languages);
}

Submission read_upload(const fs::path& path, const std::string& name, const Problem& problem,
                       const Languages& languages, std::vector<std::string>& unused) {
  const auto as_its_author_knows = [&](const std::string& text) {
    return replace_all(text, path.native(), name);
  };
  Submission submission;
  try {
    FoundSubmissions found = find_submissions({path}, problem, languages, true);
    submission = std::move(found.submissions.front());
    for (const IgnoredFile& ignored : found.ignored)
      unused.push_back(as_its_author_knows(ignored.path + ": " + ignored.reason));
  } catch (const UnreadableFileError&) {
    throw;
  } catch (const UsageError& error) {
    submission.refusal = error.what();
  }
  submission.refusal = as_its_author_knows(submission.refusal);
  submission.source.name = name;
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
