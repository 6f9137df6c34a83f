#pragma once

#include "judge/formats/writing/target.h"

namespace judge {

Target cms_target();

std::vector<std::string> write_cms_contest(const Contest& contest, const fs::path& folder);

}  // namespace judge
