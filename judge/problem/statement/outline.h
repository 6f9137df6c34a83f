#pragma once

#include <optional>

#include "judge/problem/statement/samples.h"

// Where things go among a statement's blocks.
namespace judge {

// Removes the first block if it is the title. Unless `expects_title`, a first heading that has
// others of its level after it is that of a section.
std::optional<Element> take_title(Elements& blocks, bool expects_title);

// Makes the highest level h2, and the lowest h4.
void level_headings(Elements& blocks);

// Puts the samples in their slots. The rest go below a heading for examples, or else before the
// notes, or at the end.
void place_samples(Elements& blocks, std::vector<ShownSample> samples, const StatementWords& words,
                   StatementFaults& faults);

// The only sample needs no "Example" above it if the heading says as much.
void drop_repeated_captions(Elements& blocks, const StatementWords& words);

// Whether the author asks for the table of subtasks; and whether they have listed those themselves.
bool has_subtask_slot(const Elements& blocks);
bool lists_subtasks(const Elements& blocks, const StatementWords& words);

// In its slot, or else at the end of the section on scoring, or of a new one before the examples.
void place_subtasks(Elements& blocks, Element table, const StatementWords& words);

// A slot cannot stand inside a block, such as a table.
void check_slots(Elements& blocks, StatementFaults& faults);

}  // namespace judge
