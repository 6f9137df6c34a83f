#pragma once

#include "judge/config/json.h"
#include "judge/model/result.h"

// A result as `--json` prints it and as a batch stores it.
namespace judge {

// Fields beyond the fixed ones are left out when they are empty or have their default.
nlohmann::ordered_json result_to_json(const Result& result);

// Unknown fields are ignored, and a wrong shape is a UsageError. If the tests are those that
// `known_labels` names, the result shares that list, which keeps thousands of results small.
Result result_from_json(const ConfigNode& node,
                        const std::shared_ptr<const std::vector<TestLabel>>& known_labels = {});

// 70 rather than 70.0, and null for no score or an infinite one.
nlohmann::ordered_json score_to_json(std::optional<double> score);

nlohmann::ordered_json diagnosis_to_json(const Diagnosis& diagnosis);

}  // namespace judge
