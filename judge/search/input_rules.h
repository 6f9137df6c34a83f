#pragma once

#include "judge/problem/testdata/prepare.h"
#include "judge/problem/testdata/validation.h"
#include "judge/search/deadline.h"
#include "judge/search/inputs/learned_format.h"
#include "judge/search/inputs/traits.h"
#include "judge/search/scope.h"

namespace judge {

// Tells which inputs are within a scope, and composes new ones. What the problem's validators
// cannot do of that is learned from its tests. Any thread may call it.
class InputRules {
 public:
  // Without `for_search`, nothing is learned, and the validators get no fork server. Their bounds
  // are probed for at most `learning_s`.
  InputRules(Engine& engine, const Problem& problem, const Prepared& prepared, const Scope& scope,
             bool for_search, double learning_s);

  // Why it cannot be told for sure that an input is legal, as in "has no validator"; or empty.
  const std::string& doubt() const { return doubt_; }

  // Whether inputs are composed from the tests' layout, so that no recipe can make them.
  bool is_learned() const { return learned_.has_value(); }

  double learning_spent_s() const { return learning_spent_s_; }

  // None if the input is illegal or outside the scope. With a doubt, it must also be like the
  // tests, unless it `is_authors`, such as a recipe's.
  std::optional<InputStats> stats_if_legal(const DataFile& input, Worker& worker,
                                           bool is_authors = false) const;

  // As Validators::compose does, with these arguments.
  std::shared_ptr<const InputDraft> compose(const std::string& wishes, Worker& worker) const;
  const std::vector<std::string>& arguments() const { return arguments_; }

 private:
  std::optional<LearnedFormat> learn_with_validators(const Suite& suite, const Deadline& deadline,
                                                     Worker& worker) const;
  std::optional<LearnedFormat> learn_alone(const Suite& suite, const Deadline& deadline);

  const Scope& scope_;
  Validators validators_;
  std::vector<std::string> arguments_;
  std::string doubt_;
  double learning_spent_s_ = 0;
  std::optional<LearnedFormat> learned_;
  Traits traits_;  // Those that some test has, if there is a doubt.
};

}  // namespace judge
