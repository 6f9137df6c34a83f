#pragma once

#include "judge/model/language.h"
#include "judge/model/problem.h"

namespace judge {

class OutputNames;

struct IgnoredFile {
  std::string path;
  std::string reason;
};

struct FoundSubmissions {
  std::vector<Submission> submissions;
  std::vector<IgnoredFile> ignored;
};

// Reads the submissions at these paths: source files, folders, archives, or a path that goes on
// into an archive (subs.zip/ann/a.cpp). With `whole_folders`, each folder or archive named is one
// submission of several files. What is not used is listed as ignored. Finding no submission at all
// is a UsageError.
FoundSubmissions find_submissions(const std::vector<fs::path>& paths, const Problem& problem,
                                  const Languages& languages, bool whole_folders = false);

// Why the problem takes no submission in this language; or empty.
std::string obstacle_to(const Problem& problem, const Language& language);

// One file or folder, shown as `name`. A failure to read it is its refusal.
Submission read_strangers_program(const ProgramPath& program, const std::string& name,
                                  const Problem& problem, const Languages& languages);

// The same for a file that came as bytes, so that it meets the rules of one on disk.
Submission read_sent_program(const std::string& file_name, std::string_view content,
                             const std::string& language, const Problem& problem,
                             const Languages& languages);

// One upload that is no lone program: an archive, or a folder with its content, is one submission
// whatever it holds. `unused` gets the files that are not a part of it, each with the reason.
Submission read_upload(const fs::path& path, const std::string& name, const Problem& problem,
                       const Languages& languages, std::vector<std::string>& unused);

// A folder of outputs, as one submission. The last two parameters are those of `OutputNames::read`.
Submission read_outputs(const fs::path& folder, const std::string& name, const OutputNames& outputs,
                        std::vector<fs::path>& unused, bool at_any_depth);

// One of the problem's own solutions. A failure to read it is its refusal.
Submission submission_of(const ProgramPath& solution, const Problem& problem,
                         const Languages& languages);

}  // namespace judge
