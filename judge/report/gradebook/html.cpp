#include <fmt/format.h>

#include "judge/base/text.h"
#include "judge/report/gradebook/copies_page.h"
#include "judge/report/gradebook/html_passes.h"
#include "judge/report/gradebook/markup.h"
#include "judge/report/gradebook/remarks.h"
#include "judge/report/gradebook/views.h"
#include "judge/report/style.h"

namespace judge {
namespace {

PageData sort_key(std::optional<double> number) {
  return number ? PageData(*number) : PageData("");
}

PageData cell_data(const GradebookCell& cell, bool has_work) {
  const Result* const result = cell.result;
  const bool has_failed = result != nullptr && is_failure(result->verdict);
  const bool is_short = result != nullptr && !has_full_marks(*result);
  return {{"text", cell_text(cell)},
          {"key", sort_key(result != nullptr ? cell.score : std::nullopt)},
          {"tint", has_failed ? code_of(result->verdict)
                   : is_short ? "partial"
                              : ""},
          {"fault", has_failed ? badge_data(result->verdict) : PageData(false)},
          {"has_link", has_work && result != nullptr}};
}

// As the page's summary words them, for the filter.
std::string kinds_of(const GradebookRow& row) {
  std::vector<std::string> kinds;
  if (row.is_late) kinds.emplace_back("late");
  if (row.student->handed_in_as.empty()) kinds.emplace_back("without a hand-in");
  if (!row.is_final()) kinds.emplace_back("to check,not final");
  return join(kinds, ",");
}

std::vector<std::string> notes_on(const Gradebook& book, const GradebookRow& row) {
  const std::vector<std::string> remarks = remarks_on(row);
  return remarks.empty() && !row.is_final() ? reasons_not_final(book, row) : remarks;
}

// Whether the problems' names, side by side, would be too wide for A4.
bool has_long_headings(const Course& course) {
  constexpr std::size_t width_of_score = 5;
  constexpr std::size_t room = 64;
  std::size_t width = 0;
  std::size_t longest = 0;
  for (const CourseProblem& problem : course.problems) {
    width += std::max(width_of_score, display_width(printable(problem.id)));
    longest = std::max(longest, display_width(printable(problem.id)));
  }
  return width > room && longest > width_of_score;
}

PageData student_data(const Gradebook& book, std::size_t number, bool has_work) {
  const GradebookRow& row = book.rows[number];
  const std::vector<std::string> notes = notes_on(book, row);
  const std::string more = notes.size() > 1 ? fmt::format(", and {} more", notes.size() - 1) : "";
  PageData student{{"row", number},
                   {"name", student_text(*row.student)},
                   {"kinds", kinds_of(row)},
                   {"total", total_text(row)},
                   {"key", sort_key(row.total)},
                   {"doubts", row.is_final() ? "" : join(reasons_not_final(book, row), "; ")},
                   {"late", late_text(row)},
                   {"late_key", row.is_late ? PageData(row.lateness.least) : PageData("")},
                   {"notes", notes},
                   {"note", notes.empty() ? "" : notes.front() + more},
                   {"all_notes", join(notes, "\n")}};
  for (std::size_t i = 0; i < row.cells.size(); ++i) {
    PageData cell = cell_data(row.cells[i], has_work);
    cell["column"] = i;
    student["cells"].push_back(std::move(cell));
  }
  for (const RankColumn& column : rank_columns(book))
    student["places"].push_back({{"text", column.text(row)}});
  return student;
}

void write_students_work(std::ostream& out, const Gradebook& book) {
  for (std::size_t row = 0; row < book.rows.size(); ++row) {
    PageData student = student_data(book, row, true);
    student["most"] = mark_text(book.max_total);
    for (std::size_t i = 0; i < book.course.problems.size(); ++i)
      student["cells"][i]["work"] = work_data(book.course.problems[i], book.rows[row].cells[i]);
    out << filled_template("student_work.html", student);
  }
}

}  // namespace

void write_gradebook_html(std::ostream& out, const Gradebook& book, bool shows_code) {
  std::vector<std::string> ignored;
  ignored.reserve(book.course.ignored.size());
  for (const IgnoredFile& file : book.course.ignored)
    ignored.push_back(fmt::format("{}: {}", file.path, file.reason));
  PageData page{{"title", "Gradebook"},
                {"summary", class_summary(book)},
                {"subset", book.is_subset ? subset_notice : ""},
                {"suspects", list_data(suspects_title, describe(book.suspect_tests))},
                {"ignored", list_data("Ignored", ignored)},
                {"most", mark_text(book.max_total)},
                {"has_long_headings", has_long_headings(book.course)},
                {"has_work", shows_code}};
  for (std::size_t i = 0; i < book.course.problems.size(); ++i) {
    const CourseProblem& problem = book.course.problems[i];
    page["problems"].push_back({{"id", problem.id},
                                {"most", mark_text(problem.max_score)},
                                {"passes", passes_data(book, i, shows_code)}});
  }
  for (const RankColumn& column : rank_columns(book))
    page["place_headings"].push_back({{"text", column.title}});
  for (const GradebookRow* const row : rows_by_rank(book))
    page["students"].push_back(student_data(book, row - book.rows.data(), shows_code));
  if (!std::ranges::all_of(book.rows, &GradebookRow::is_final))
    page["check"] = {{"notice", check_notice}, {"advice", join(check_advice(book), " ")}};
  if (shows_code) page["copies"] = copies_html(book);
  write_page(out, "gradebook.html", std::move(page), PageScript::gradebook,
             [&] { write_students_work(out, book); });
}

}  // namespace judge
