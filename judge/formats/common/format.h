#pragma once

#include <string>
#include <vector>

#include "judge/formats/common/contest_keys.h"
#include "judge/formats/common/translations.h"
#include "judge/model/problem.h"

namespace judge {

// Paths that all must be in a folder, with spaces between them.
using Sign = std::string;

// What the catalog knows of a format. Each format's folder gives its own, in its format.h.
struct Format {
  std::string name;
  // Any one marks a package. Where several formats' signs fit, that with the most paths decides.
  std::vector<Sign> signs{};
  // These have names too common for that, so they mark only a folder that also holds tests.
  std::vector<Sign> signs_among_tests{};
  std::vector<Sign> contest_signs{};
  // Relative to the root, and the main one first. Those that exist go into the problem's remarks.
  std::vector<std::string> settings_files{};
  std::vector<std::string> tool_folders{};  // These mean nothing without the main settings file.
  StatementStems statement_stems{};         // Besides the usual ones.

  // Fills in a problem whose root, boundary, id and policy are set, and reads no test's content.
  // A package that is malformed, or needs what judge lacks, is a UsageError. None for a format
  // that we only recognise.
  void (*read)(Problem&) = nullptr;

  // For a folder with one of its `contest_signs`. None if that file is another format's.
  std::optional<DescribedContest> (*read_contest)(const fs::path& folder) = nullptr;
};

}  // namespace judge
