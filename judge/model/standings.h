#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "judge/model/contest.h"
#include "judge/model/suite.h"

namespace judge {

// What ranking needs of a Result. It is small, since a server holds one for each submission.
struct ContestMark {
  Verdict verdict = Verdict::judge_error;
  std::optional<double> score{};
  double max_score = 0;
  bool lower_is_better = false;
  bool is_solved = false;
  // The parts whose sum is the score. Empty where the score is no such sum.
  std::vector<double> subtasks{};

  bool operator==(const ContestMark&) const = default;
};

// `scoring` is the problem's.
ContestMark contest_mark_of(const Result& result, const Group& scoring);

struct Try {
  std::size_t person = 0;
  std::size_t problem = 0;
  std::int64_t minute = 0;            // Whole minutes since the start.
  const ContestMark* mark = nullptr;  // None while it is not judged, or is kept back.
  std::string_view version{};         // Of the problem. Subtasks of different ones are not joined.
};

struct ContestStanding {
  struct Cell {
    std::optional<double> score{};  // None without a try that has one.
    std::size_t tries = 0;          // Those that count: under ICPC's rule, up to the solving one.
    std::size_t pending = 0;        // Those without a mark or with a judge error, which are free.
    std::optional<std::int64_t> solved_minute{};
    bool is_full = false;

    bool operator==(const Cell&) const = default;
  };

  std::size_t person = 0;
  std::size_t rank = 0;  // From 1. People who tie share it.
  double total = 0;      // Points, or under ICPC's rule solved problems.
  std::int64_t penalty = 0;
  std::vector<Cell> cells{};  // One for each of the contest's problems.
};

// A UsageError if the contest's rule gives no meaningful total of these, its problems.
void check_rankable(const Contest& contest, const std::vector<const Suite*>& suites);

// A row for each person, best first, and in their own order where they tie. Each one's tries are
// in the order of their arrival. Under ICPC's rule a compile error is no try, and of two with the
// same penalty the one whose last solve came earlier is ahead. Where the least score is the best,
// those who have none come last.
std::vector<ContestStanding> standings(const Contest& contest, std::size_t people,
                                       const std::vector<Try>& tries);

}  // namespace judge
