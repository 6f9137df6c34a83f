#pragma once

#include <nlohmann/json_fwd.hpp>

#include "judge/report/style.h"
#include "judge/scoring/submissions.h"

namespace judge {

// The files that were not scored, folded to fit. Gives the terminal with the height that is left.
Terminal write_ignored(Terminal terminal, const std::vector<IgnoredFile>& ignored);

// The field "passed_over".
nlohmann::ordered_json ignored_json(const std::vector<IgnoredFile>& ignored);

}  // namespace judge
