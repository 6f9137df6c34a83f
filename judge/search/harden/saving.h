#pragma once

#include "judge/search/harden/hardening.h"

namespace judge {

// Writes the small ones into manual/, and adds the large ones to recipes.txt. Returns their names
// as tests.
std::vector<std::string> save_proposals(const Problem& problem, const Suite& suite,
                                        const std::vector<ProposedTest>& proposals);

}  // namespace judge
