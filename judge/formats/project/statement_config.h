#pragma once

#include "judge/config/config_node.h"
#include "judge/model/problem.h"

namespace judge {

// A problem's "constants", and its groups' "description".
void parse_statement_config(const ConfigNode& node, Presentation& statement);

// Fills the constants into the problem's generators, validator, checker and the like.
void apply_constants(const ConfigNode& constants, Problem& problem);

}  // namespace judge
