#pragma once

#include "judge/formats/writing/draft.h"

namespace judge {

// Warns of the problem's files and settings that no writer takes.
void warn_of_omissions(PackageDraft& draft);

}  // namespace judge
