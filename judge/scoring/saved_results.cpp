#include "judge/scoring/saved_results.h"

#include <fstream>
#include <map>
#include <utility>

#include "judge/base/error.h"
#include "judge/base/interrupt.h"
#include "judge/base/saved_text.h"
#include "judge/base/text.h"
#include "judge/scoring/result_json.h"

namespace judge {
namespace {

// A gradebook has a result for each attempt, but only one of them is the student's mark.
void keep_students_marks(const ConfigNode& students, std::vector<Mark>& marks) {
  std::map<std::pair<std::string, std::string>, std::vector<std::string>> owners;
  for (const ConfigNode& student : students.items()) {
    const std::string id = student["id"].is_text() ? " (" + student["id"].bytes() + ")" : "";
    for (const ConfigNode& work : student["problems"].items()) {
      if (work["submission"].is_text())
        owners[{work["problem"].bytes(), work["submission"].bytes()}].push_back(
            student["name"].bytes() + id);
    }
  }
  for (const Mark& mark : std::exchange(marks, {})) {
    for (const std::string& student : owners[{mark.problem, mark.submission}])
      marks.emplace_back(mark).student = student;
  }
}

}  // namespace

std::vector<Mark> read_marks(const fs::path& file) {
  // This names what is wrong with a file. A pipe, as in <(judge score …), can be read only once.
  if (!fs::is_fifo(file)) open_text(file);
  std::ifstream stream(file, std::ios::binary);
  std::vector<Mark> marks;
  std::string fault;  // In a result. It waits, because a later format would explain it.
  const auto take = [&](const ConfigNode& result) {
    throw_if_interrupted();
    if (!fault.empty()) return;
    try {
      marks.push_back(
          mark_of(result_from_json(result, marks.empty() ? nullptr : marks.back().labels)));
    } catch (const UsageError& error) {
      fault = error.what();
    }
  };
  try {
    const ConfigNode document = stream_json(stream, shown(file), "results", take);
    document.expect_format(1);
    if (const ConfigNode error = document["error"]; error && !document["results"])
      document.refuse("the command that wrote it failed: " + head_of(error.bytes(), 1, 300));
    document.at("results").items();
    if (const ConfigNode students = document["students"]) keep_students_marks(students, marks);
  } catch (const UsageError& error) {
    fault = error.what();
  }
  if (fault.empty()) return marks;
  throw UsageError(fault +
                   "\nExpected what --json of `run`, `score`, `grade` or `batch collect` printed.");
}

}  // namespace judge
