#include "judge/report/gradebook/remarks.h"

#include <fmt/format.h>

#include <cmath>
#include <functional>

#include "judge/base/text.h"
#include "judge/base/times.h"
#include "judge/report/wording.h"

namespace judge {

std::string mark_text(double mark) { return format_score(hundredths_in(mark) / 100); }

std::string cell_text(const GradebookCell& cell) {
  if (!cell.score) return "?";
  return cell.result != nullptr ? mark_text(*cell.score) : "-";
}

std::string total_text(const GradebookRow& row) {
  return (row.total ? mark_text(*row.total) : "") + (row.is_final() ? "" : "?");
}

std::string late_text(const GradebookRow& row) {
  if (!row.is_late) return "";
  const bool is_known =
      row.lateness.least > 0 && row.lateness.most - row.lateness.least < minutes_per_hour;
  return is_known ? duration_text(row.lateness.least) : "late";
}

std::vector<std::string> changes_to_mark(const GradebookRow& row) {
  std::vector<std::string> changes;
  if (!row.student->extension.empty()) changes.push_back(row.student->extension);
  if (row.late_penalty > 0 && !row.is_set_by_hand) {
    const std::string time = late_text(row);
    changes.push_back(fmt::format("{}{} taken off for handing in {}late",
                                  row.is_penalty_unsure ? "at least " : "",
                                  mark_text(row.late_penalty), time == "late" ? "" : time + " "));
  }
  for (const Adjustment& adjustment : row.student->adjustments) {
    const std::string points = mark_text(std::abs(adjustment.points));
    changes.push_back(adjustment.is_total
                          ? fmt::format("the total is set to {}: {}", points, adjustment.reason)
                          : fmt::format("{} {}: {}", points,
                                        adjustment.points < 0 ? "taken off" : "added",
                                        adjustment.reason));
  }
  return changes;
}

std::vector<std::string> reasons_not_final(const Gradebook& book, const GradebookRow& row) {
  std::vector<std::string> reasons;
  if (book.is_subset) reasons.emplace_back("only some of the tests were run");
  if (row.is_final()) return reasons;
  if (row.is_penalty_unsure)
    reasons.emplace_back("your teacher has to check when it was handed in");
  for (std::size_t i = 0; i < row.cells.size(); ++i) {
    const GradebookCell& cell = row.cells[i];
    const std::string& problem = book.course.problems[i].id;
    if (cell.is_ambiguous) {
      reasons.push_back(fmt::format("several files may be the solution to {}", problem));
    } else if (!cell.score) {
      reasons.push_back(fmt::format("the grader failed on {}, through no fault of yours", problem));
    } else if (row.student->work[i].has_rival && has_lost_points(cell)) {
      reasons.push_back(
          row.student->unmatched.empty()
              ? fmt::format("your teacher has to check which files belong to {}", problem)
              : fmt::format("a file that was not scored may be meant for {}", problem));
    }
    if (cell.has_suspect_test)
      reasons.push_back(
          fmt::format("your teacher has to check the tests of {}, which may be at fault", problem));
  }
  if (row.student->may_have_other_work && std::ranges::any_of(row.cells, has_lost_points))
    reasons.emplace_back(
        "another hand-in has a name like yours, and your teacher has to check whose it is");
  if (reasons.empty())
    reasons.emplace_back("your teacher has to check that the right files were scored");
  return reasons;
}

std::vector<std::string> check_advice(const Gradebook& book) {
  std::vector<std::string> advice;
  const auto add = [&](const auto& has_cause, const char* text) {
    if (std::ranges::any_of(book.rows, [&](const GradebookRow& row) {
          return !row.is_final() && std::invoke(has_cause, row);
        }))
      advice.emplace_back(text);
  };
  add([](const GradebookRow& row) { return !row.total; },
      "A judge error is not the student's fault: mend what it names, and grade again.");
  add(&GradebookRow::has_suspect_test,
      "Mend the tests to check, or install what they need, and grade again. If they are right, "
      "grade a solution that passes them with the class, or give the totals in --adjustments.");
  add(&GradebookRow::needs_check,
      "To settle a doubt about files, mend them or the roster, or see --match and --adjustments.");
  add(&GradebookRow::is_penalty_unsure,
      "To settle a late penalty, give the times that are missing, or the total in --adjustments.");
  return advice;
}

std::string student_text(const Student& student) {
  return student.id.empty() || student.id == student.name
             ? student.name
             : fmt::format("{} ({})", student.name, student.id);
}

std::vector<std::string> unused_files_of(const Student& student) {
  std::vector<std::string> lines;
  for (const auto* files : {&student.unmatched, &student.replaced}) {
    for (const UnusedFile& unused : *files) lines.push_back(unused.file.own + ": " + unused.reason);
  }
  return lines;
}

std::vector<std::string> remarks_on(const GradebookRow& row) {
  const Student& student = *row.student;
  std::vector<std::string> remarks = student.notes;
  const auto has_result = [](const GradebookCell& cell) { return cell.result != nullptr; };
  if (remarks.empty() && student.unmatched.empty() && std::ranges::none_of(row.cells, has_result))
    remarks.emplace_back("handed in nothing");
  if (row.is_penalty_unsure && !row.is_set_by_hand)
    remarks.push_back("the late penalty is not certain: " + student.doubt_about_time);
  std::ranges::move(changes_to_mark(row), std::back_inserter(remarks));
  if (!student.team.empty()) remarks.push_back("has the mark of the team " + student.team);
  for (const GradebookCell& cell : row.cells) {
    if (cell.result != nullptr && !cell.score)
      remarks.push_back(fmt::format("{}: judge error: {}", cell.result->problem,
                                    head_of(join(words_of(cell.result->message), " "), 1, 200)));
    if (cell.has_suspect_test && !row.is_set_by_hand)
      remarks.push_back(fmt::format("{}: lost points by tests that nobody passes; see \"{}\"",
                                    cell.result->problem, suspects_title));
  }
  for (std::size_t i = 0; i < row.cells.size(); ++i) {
    const GradebookCell& cell = row.cells[i];
    const std::size_t count = student.work[i].attempts.size();
    if (cell.joins_subtasks) {
      remarks.push_back(fmt::format("{}: each subtask counts with the best of {} programs",
                                    cell.result->problem, count));
    } else if (count > 1) {
      remarks.push_back(fmt::format("{}: counts as the best of {}", cell.attempt->file.own, count));
    }
  }
  std::ranges::move(unused_files_of(student), std::back_inserter(remarks));
  return remarks;
}

std::vector<RankColumn> rank_columns(const Gradebook& book) {
  const CourseRanking& ranking = book.course.ranking;
  if (!ranking.is_wanted) return {};
  std::vector<RankColumn> columns;
  if (ranking.rule == Ranking::icpc)
    columns.push_back(
        {"solved", "Solved", [](const GradebookRow& row) { return std::int64_t(row.solved); }});
  if (ranking.rule == Ranking::icpc && ranking.has_times)
    columns.push_back(
        {"penalty", "Penalty", [](const GradebookRow& row) { return row.penalty_minutes; }});
  columns.push_back(
      {"rank", "Rank", [](const GradebookRow& row) { return std::int64_t(row.rank.value_or(0)); }});
  return columns;
}

std::vector<const GradebookRow*> rows_by_rank(const Gradebook& book) {
  std::vector<const GradebookRow*> rows;
  rows.reserve(book.rows.size());
  for (const GradebookRow& row : book.rows) rows.push_back(&row);
  std::ranges::stable_sort(rows, {},
                           [](const GradebookRow* row) { return row->rank.value_or(SIZE_MAX); });
  return rows;
}

std::string class_summary(const Gradebook& book) {
  std::string summary = count_of(book.rows.size(), "student");
  const auto add = [&](std::string_view words, const auto& test) {
    if (const auto count = std::ranges::count_if(book.rows, test))
      summary += fmt::format(", {} {}", count, words);
  };
  add("late", &GradebookRow::is_late);
  add("without a hand-in",
      [](const GradebookRow& row) { return row.student->handed_in_as.empty(); });
  add("to check", [](const GradebookRow& row) { return !row.is_final(); });
  return summary;
}

}  // namespace judge
