#pragma once

#include "judge/formats/writing/draft.h"

namespace judge {

// Copies a package's Markdown statements into testdata/<id>, with their constants filled in, their
// pictures, and what they show of the samples.
void write_project_statements(PackageDraft& draft, const fs::path& folder);

}  // namespace judge
