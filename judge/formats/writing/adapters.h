#pragma once

#include "judge/formats/writing/adapter_text.h"
#include "judge/formats/writing/draft.h"

// Makes a checker, an interactor or a validator speak the protocol of another format.
namespace judge {

// With its headers inlined. A program of several files is refused.
ProgramFile as_one_file(const PackageDraft& draft, const Source& source,
                        bool leaves_testlib_out = false);

// Whether it is one file of C, C++ or Python 3.
bool can_be_adapted(const Source& source);

// The tool inside an adapter from runtime/.
ProgramFile adapted(PackageDraft& draft, const Tool& tool, const Adaptation& adaptation);

// The task's checker, or else a program that compares tokens as the built-in one does.
const Tool& checker_or_comparer(const PackageDraft& draft);

}  // namespace judge
