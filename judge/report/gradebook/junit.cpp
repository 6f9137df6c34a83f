#include "judge/report/junit.h"

#include "judge/report/gradebook/remarks.h"
#include "judge/report/gradebook/views.h"

namespace judge {

void write_gradebook_junit(std::ostream& out, const Gradebook& book) {
  std::vector<IgnoredFile> skipped = all_ignored_files(book.course);
  for (const GradebookRow& row : book.rows) {
    for (std::size_t i = 0; i < row.cells.size(); ++i) {
      if (row.cells[i].result == nullptr)
        skipped.push_back(
            {student_text(*row.student), "nothing is scored for " + book.course.problems[i].id});
    }
  }
  write_junit(out, counted_results(book), skipped);
}

}  // namespace judge
