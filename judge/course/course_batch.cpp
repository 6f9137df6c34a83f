#include "judge/course/course_batch.h"

#include <nlohmann/json.hpp>

#include "judge/base/error.h"
#include "judge/course/stored_fields.h"
#include "judge/scoring/batch/sealed_file.h"
#include "judge/scoring/batch/stored.h"

namespace judge {
namespace {

Course stored_course(const BatchLayout& layout) {
  return from_stored<Course>(read_sealed(layout.course()));
}

}  // namespace

bool is_course_batch(const fs::path& folder) { return fs::exists(BatchLayout{folder}.course()); }

void write_course_batch(const fs::path& folder, const Course& course,
                        const std::vector<Plan>& plans, Progress& progress) {
  const std::string text = sealed_text(to_stored(course));
  if (!is_course_batch(folder)) {
    return create_batch_folder(folder, [&](const BatchLayout& layout) {
      for (const Plan& plan : plans)
        write_batch(layout.of_problem(plan.suite.problem), plan, progress);
      write_file(layout.course(), text);
    });
  }
  const BatchLayout layout{folder};
  const auto is_planned = [&](const Plan& plan, const CourseProblem& problem) {
    return is_planned_in(layout.of_problem(problem.id), plan);
  };
  if (!std::ranges::equal(plans, stored_course(layout).problems, is_planned))
    refuse_changed_batch(folder);
  replace_file(layout.course(), text);
}

CourseBatch open_course_batch(const fs::path& folder) {
  const BatchLayout layout{folder};
  CourseBatch opened{stored_course(layout), {}};
  for (const CourseProblem& problem : opened.course.problems)
    opened.batches.emplace_back(layout.of_problem(problem.id));
  return opened;
}

std::vector<Submission> stored_submissions(const Batch& batch, Progress& progress) {
  std::vector<Submission> submissions(batch.manifest().submissions);
  for (std::size_t shard = 0; shard < batch.manifest().shards; ++shard) {
    try {
      for (const Entry& entry : batch.entries(shard))
        submissions.at(entry.number) = batch.checked_submission(entry);
    } catch (const ToolError& error) {
      progress.warn(std::string("some programs cannot be shown or compared: ") + error.what());
    }
  }
  return submissions;
}

}  // namespace judge
