#include <fmt/format.h>

#include "judge/base/text.h"
#include "judge/report/gradebook/markup.h"
#include "judge/report/gradebook/remarks.h"
#include "judge/report/gradebook/views.h"
#include "judge/report/wording.h"

namespace judge {
namespace {

// A hidden test's name may give away its trick, and a judge error may quote anything of ours.
Result as_its_author_may_see(Result result) {
  hide_tests(result);
  result.command.clear();
  auto labels = std::make_shared<std::vector<TestLabel>>(*result.labels);
  std::size_t hidden = 0;
  for (TestLabel& label : *labels) {
    if (!label.is_sample) label = {fmt::format("hidden test {}", ++hidden)};
  }
  result.labels = std::move(labels);
  if (result.verdict == Verdict::judge_error) {
    result.tests.assign(result.tests.size(), {});
    result.whole_message.clear();
    result.message = "The grader failed, so there is no score yet. That is not your fault.";
  }
  return result;
}

// Also for Windows, where teachers and students will open it.
std::string safe_file_name(const Student& student) {
  constexpr std::size_t max_bytes = 150;
  std::string name =
      printable(head_of(student.name + (student.id.empty() ? "" : "_" + student.id), 1, max_bytes));
  std::ranges::replace_if(
      name,
      [](char letter) {
        return std::string_view("/\\:*?\"<>|").find(letter) != std::string_view::npos;
      },
      '_');
  return name.starts_with('.') || name.starts_with('-') ? "_" + name : name;
}

}  // namespace

void write_feedback(std::ostream& out, const Gradebook& book, const GradebookRow& row,
                    const fs::path& cache_folder) {
  std::string total =
      row.total ? "Total: " + points_text(*row.total, book.max_total) : "No total yet";
  if (row.total && (!row.is_final() || book.is_subset)) total += ", not final";
  out << page_start(student_text(*row.student), total + (row.is_late ? "; handed in late" : ""));
  const std::vector<std::string> unused = unused_files_of(*row.student);
  if (!unused.empty())
    out << "<section><h2>Files that were not scored</h2>" << list_html(unused) << "</section>\n";
  for (std::size_t i = 0; i < row.cells.size(); ++i) {
    GradebookCell cell = row.cells[i];
    Result shown;
    if (cell.result != nullptr) {
      shown = as_its_author_may_see(*cell.result);
      shown.submission = cell.attempt->file.own;
      cell.result = &shown;
    }
    out << "<section>"
        << replace_all(work_html(book.course.problems[i], cell), html_text(cache_folder.native()),
                       "…")
        << "</section>\n";
  }
  out << page_end;
}

std::vector<std::string> feedback_file_names(const Gradebook& book) {
  std::vector<std::string> names;
  std::set<std::string> taken;
  for (const GradebookRow& row : book.rows) {
    const std::string stem = safe_file_name(*row.student);
    std::string name = stem;
    for (int copy = 2; !taken.insert(lower_case(name)).second; ++copy)
      name = fmt::format("{} ({})", stem, copy);
    names.push_back(name + ".html");
  }
  return names;
}

}  // namespace judge
