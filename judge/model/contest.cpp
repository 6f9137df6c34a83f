#include "judge/model/contest.h"

#include <set>

#include "judge/base/text.h"
#include "judge/base/times.h"

namespace judge {

std::vector<std::string> arguments_of(const Contest& contest) {
  std::vector<std::string> arguments;
  arguments.reserve(contest.problems.size());
  for (const ContestProblem& problem : contest.problems) arguments.push_back(problem.argument);
  return arguments;
}

std::string letter_at(std::size_t index) {
  return (index < 26 ? "" : letter_at(index / 26 - 1)) + static_cast<char>('A' + index % 26);
}

void fill_in_letters(Contest& contest) {
  std::set<std::string> taken;
  for (const ContestProblem& problem : contest.problems) taken.insert(lower_case(problem.letter));
  std::size_t next = 0;
  for (ContestProblem& problem : contest.problems) {
    for (; problem.letter.empty(); ++next) {
      if (!taken.contains(lower_case(letter_at(next)))) problem.letter = letter_at(next);
    }
  }
}

std::string time_text(const Contest& contest, Contest::Time time) {
  const auto minutes = std::chrono::floor<std::chrono::minutes>(time + contest.utc_offset);
  return moment_text({minutes.time_since_epoch().count(), contest.utc_offset.count()});
}

}  // namespace judge
