#include "judge/course/main_files.h"

#include "judge/base/text.h"
#include "judge/course/whole_programs.h"
#include "judge/run/toolchain/entry_point.h"

namespace judge {
namespace {

// sum.c may hold only the functions that main.c calls.
const StudentFile* caller_of(const StudentFile& part, const std::vector<StudentFile>& all,
                             const StudentCode& code) {
  if (code.starts_program(part) || part.is_script) return &part;
  StudentFiles callers;
  for (const StudentFile& file : all) {
    if (file.language == part.language && file.problems.empty() && !file.is_aside &&
        code.starts_program(file) && code.program_from(file).files.contains(part.path))
      callers.push_back(&file);
  }
  return callers.size() == 1 ? callers.front() : &part;
}

}  // namespace

bool is_named_main(const StudentFile& file) {
  const std::string stem = lower_case(file.path.stem().native());
  return stem == "main" || stem == "solution";
}

bool is_likely_main(const StudentFile& file) {
  return file.basis >= StudentFile::Basis::name || is_named_main(file);
}

bool is_supplied_by(const Problem& problem, const StudentFile& file) {
  return std::ranges::any_of(problem.hand_in.included_files, [&](const auto& of_language) {
    return of_language.second.contains(file.path.filename());
  });
}

StudentFiles main_files_for(const Problem& problem, const std::vector<StudentFile>& all,
                            const StudentCode& code, bool keeps_replaced) {
  StudentFiles files;
  if (problem.task.unit_tests() != nullptr) files = tested_main_files(problem, all, code);
  if (!files.empty()) return files;
  for (const StudentFile& file : all) {
    if (!file.language.empty() && file.is_for(problem.id) && !file.is_aside &&
        !is_supplied_by(problem, file))
      files.push_back(&file);
  }
  narrow(files, [](const StudentFile* file) { return file->basis == StudentFile::Basis::choice; });
  narrow(files, [](const StudentFile* file) { return !file->is_in_aside_folder; });
  if (!problem.hand_in.build.made_program.empty())
    narrow(files, [](const StudentFile* file) { return !file->is_script; });
  const StudentFiles candidates = files;
  if (problem.task.unit_tests() != nullptr)
    narrow(files,
           [&](const StudentFile* file) { return file->is_script || !code.starts_program(*file); });
  if (problem.hand_in.solution_stem.empty()) {
    // A resubmission counts even if it has lost its main function.
    narrow(files, [&](const StudentFile* file) {
      return std::ranges::any_of(candidates, [&](const StudentFile* other) {
        return other->path == file->path && code.starts_solution(*other, problem);
      });
    });
    if (files.size() == 1 && problem.hand_in.included_files.empty())
      files = {caller_of(*files.front(), all, code)};
  }
  // Another version may use any name.
  narrow(files, [&, others = files](const StudentFile* file) {
    return is_likely_main(*file) || std::ranges::none_of(others, [&](const StudentFile* other) {
             return is_likely_main(*other) && !replaces(*file, *other) &&
                    !(keeps_replaced && replaces(*other, *file));
           });
  });
  // plot.py may import sum.py without being the solution.
  if (files.size() == 1 && !is_named_main(*files.front()) && !files.front()->has_problems_name) {
    std::ranges::copy_if(candidates, std::back_inserter(files), [](const StudentFile* file) {
      return file->has_problems_name && file->is_script;
    });
  }
  return files;
}

}  // namespace judge
