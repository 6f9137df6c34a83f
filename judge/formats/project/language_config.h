#pragma once

#include "judge/base/paths.h"
#include "judge/config/config_node.h"
#include "judge/model/language.h"

namespace judge {

// Those of languages.json.
Languages shipped_languages();

// The shipped languages, with the entries under "languages" in config.json laid over them.
Languages project_languages(const ConfigNode& config);

// In release 1.0, "languages" replaced the shipped table. Gives a warning if that release could
// have run this reference with fewer languages, so that the config may be meant to allow only
// those.
std::optional<std::string> doubt_about_languages(const ConfigNode& config,
                                                 const fs::path& reference);

}  // namespace judge
