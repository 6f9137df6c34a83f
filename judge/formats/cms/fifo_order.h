#pragma once

#include "judge/formats/writing/draft.h"

namespace judge {

// judge lets a manager open its FIFOs in any order. In CMS each opening waits for the other end,
// and a copy that uses stdin and stdout opens its input first. This refuses a manager that would
// wait for ever there, which it learns by running it so.
void require_cms_fifo_order(PackageDraft& draft);

}  // namespace judge
