#pragma once

#include <map>

#include "judge/model/problem.h"
#include "judge/model/suite.h"
#include "judge/run/engine/engine.h"

namespace judge {

// What a problem's own solutions get. They all run when the first is asked for.
class JuryResults {
 public:
  JuryResults(const Problem& problem, const Suite& suite, Engine& engine)
      : problem_(problem), suite_(suite), engine_(engine) {}

  // None if it cannot be run here.
  const Result* of(const Solution& solution);

  // The most that any of them was given by the checker.
  Credit credit();

 private:
  const Problem& problem_;
  const Suite& suite_;
  Engine& engine_;
  std::optional<std::map<const Solution*, Result>> results_;
};

}  // namespace judge
