#pragma once

#include <string>
#include <vector>

#include "judge/model/language.h"
#include "judge/model/problem.h"

// Which solution a file under solutions/ belongs to. Its path decides, and the base's problems.
namespace judge {

struct Placement {
  enum class Kind {
    solution,   // It is one, or a part of one.
    accessory,  // Such as a README or a header, which is never run on its own.
    misplaced,
  };

  Kind kind;
  std::string problem{};
  std::string name{};    // Of the solution, such as "accepted/fast.cpp".
  std::string reason{};  // Why it is misplaced.
};

// The problem is the one that the path names, or null if that is none of `problem_ids`.
Placement place(const std::string& path, const Problem* problem,
                const std::vector<std::string>& problem_ids, const Languages& languages);

// What the problem expects of a solution by this name, whether or not it has one yet.
std::vector<Expectation> expectations_for(const std::string& name, const Problem& problem);

// For a solution's folder whose name promises nothing.
std::string fault_of_folder(const std::string& folder);

// For solutions/ID/… and the like, ID; otherwise empty.
std::string problem_in_path(const std::string& path);

}  // namespace judge
