#pragma once

#include "judge/config/json.h"

// The JSON files of a batch: {"format": 3, "sha256": …, "content": …}. Their strings may hold any
// bytes, because "%" and all that is not ASCII are stored as %XX.
namespace judge {

inline constexpr int batch_format = 3;

std::string sealed_text(const nlohmann::ordered_json& content);

// The content. A missing file is a UsageError, one from a later release a LaterFormatError, and a
// damaged one a ToolError.
ConfigNode read_sealed(const fs::path& file);

}  // namespace judge
