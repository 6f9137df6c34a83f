#pragma once

#include "judge/course/gradebook.h"

// What all forms of the gradebook say alike. The texts are raw.
namespace judge {

inline constexpr std::string_view suspects_title = "Tests to check";
inline constexpr std::string_view check_notice = "these totals are not final";

// With at most two decimals.
std::string mark_text(double mark);

// "70", "-" if nothing was handed in, or "?" if there is no score.
std::string cell_text(const GradebookCell& cell);

// "170", "170?" if it is not final, or "?" if there is none.
std::string total_text(const GradebookRow& row);

// For the column "Late". Empty if the work was on time.
std::string late_text(const GradebookRow& row);

// Why the total is not the sum of the scores: penalties and adjustments. The student may read it.
std::vector<std::string> changes_to_mark(const GradebookRow& row);

// Empty if the total is final. The student may read it, so it names no classmate and no path.
std::vector<std::string> reasons_not_final(const Gradebook& book, const GradebookRow& row);

// For the teacher: a sentence for each kind of doubt that there is, on how to settle it.
std::vector<std::string> check_advice(const Gradebook& book);

// With the id, where there is one.
std::string student_text(const Student& student);

// Each with its reason, in words that the student may read too.
std::vector<std::string> unused_files_of(const Student& student);

// For the teacher: the student's notes, the changes to the mark, judge errors, and each file that
// was not scored.
std::vector<std::string> remarks_on(const GradebookRow& row);

// Such as "24 students, 3 late, 2 to check".
// What a ranked gradebook shows beside the total. A row without a rank has none of them.
struct RankColumn {
  std::string heading;
  std::string title;  // The same on a page.
  std::int64_t (*value)(const GradebookRow&);

  std::string text(const GradebookRow& row) const {
    return row.rank ? std::to_string(value(row)) : "";
  }
};
std::vector<RankColumn> rank_columns(const Gradebook& book);

// Best first, if it is ranked.
std::vector<const GradebookRow*> rows_by_rank(const Gradebook& book);

std::string class_summary(const Gradebook& book);

}  // namespace judge
