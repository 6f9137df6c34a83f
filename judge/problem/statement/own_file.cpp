#include "judge/problem/statement/own_file.h"

#include "judge/base/error.h"

namespace judge {

bool is_own_file(const Problem& problem, const fs::path& file) {
  std::error_code failure;
  const fs::path real = fs::weakly_canonical(file, failure);
  if (failure) return false;
  return problem.origin.workspace
             ? is_within(real, fs::weakly_canonical(problem.origin.workspace->folder))
             : problem.origin.may_reach(real);
}

fs::path own_file(const Problem& problem, const fs::path& file) {
  if (!is_own_file(problem, file))
    throw UsageError(shown(file) +
                     " is outside the problem's folder; put a copy beside the statement");
  return file;
}

}  // namespace judge
