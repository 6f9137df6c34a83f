#pragma once

#include <string>
#include <vector>

#include "judge/formats/common/constants.h"
#include "judge/formats/kattis/format.h"
#include "judge/model/problem.h"

namespace judge {

enum class FormatVersion { legacy, draft_2023_07, v2025_09 };

// What problem.yaml says about how to read the rest of a package.
struct Metadata {
  FormatVersion version = FormatVersion::legacy;
  bool is_scoring = false;
  bool is_interactive = false;
  bool is_multi_pass = false;
  bool is_output_only = false;
  bool lower_is_better = false;
  bool wants_custom_checker = false;
  bool checker_may_score = false;
  bool ignores_scores = false;   // That it gives all the same.
  bool answer_is_output = true;  // BAPCtools' key. If not, no solution makes the answers.
  Constants constants{};
  std::map<std::string, std::string> titles{};  // By language.
};

// Reads problem.yaml and .timelimit below `problem.origin.root`. Fills in the
// title, limits, margins, languages and checker arguments.
Metadata read_metadata(Problem& problem, const Dialect& dialect);

// A time limit in seconds, which is written in that file.
double seconds_from(std::string_view text, const fs::path& file);

// Our ids for one of the format's language codes, the usual one first.
std::vector<std::string> language_ids(const std::string& code);

}  // namespace judge
