#pragma once

#include <functional>
#include <memory>

#include "judge/problem/compose/draft.h"
#include "judge/problem/compose/plan.h"

namespace judge {

// Has the validator compose an input from these wishes. Null if it gave up.
using Compose = std::function<std::shared_ptr<const InputDraft>(const std::string& wishes)>;

// What a plan makes, which may yet be illegal. None if the validator gave up. The same plan and
// validator give the same input in every release.
// `idle` gets the places of the rules that found nothing to fill, or came before their count.
std::optional<InputDraft> compose_input(const InputPlan& plan, const Compose& compose,
                                        std::vector<std::size_t>* idle = nullptr);

}  // namespace judge
