#pragma once

#include "judge/formats/writing/draft.h"

namespace judge {

// Copies a package's statements into testdata/<id>, with their constants filled in, their
// pictures, and what they show of the samples.
void write_project_statements(PackageDraft& draft, const fs::path& folder);

}  // namespace judge
