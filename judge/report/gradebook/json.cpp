#include <cmath>
#include <nlohmann/json.hpp>

#include "judge/report/gradebook/copies.h"
#include "judge/report/gradebook/remarks.h"
#include "judge/report/gradebook/views.h"
#include "judge/scoring/result_json.h"

namespace judge {
namespace {

using nlohmann::ordered_json;

ordered_json text_or_null(const std::string& text) {
  return text.empty() ? ordered_json() : ordered_json(text);
}

ordered_json paths_to_json(const std::vector<UnusedFile>& files) {
  ordered_json paths = ordered_json::array();
  for (const UnusedFile& unused : files) paths.push_back(unused.file.whole);
  return paths;
}

ordered_json student_to_json(const Gradebook& book, const GradebookRow& row) {
  ordered_json problems = ordered_json::array();
  for (std::size_t i = 0; i < row.cells.size(); ++i) {
    const Result* const result = row.cells[i].result;
    problems.push_back(
        {{"problem", book.course.problems[i].id},
         {"submission", result != nullptr ? ordered_json(result->submission) : ordered_json()},
         {"verdict", result != nullptr ? ordered_json(code_of(result->verdict)) : ordered_json()},
         {"score", score_to_json(row.cells[i].score)}});
  }
  const Student& student = *row.student;
  const bool is_timed = row.lateness.least > 0 && row.lateness.least == row.lateness.most;
  ordered_json json{{"name", student.name},
                    {"id", text_or_null(student.id)},
                    {"team", text_or_null(student.team)},
                    {"late", row.is_late},
                    {"minutes_late", is_timed ? ordered_json(row.lateness.least) : ordered_json()},
                    {"late_penalty", score_to_json(row.late_penalty)},
                    {"adjustment", score_to_json(row.adjustment)},
                    {"total", score_to_json(row.total)},
                    {"max_total", score_to_json(book.max_total)},
                    {"final", row.is_final() && !book.is_subset},
                    {"problems", std::move(problems)},
                    {"unmatched", paths_to_json(student.unmatched)},
                    {"replaced", paths_to_json(student.replaced)},
                    {"notes", remarks_on(row)}};
  for (const RankColumn& column : rank_columns(book))
    json[column.heading] = row.rank ? ordered_json(column.value(row)) : ordered_json();
  return json;
}

}  // namespace

ordered_json gradebook_to_json(const Gradebook& book) {
  ordered_json json{{"students", ordered_json::array()}, {"similar", copies_to_json(book)}};
  for (const GradebookRow& row : book.rows) json["students"].push_back(student_to_json(book, row));
  json["suspect_tests"] = ordered_json::array();
  for (const SuspectTest& suspect : book.suspect_tests) {
    json["suspect_tests"].push_back({{"problem", suspect.problem},
                                     {"test", text_or_null(suspect.test)},
                                     {"ran", suspect.ran},
                                     {"agreeing", suspect.agreeing},
                                     {"message", text_or_null(suspect.message)}});
  }
  return json;
}

}  // namespace judge
