#pragma once

#include "judge/formats/common/format.h"

// Tasks in CMS's italy_yaml format, and in task-maker's.
namespace judge {

Format cms_format();

void load_cms(Problem& problem);

}  // namespace judge
