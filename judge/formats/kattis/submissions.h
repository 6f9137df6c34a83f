#pragma once

#include "judge/formats/kattis/metadata.h"

namespace judge {

// Fills in the solutions, with what their folders and submissions.yaml expect of them, and the
// reference. The problem's tests and scoring must have been read.
void read_submissions(const Metadata& metadata, const Dialect& dialect, Problem& problem);

// What a folder of submissions/ promises in this version; nothing if it has no fixed meaning.
std::optional<Expectation> expectation_in(FormatVersion version, const std::string& folder);

}  // namespace judge
