#pragma once

#include <array>
#include <chrono>
#include <optional>
#include <string>
#include <vector>

namespace judge {

enum class Ranking {
  best_subtasks,    // The best score for each subtask over all submissions, as at the IOI.
  best_submission,  // The best score for each problem.
  icpc,             // The count of solved problems, and then the least penalty.
};

inline constexpr std::array ranking_names{"best_subtasks", "best_submission", "icpc"};

struct ContestProblem {
  std::string letter;
  std::string argument;  // What the catalog knows it by: an id or a path.

  bool operator==(const ContestProblem&) const = default;
};

// Problems that are set together. Any list of problems is one, with these defaults.
struct Contest {
  using Time = std::chrono::sys_seconds;

  std::string title{};
  std::string date{};  // As the booklet's cover shows it.
  std::vector<ContestProblem> problems{};
  std::optional<Time> start{};
  std::optional<Time> end{};
  std::optional<Time> freeze{};       // The scoreboard keeps back what arrives from then on.
  std::chrono::minutes utc_offset{};  // Of the clock on which its times were given.
  Ranking ranking = Ranking::best_submission;
  int penalty_minutes = 20;          // For each rejected try at a problem that is then solved.
  std::vector<std::string> rules{};  // The organiser's own, as plain paragraphs.
  bool is_described = false;         // By a file, and not just by these defaults.

  bool operator==(const Contest&) const = default;
};

std::vector<std::string> arguments_of(const Contest& contest);

// From 0: "A" to "Z", and then "AA".
std::string letter_at(std::size_t index);

// Gives each problem without a letter the first that is free.
void fill_in_letters(Contest& contest);

// On the contest's clock, such as "2026-03-04 09:00 +01:00".
std::string time_text(const Contest& contest, Contest::Time time);

}  // namespace judge
