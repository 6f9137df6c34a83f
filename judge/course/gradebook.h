#pragma once

#include <algorithm>
#include <optional>

#include "judge/course/copies.h"
#include "judge/course/course.h"
#include "judge/model/result.h"
#include "judge/model/suspect_tests.h"

namespace judge {

// What one student got for one problem.
struct GradebookCell {
  const Attempt* attempt = nullptr;  // The one that counts, if there is any.
  const Result* result = nullptr;
  const Source* source = nullptr;
  std::optional<double> score = 0;  // None after a judge error, or if the files are ambiguous.
  bool is_ambiguous = false;
  double late_penalty = 0;        // It is taken from the total, and not from `score`.
  bool has_suspect_test = false;  // The points that it lost may be a unit test's fault.
  bool joins_subtasks = false;    // The score is more than `result`'s, thanks to other attempts.
};

bool has_lost_points(const GradebookCell& cell);

struct GradebookRow {
  const Student* student = nullptr;
  std::vector<GradebookCell> cells{};
  bool is_late = false;
  std::optional<double> total = 0;  // None after a judge error, which must never read as a zero.
  bool needs_check = false;
  Lateness lateness{};                // Of the latest attempt that counts.
  double late_penalty = 0;            // The least that it may be,
  bool is_penalty_unsure = false;     // where a time is not known.
  double adjustment = 0;              // By how much the teacher's adjustments change the total.
  bool is_set_by_hand = false;        // The teacher gave the total, which settles every doubt.
  std::optional<std::size_t> rank{};  // In a ranked course, if there is a total.
  std::size_t solved = 0;             // Under ICPC's rule,
  std::int64_t penalty_minutes = 0;   // as is this.

  bool has_suspect_test() const {
    return std::ranges::any_of(cells, &GradebookCell::has_suspect_test);
  }

  bool is_final() const {
    return total && (is_set_by_hand || !(needs_check || is_penalty_unsure || has_suspect_test()));
  }
};

// It points into the course and the results that it was made from.
struct Gradebook {
  const Course& course;
  std::vector<GradebookRow> rows{};
  double max_total = 0;
  bool is_subset = false;
  std::vector<LikelyCopy> copies{};  // The closest first.
  std::vector<SuspectTest> suspect_tests{};
};

// `results` has one for each submission of the first problem, then of the second, and so on. Each
// gets its attempt's path and command.
Gradebook make_gradebook(const Course& course, std::vector<Result>& results);

// Nobody's files, and then each student's that do not count.
std::vector<IgnoredFile> all_ignored_files(const Course& course);

// Problem by problem, those that give a mark.
std::vector<Result> counted_results(const Gradebook& book);

}  // namespace judge
