#pragma once

#include "judge/problem/statement/reading.h"

namespace judge {

// The groups that give points.
std::vector<const Group*> subtasks_of(const Problem& problem);

// Markdown for `read_markdown`, by the group's name, for those that are described in that language.
std::map<std::string, std::string> marked_descriptions(const std::string& language,
                                                       Reading& reading);

// A row for each subtask, with its points, and its description or else its conditions.
Element subtask_table(const std::map<std::string, std::string>& descriptions, Reading& reading);

}  // namespace judge
