#pragma once

#include "judge/formats/common/format.h"

// Tasks in CMS's italy_yaml format, and in task-maker's.
namespace judge {

Format cms_format();

void load_cms(Problem& problem);

std::optional<DescribedContest> read_cms_contest(const fs::path& folder);

}  // namespace judge
