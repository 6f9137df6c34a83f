#include <fmt/format.h>

#include <utility>

#include "judge/base/text.h"
#include "judge/report/gradebook/copies.h"
#include "judge/report/gradebook/remarks.h"
#include "judge/report/gradebook/views.h"
#include "judge/report/table.h"
#include "judge/report/wording.h"

namespace judge {
namespace {

constexpr std::size_t max_listed_remarks = 6;
constexpr std::size_t max_repeats = 3;

Tone cell_tone(const GradebookCell& cell) {
  if (!cell.score) return Tone::warning;
  if (cell.result == nullptr) return Tone::dim;
  if (cell.joins_subtasks) return Tone::plain;
  return has_full_marks(*cell.result) ? Tone::good : tone_of(cell.result->verdict);
}

struct TableLayout {
  std::size_t name_width = 0;
  std::size_t heading_width = 0;  // With 0, the problems are numbered.
  bool has_verdicts = false;
};

// Of the problems from `first` up to `end`. The total follows the last problem of all.
Table gradebook_table(const Gradebook& book, const TableLayout& layout, std::size_t first,
                      std::size_t end) {
  const auto has_id = [](const GradebookRow& row) { return !row.student->id.empty(); };
  const bool has_total = end == book.course.problems.size();
  std::vector<Column> columns{
      {"student"},
      {std::ranges::any_of(book.rows, has_id) ? "id" : ""},
      {std::ranges::any_of(book.rows, &GradebookRow::is_late) ? "late" : ""}};
  for (std::size_t i = first; i < end; ++i) {
    const Column score =
        layout.heading_width == 0
            ? Column{std::to_string(i + 1), Align::right, 1}
            : Column{shortened_to(book.course.problems[i].id, layout.heading_width), Align::right};
    columns.insert(columns.end(), {score, {"", Align::left, 1}});
  }
  if (has_total) columns.push_back({"total", Align::right});
  const std::vector<RankColumn> ranks = has_total ? rank_columns(book) : std::vector<RankColumn>();
  for (const RankColumn& column : ranks) columns.push_back({column.heading, Align::right});
  Table table(std::move(columns));
  for (const GradebookRow* const ranked : rows_by_rank(book)) {
    const GradebookRow& row = *ranked;
    Row cells{{shortened_to(row.student->name, layout.name_width)},
              {shortened_to(row.student->id, layout.name_width), Tone::dim},
              {late_text(row), Tone::warning}};
    for (std::size_t i = first; i < end; ++i) {
      const GradebookCell& cell = row.cells[i];
      const bool shows_verdict = layout.has_verdicts && cell.result != nullptr &&
                                 !cell.joins_subtasks && is_failure(cell.result->verdict);
      cells.push_back({cell_text(cell), cell_tone(cell)});
      cells.push_back(
          {std::string(shows_verdict ? code_of(cell.result->verdict) : ""), cell_tone(cell)});
    }
    if (has_total) cells.push_back({total_text(row), row.is_final() ? Tone::bold : Tone::warning});
    for (const RankColumn& column : ranks) cells.push_back({column.text(row)});
    table.add_row(std::move(cells));
  }
  return table;
}

// So that no row wraps, long names give way first, then the verdicts, and then the problems' names.
// What is still too wide goes on in another table.
void write_fitted_table(Terminal& terminal, const Gradebook& book) {
  const std::size_t count = book.course.problems.size();
  const auto fits = [&](const Table& table) {
    return std::cmp_less_equal(table.width(), terminal.width);
  };
  for (const TableLayout& layout : std::initializer_list<TableLayout>{
           {60, 20, true}, {32, 20, true}, {24, 20, true}, {18, 20, true}, {18, 8}}) {
    if (const Table table = gradebook_table(book, layout, 0, count); fits(table))
      return table.write(terminal);
  }
  const TableLayout numbered{18};
  for (std::size_t first = 0, end = 1; first < count; first = end++) {
    while (end < count && fits(gradebook_table(book, numbered, first, end + 1))) ++end;
    if (first > 0) terminal.out << '\n';
    gradebook_table(book, numbered, first, end).write(terminal);
  }
  std::vector<Row> legend;
  legend.reserve(count);
  for (const CourseProblem& problem : book.course.problems)
    legend.push_back({{std::to_string(legend.size() + 1), Tone::dim}, {problem.id}});
  terminal.out << '\n';
  write_side_by_side(terminal, {{"", Align::right}, {"", Align::left, 1}}, legend, 2);
}

std::vector<std::string> first_remarks_on(const GradebookRow& row, const Terminal& terminal) {
  std::vector<std::string> remarks = remarks_on(row);
  if (const std::size_t count = remarks.size(); terminal.height > 0 && count > max_listed_remarks) {
    remarks.resize(max_listed_remarks - 1);
    remarks.push_back(
        fmt::format("{} more, which --html, --csv and --json list", count - remarks.size()));
  }
  return remarks;
}

// In a repository each student has the same README, which deserves one line and not hundreds.
void write_notes(Terminal& terminal, const Gradebook& book) {
  std::map<std::string, std::size_t> counts;
  std::vector<std::pair<const Student*, std::string>> notes;
  for (const GradebookRow& row : book.rows) {
    // The table shows who handed in nothing.
    const std::vector<std::string> changes = changes_to_mark(row);
    if (!row.is_final() || (row.student->handed_in_as.empty() && changes.empty())) continue;
    for (std::string& remark : first_remarks_on(row, terminal)) {
      if (std::ranges::count(row.student->notes, remark) + std::ranges::count(changes, remark) == 0)
        ++counts[remark];
      notes.emplace_back(row.student, std::move(remark));
    }
  }
  if (!notes.empty()) write_section_heading(terminal, "Notes");
  std::set<std::string> joined;
  for (const auto& [student, remark] : notes) {
    const std::size_t others = counts[remark] > max_repeats ? counts[remark] - 1 : 0;
    if (others > 0 && !joined.insert(remark).second) continue;
    terminal.out << "  " << printable(student_text(*student))
                 << (others > 0 ? " and " + count_of(others, "other") : "") << "  "
                 << paint(terminal, Tone::dim, remark) << '\n';
  }
}

void write_students_to_check(Terminal& terminal, const Gradebook& book) {
  if (std::ranges::all_of(book.rows, &GradebookRow::is_final)) return;
  write_section_heading(terminal, "To check", check_notice);
  // A test's fault is the whole class's, and would push its own cause off the screen.
  std::map<std::vector<std::string>, std::size_t> counts;
  for (const GradebookRow& row : book.rows) {
    if (!row.is_final() && row.has_suspect_test()) ++counts[remarks_on(row)];
  }
  std::set<std::vector<std::string>> joined;
  for (const GradebookRow& row : book.rows) {
    if (row.is_final()) continue;
    std::string who = student_text(*row.student);
    if (const std::vector<std::string> remarks = remarks_on(row); counts[remarks] > max_repeats) {
      if (!joined.insert(remarks).second) continue;
      who += " and " + count_of(counts[remarks] - 1, "other");
    }
    terminal.out << "  " << paint(terminal, Tone::warning, who) << '\n';
    for (const std::string& remark : first_remarks_on(row, terminal))
      terminal.out << "    " << printable(remark) << '\n';
  }
  for (const std::string& advice : check_advice(book)) write_paragraph(terminal, Tone::dim, advice);
}

}  // namespace

void write_section_heading(Terminal& terminal, std::string_view title, std::string_view note) {
  terminal.out << '\n' << paint(terminal, Tone::bold, title);
  if (!note.empty()) terminal.out << ' ' << paint(terminal, Tone::dim, fmt::format("({})", note));
  terminal.out << '\n';
}

void write_paragraph(Terminal& terminal, Tone tone, std::string_view text) {
  const std::string lines = wrapped(text, std::max(terminal.width - 2, 1));
  for (const std::string_view line : lines_of(lines))
    terminal.out << "  " << paint(terminal, tone, line) << '\n';
}

void write_gradebook(Terminal& terminal, const Gradebook& book) {
  terminal.out << paint(terminal, Tone::bold, "Gradebook") << ' '
               << paint(terminal, Tone::dim,
                        fmt::format("({}; out of {})", class_summary(book),
                                    mark_text(book.max_total)))
               << '\n';
  write_fitted_table(terminal, book);
  if (book.is_subset) terminal.out << paint(terminal, Tone::warning, subset_notice) << '\n';
  write_notes(terminal, book);
  if (!book.course.ignored.empty()) write_section_heading(terminal, "Ignored");
  for (const IgnoredFile& file : book.course.ignored)
    terminal.out << "  " << printable(file.path + ": " + file.reason) << '\n';
  write_likely_copies(terminal, book);
  // Last, so that they are what stays on the screen.
  if (!book.suspect_tests.empty()) write_section_heading(terminal, suspects_title);
  for (const std::string& line : describe(book.suspect_tests))
    write_paragraph(terminal, Tone::warning, line);
  write_students_to_check(terminal, book);
}

}  // namespace judge
