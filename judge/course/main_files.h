#pragma once

#include "judge/course/program_files.h"

namespace judge {

// Its name is "main" or "solution".
bool is_named_main(const StudentFile& file);
// That, or its own name gives its problem.
bool is_likely_main(const StudentFile& file);

// Such as the student's copy of a stub.
bool is_supplied_by(const Problem& problem, const StudentFile& file);

// Those of a student's files that may start the problem's program, in all their versions.
StudentFiles main_files_for(const Problem& problem, const std::vector<StudentFile>& all,
                            const StudentCode& code, bool keeps_replaced);

}  // namespace judge
