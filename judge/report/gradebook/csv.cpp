#include "judge/report/csv.h"

#include <fmt/format.h>

#include <cmath>
#include <functional>

#include "judge/base/text.h"
#include "judge/course/names.h"
#include "judge/report/gradebook/marking_scale.h"
#include "judge/report/gradebook/moodle.h"
#include "judge/report/gradebook/remarks.h"
#include "judge/report/gradebook/views.h"

namespace judge {
namespace {

struct CsvColumn {
  std::string heading;
  std::function<std::string(const GradebookRow&)> cell;  // Ready to be written.
  std::string points{};                                  // For Canvas's second row.
};

using CsvColumns = std::vector<CsvColumn>;

// Moodle writes "-" for no date, which is no formula.
std::string roster_cell(const GradebookRow& row, std::size_t column) {
  const std::vector<std::string>& cells = row.student->roster_row;
  return cells.empty() ? "" : cells[column] == "-" ? "-" : csv_text(cells[column]);
}

CsvColumn roster_column(const RosterLayout& roster, std::size_t column) {
  return {roster.headings[column],
          [column](const GradebookRow& row) { return roster_cell(row, column); }};
}

// The same, with something for a student who is not in the roster.
CsvColumn roster_column(const RosterLayout& roster, std::size_t column,
                        std::string (*otherwise)(const Student&)) {
  return {roster.headings[column], [=](const GradebookRow& row) {
            return row.student->roster_row.empty() ? csv_text(otherwise(*row.student))
                                                   : roster_cell(row, column);
          }};
}

std::string name_of_student(const Student& student) { return student.name; }

std::string present_mark(const Gradebook& book, const GradebookRow& row) {
  const std::optional<std::size_t> column = marks_column(book.course.roster);
  return column ? roster_cell(row, *column) : "";
}

// None leaves the platform's mark as it is: where we are not sure of ours, where the student is
// excused, and where the teacher has given a mark without a hand-in.
std::optional<double> mark_to_import(const Gradebook& book, const MarkingScale& scale,
                                     const GradebookRow& row) {
  const std::string present = present_mark(book, row);
  if (!row.is_final() || book.is_subset || !scale.fault.empty() || lower_case(present) == "ex" ||
      (row.student->handed_in_as.empty() && row.student->adjustments.empty() && !present.empty()))
    return std::nullopt;
  const double factor = scale.maximum == book.max_total ? 1 : scale.maximum / book.max_total;
  // Moodle drops a mark above the maximum without a word.
  return std::min(std::round(row.total.value_or(0) * factor * 100) / 100,
                  std::floor(scale.maximum * 1e4 + 1e-6) / 1e4);
}

CsvColumn platform_marks(const Gradebook& book, std::string heading) {
  const MarkingScale scale = marking_scale_of(book);
  const auto cell = [&book, scale](const GradebookRow& row) {
    const std::optional<double> mark = mark_to_import(book, scale, row);
    return mark ? format_score(*mark) : present_mark(book, row);
  };
  // Canvas leaves the assignment's points alone if that cell is empty.
  return {std::move(heading), cell, scale.fault.empty() ? csv_score(scale.maximum) : ""};
}

bool replaces_a_mark(const Gradebook& book, const MarkingScale& scale, const GradebookRow& row) {
  const std::optional<double> mark = mark_to_import(book, scale, row);
  const std::string present = replace_all(present_mark(book, row), "\"", "");
  const std::optional<double> number = platform_number(present, book.course.roster.kind);
  return mark && !present.empty() && (!number || std::abs(*number - *mark) > 0.001);
}

void add_scores(const Gradebook& book, std::string_view suffix, CsvColumns& columns) {
  for (std::size_t i = 0; i < book.course.problems.size(); ++i) {
    columns.push_back(
        {book.course.problems[i].id + std::string(suffix), [i](const GradebookRow& row) {
           return row.cells[i].result != nullptr ? csv_score(row.cells[i].score) : "";
         }});
  }
}

void add_own_columns(const Gradebook& book, CsvColumns& columns) {
  columns.push_back({"late", [](const GradebookRow& row) { return row.is_late ? "yes" : "no"; }});
  add_scores(book, "", columns);
  const auto add_if_used = [&](const char* heading, double GradebookRow::*points) {
    if (std::ranges::any_of(book.rows, [&](const GradebookRow& row) { return row.*points != 0; }))
      columns.push_back(
          {heading, [points](const GradebookRow& row) { return csv_score(row.*points); }});
  };
  add_if_used("late_penalty", &GradebookRow::late_penalty);
  add_if_used("adjustment", &GradebookRow::adjustment);
  columns.push_back({"total", [](const GradebookRow& row) { return csv_score(row.total); }});
  columns.push_back(
      {"max_total", [&book](const GradebookRow&) { return csv_score(book.max_total); }});
  for (const RankColumn& column : rank_columns(book))
    columns.push_back(
        {column.heading, [column](const GradebookRow& row) { return column.text(row); }});
  const bool may_be_final = !book.is_subset && marking_scale_of(book).fault.empty();
  columns.push_back({"final", [may_be_final](const GradebookRow& row) {
                       return row.is_final() && may_be_final ? "yes" : "no";
                     }});
  columns.push_back(
      {"notes", [](const GradebookRow& row) { return csv_text(join(remarks_on(row), " | ")); }});
}

CsvColumns plain_columns(const Gradebook& book) {
  CsvColumns columns{{"name", [](const GradebookRow& row) { return csv_text(row.student->name); }},
                     {"id", [](const GradebookRow& row) { return csv_text(row.student->id); }}};
  if (const auto email = book.course.roster.email_column())
    columns.push_back(roster_column(book.course.roster, *email));
  add_own_columns(book, columns);
  return columns;
}

CsvColumn headed(std::string heading, CsvColumn column) {
  column.heading = std::move(heading);
  return column;
}

std::string present_comments(const Gradebook& book, const GradebookRow& row) {
  const std::optional<std::size_t> column = book.course.roster.column({"feedbackcomments"});
  const std::vector<std::string>& cells = row.student->roster_row;
  return column && !cells.empty() ? cells[*column] : "";
}

// Moodle stores every cell of this column, so a row without a new mark repeats its comments.
CsvColumn moodle_comments(const Gradebook& book) {
  return {"Feedback comments", [&book, scale = marking_scale_of(book)](const GradebookRow& row) {
            const std::string present = present_comments(book, row);
            return csv_html(mark_to_import(book, scale, row) ? moodle_comment(book, row, present)
                                                             : in_one_line_of_html(present));
          }};
}

// Moodle's importer needs the identifier, the grade and its date under exactly these headings, and
// skips columns that it does not know.
CsvColumns moodle_columns(const Gradebook& book) {
  const RosterLayout& roster = book.course.roster;
  const auto nobody = [](const Student&) -> std::string { return "Participant 0"; };
  CsvColumns columns;
  for (std::size_t i = 0; i < roster.keys.size(); ++i) {
    const std::string& key = roster.keys[i];
    if (key == "identifier") {
      columns.push_back(headed("Identifier", roster_column(roster, i, nobody)));
    } else if (key == "fullname") {
      columns.push_back(roster_column(roster, i, name_of_student));
    } else if (key == "grade") {
      columns.push_back(platform_marks(book, "Grade"));
    } else if (key == "lastmodifiedgrade") {
      columns.push_back(headed("Last modified (grade)", roster_column(roster, i)));
    } else if (key == "feedbackcomments") {
      columns.push_back(moodle_comments(book));
    } else if (key == "emailaddress" || key == "maximumgrade" || key == "group") {
      columns.push_back(roster_column(roster, i));
    }
  }
  add_own_columns(book, columns);
  return columns;
}

// Canvas finds these by their places and their exact headings.
std::vector<std::string> canvas_student_headings(const RosterLayout& roster) {
  const auto has = [&](const char* heading) {
    return roster.column({folded(heading)}).has_value();
  };
  std::vector<std::string> headings{"Student", "ID"};
  if (!has("Student") && has("FirstName")) headings = {"LastName", "FirstName", "ID"};
  const bool has_both_ids = has("SIS User ID") && has("SIS Login ID");
  if (has_both_ids) headings.emplace_back("SIS User ID");
  if (has("SIS Login ID")) headings.emplace_back("SIS Login ID");
  for (const char* const heading : {"Integration ID", "Root Account"}) {
    if (has_both_ids && has(heading)) headings.emplace_back(heading);
  }
  headings.emplace_back("Section");
  return headings;
}

// Canvas takes each column after "Section" for an assignment, unless it is named like its own sums.
CsvColumns canvas_columns(const Gradebook& book) {
  const RosterLayout& roster = book.course.roster;
  CsvColumns columns;
  for (const std::string& heading : canvas_student_headings(roster)) {
    const std::optional<std::size_t> column = roster.column({folded(heading)});
    columns.push_back({heading, [column, is_name = columns.empty()](const GradebookRow& row) {
                         if (column && !row.student->roster_row.empty())
                           return roster_cell(row, *column);
                         return is_name ? csv_text(row.student->name) : "";
                       }});
  }
  columns.front().points = "Points Possible";
  columns.push_back(
      platform_marks(book, roster.assignment.empty() ? "Total from judge" : roster.assignment));
  add_scores(book, " Current Points", columns);
  return columns;
}

}  // namespace

void write_gradebook_csv(std::ostream& out, const Gradebook& book) {
  const RosterKind kind = book.course.roster.kind;
  const CsvColumns columns = kind == RosterKind::moodle   ? moodle_columns(book)
                             : kind == RosterKind::canvas ? canvas_columns(book)
                                                          : plain_columns(book);
  const auto write_row = [&](const auto& cell_of) {
    for (const CsvColumn& column : columns)
      out << (&column == columns.data() ? "" : ",") << cell_of(column);
    out << "\r\n";
  };
  // Canvas does not skip the mark, and so would not know this heading.
  if (columns.front().heading != "LastName") out << byte_order_mark;
  write_row([](const CsvColumn& column) { return csv_text(column.heading); });
  if (kind == RosterKind::canvas) write_row([](const CsvColumn& column) { return column.points; });
  for (const GradebookRow& row : book.rows)
    write_row([&](const CsvColumn& column) { return column.cell(row); });
}

std::vector<std::string> import_notes(const Gradebook& book) {
  const RosterKind kind = book.course.roster.kind;
  if (kind != RosterKind::moodle && kind != RosterKind::canvas) return {};
  if (book.is_subset) return {"the CSV has no marks to import, because only some tests were run"};
  const MarkingScale scale = marking_scale_of(book);
  if (!scale.fault.empty()) return {"the CSV has no marks to import, because " + scale.fault};
  std::vector<std::string> notes;
  if (scale.maximum != book.max_total) {
    notes.push_back(fmt::format("the marks to import are scaled from {} to the assignment's {}",
                                format_score(book.max_total), format_score(scale.maximum)));
  }
  if (const std::size_t open =
          book.rows.size() - std::ranges::count_if(book.rows, &GradebookRow::is_final))
    notes.push_back(fmt::format("the CSV has no mark to import for {} whose total is not final",
                                count_of(open, "student")));
  const auto is_replaced = [&](const GradebookRow& row) {
    return replaces_a_mark(book, scale, row);
  };
  if (const std::size_t replaced = std::ranges::count_if(book.rows, is_replaced))
    notes.push_back(fmt::format("importing the CSV changes {} that the platform has already",
                                count_of(replaced, "mark")));
  if (const std::size_t above = std::ranges::count_if(book.rows, [&](const GradebookRow& row) {
        return row.adjustment > 0 && row.total > book.max_total;
      }))
    notes.push_back(
        fmt::format("the mark to import is cut to the maximum for {}", count_of(above, "student")));
  const auto has_own_comment = [&](const GradebookRow& row) {
    return !teachers_comment(present_comments(book, row)).empty();
  };
  if (const std::size_t comments = std::ranges::count_if(book.rows, has_own_comment))
    notes.push_back(
        fmt::format("the CSV keeps the words of your {}, but Moodle's worksheet may have dropped "
                    "links and pictures",
                    count_of(comments, "feedback comment")));
  const auto is_unlisted = [](const Student& student) { return student.roster_row.empty(); };
  if (const std::size_t unlisted = std::ranges::count_if(book.course.students, is_unlisted))
    notes.push_back(fmt::format("the platform cannot import a mark for {} whom the roster lacks",
                                count_of(unlisted, "student")));
  return notes;
}

}  // namespace judge
