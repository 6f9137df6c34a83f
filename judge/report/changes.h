#pragma once

#include <nlohmann/json_fwd.hpp>

#include "judge/model/changes.h"
#include "judge/report/style.h"

// The views of `judge diff`.
namespace judge {

// A line for each submission that moved, came or went, and then their numbers.
void write_changes(Terminal& terminal, const Changes& changes);

// The fields "moved", "added", "removed" and "unchanged".
nlohmann::ordered_json changes_to_json(const Changes& changes);

}  // namespace judge
