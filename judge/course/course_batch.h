#pragma once

#include "judge/course/course.h"
#include "judge/scoring/batch/batch.h"
#include "judge/scoring/batch/plan.h"

// A class as a batch: the students in course.json, and an ordinary batch for each problem.
namespace judge {

struct CourseBatch {
  Course course;  // Without the submissions, which are in the batches.
  std::vector<Batch> batches;
};

bool is_course_batch(const fs::path& folder);

// Takes a plan for each of the course's problems. A batch that is there already must have the same
// plans, and then gets only the new list of students.
void write_course_batch(const fs::path& folder, const Course& course,
                        const std::vector<Plan>& plans, Progress& progress);

CourseBatch open_course_batch(const fs::path& folder);

// In the order of the plan. One whose files are damaged is empty, and warned of.
std::vector<Submission> stored_submissions(const Batch& batch, Progress& progress);

}  // namespace judge
