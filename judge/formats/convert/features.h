#pragma once

#include "judge/formats/writing/draft.h"

namespace judge {

// Refuses a problem that has what the draft's format cannot hold, and names the formats that can.
void require_features(const PackageDraft& draft);

}  // namespace judge
