#pragma once

#include "judge/formats/writing/target.h"
#include "judge/problem/testdata/prepare.h"

// `import` and `export`: a problem of any format is written in another, and proves to score alike.
namespace judge {

struct Conversion {
  const Target& target;
  fs::path folder;  // An empty one.
  std::string id;
  bool runs_solutions = true;
  std::optional<Ranking> ranking{};  // Of the contest that it is written for.
};

// Returns what the user should know about the result. What the target cannot hold, or would score
// in another way, is a UsageError.
std::vector<std::string> convert(const Problem& problem, const Prepared& prepared,
                                 const Conversion& conversion, Engine& engine);

}  // namespace judge
