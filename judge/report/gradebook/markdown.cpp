#include "judge/report/markdown.h"

#include <fmt/format.h>

#include "judge/base/text.h"
#include "judge/report/gradebook/remarks.h"
#include "judge/report/gradebook/views.h"
#include "judge/report/wording.h"

namespace judge {

void write_gradebook_markdown(std::ostream& out, const Gradebook& book) {
  out << fmt::format("### Gradebook\n\n{}; out of {}{}.\n\n| Student | Late |", class_summary(book),
                     mark_text(book.max_total),
                     book.is_subset ? fmt::format(" (**{}**)", subset_notice) : "");
  for (const CourseProblem& problem : book.course.problems)
    out << ' ' << code_cell(problem.id) << " |";
  out << " Total |";
  const std::vector<RankColumn> ranks = rank_columns(book);
  for (const RankColumn& column : ranks) out << ' ' << column.title << " |";
  out << " Notes |\n|---|---|";
  for (std::size_t i = 0; i <= book.course.problems.size() + ranks.size(); ++i) out << "--:|";
  out << "---|\n";
  for (const GradebookRow* const ranked : rows_by_rank(book)) {
    const GradebookRow& row = *ranked;
    std::vector<std::string> cells{code_cell(student_text(*row.student)), late_text(row)};
    for (const GradebookCell& cell : row.cells) cells.push_back(cell_text(cell));
    cells.push_back("**" + total_text(row) + "**");
    for (const RankColumn& column : ranks) cells.push_back(column.text(row));
    cells.push_back(code_cell(join(remarks_on(row), "; ")));
    out << "| " << join(cells, " | ") << " |\n";
  }
  if (!book.suspect_tests.empty()) out << fmt::format("\n### {}\n\n", suspects_title);
  for (const std::string& line : describe(book.suspect_tests))
    out << "    " << printable(line) << '\n';
  if (!book.course.ignored.empty()) out << '\n';
  write_markdown(out, {}, book.course.ignored);
}

}  // namespace judge
