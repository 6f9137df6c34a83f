#pragma once

#include <set>

#include "judge/base/times.h"
#include "judge/course/download.h"
#include "judge/course/problem_names.h"
#include "judge/scoring/submissions.h"

// Whose each file of a download is.
namespace judge {

enum class Platform { none, moodle, canvas, gradescope, classroom50 };

// When a platform's list says that the work came.
struct UploadTime {
  std::optional<Moment> moment{};
  std::string doubt{};  // If not empty, why it may have been later.
};

// Where a file came from.
struct Delivery {
  std::size_t download = 0;  // A later one replaces an earlier one,
  int version = 0;           // and "ann (1).zip" replaces "ann.zip".
  std::int64_t upload = 0;   // As in PlatformName.
  bool is_late = false;

  std::pair<std::size_t, int> order() const { return {download, version}; }
};

struct HandInFile {
  const FolderEntry* entry = nullptr;
  fs::path relative;  // As the student named it. An archive is a folder without its extension.
  Delivery delivery;
  std::string problem{};  // Set if the file is named after its author, as "sum/ann.c" is.
};

// One submission to `judge serve`. Nothing about it is left to be told from names.
struct SentWork {
  const FolderEntry* entry = nullptr;  // A lone program, or else an archive or a folder.
  fs::path relative;
  std::string problem;
  std::string language;  // Of a lone program.
  std::int64_t minute = 0;
};

// All that one student handed in.
struct HandIn {
  std::string name;
  std::string id{};
  std::string full_name{};  // With the part that all the students' folders share.
  std::vector<HandInFile> files{};
  bool may_be_several = false;  // Its parts share only a name, which might be namesakes'.
  Platform platform = Platform::none;
  std::set<std::pair<std::string, std::string>> doubts{};  // A problem, and as in Helpers.
  std::set<std::string> open_questions{};
  UploadTime time{};
  std::string team{};            // If the platform says that others have the same files.
  std::vector<SentWork> sent{};  // Oldest first. They are not among the `files`.
};

struct HandIns {
  std::vector<HandIn> students;
  std::vector<IgnoredFile> ignored;
  std::set<std::string> unowned_work;  // Those of the ignored that may be someone's solution.
  std::set<std::string> helpers;       // Loose files that are parts of a student's program.
};

// The result points into the entries.
HandIns find_hand_ins(const std::vector<FolderEntry>& named, const ProblemNames& problems,
                      const Languages& languages);

HandIns one_students_hand_in(const std::vector<FolderEntry>& named);

}  // namespace judge
