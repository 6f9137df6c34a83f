#pragma once

#include "judge/course/gradebook.h"

namespace judge {

// A different one for each, without an extension.
std::vector<std::string> names_for_files(const std::vector<Student>& students);
std::vector<std::string> feedback_file_names(const Gradebook& book);

// As "Upload multiple feedback files in a zip" takes it, for the participant or team of that
// number.
std::string feedback_name_for_moodle(const std::string& name, const std::string& number);

}  // namespace judge
