#pragma once

#include "judge/model/problem.h"
#include "judge/model/suite.h"
#include "judge/problem/statement/element.h"
#include "judge/problem/statement/faults.h"
#include "judge/problem/statement/pictures.h"
#include "judge/problem/statement/words.h"

namespace judge {

// One translation of a problem's statement, with all filled in. It needs nothing on disk.
struct Statement {
  struct Limit {
    std::string key;  // Of its label among the words.
    std::string value;
  };

  std::string language;
  StatementWords words{};
  std::string title{};
  Elements formatted_title{};
  std::vector<Limit> limits{};  // And the files to read and write, if the task names any.
  Elements blocks{};            // With the samples, and the table of subtasks.
  std::vector<Picture> pictures{};
  std::set<fs::path> files{};  // Those that it was made of, besides the translation's own.
  std::vector<std::string> warnings{};
  std::string
      pdf{};  // For a booklet: if not empty, it is this finished document, and has no blocks.
};

// Of the suite it needs the limits and the samples, and for bounds what the validator read.
// Faults such as an unknown name or a missing picture are one UsageError, with a line for each.
Statement read_statement(const Problem& problem, const Suite& suite, const Translation& translation,
                         Engine& engine);

// Of a translation that is only a PDF.
Statement finished_statement(const Problem& problem, const Translation& translation);

// All that reading it would complain of. Without pandoc, only what is wrong with its names.
StatementFaults find_faults(const Problem& problem, const Suite& suite,
                            const Translation& translation, Engine& engine);

}  // namespace judge
