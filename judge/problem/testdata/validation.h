#pragma once

#include <functional>
#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "judge/model/problem.h"
#include "judge/model/suite.h"
#include "judge/problem/compose/draft.h"
#include "judge/run/engine/engine.h"

namespace judge {

struct Validation {
  bool is_legal = true;
  std::string complaint{};  // For an illegal input.
  InputStats stats{};
};

// An input, with what the validators are to be given.
struct ValidatorInput {
  DataFile file;
  ValidatorCalls calls{ValidatorCall{}};
  std::string name{};
  std::map<std::string, DataFile> files{};  // As in TestCase.
};

// A problem's validators, built. Without any, every input is legal. Any thread may call it.
class Validators {
 public:
  // `for_search` builds them with a fork server where it can.
  Validators(Engine& engine, const Problem& problem, const std::vector<Tool>& tools,
             bool for_search = false);

  std::size_t size() const { return built_.size(); }

  // A validator that crashes or hangs is a ToolError.
  Validation validate(const ValidatorInput& input, Caching caching, Worker& worker) const;

  // For inputs made to be odd, where a validator that crashes has merely not accepted.
  bool accepts(const ValidatorInput& input, Caching caching, Worker& worker) const;

  // Likewise, but with what they report of an input that they accept. Nothing is cached.
  std::optional<InputStats> stats_if_legal(const ValidatorInput& input, Worker& worker) const;

  bool can_compose() const { return composer() != nullptr; }

  // Whether that is with an adapter.
  bool is_adapted() const { return can_compose() && composer()->is_adapted; }

  // What the first validator that can makes of these wishes. Null if it gives up.
  std::shared_ptr<const InputDraft> compose(const std::string& wishes,
                                            const std::vector<std::string>& arguments,
                                            Worker& worker) const;

  // Stands for that validator's build.
  const std::string& composer_identity() const { return composer()->program.identity(); }

  // Compiles one ahead of its use.
  static void build_ahead(Toolchain& toolchain, const Tool& tool, bool for_search, Worker& worker) {
    build(toolchain, tool, for_search, worker);
  }

  // Those of `arguments` that are for that validator.
  std::vector<std::string> composing_arguments(const ValidatorCalls& calls) const;

  // An input that a person saved, without spaces at the ends of its lines and empty last lines,
  // unless the validator wants those. `untidy` gives it with them.
  Validation validate_tidied(ValidatorInput& input, const std::function<DataFile()>& untidy,
                             Caching caching, Worker& worker) const;

 private:
  struct Built {
    Program program;
    Protocol protocol;
    bool reports_stats;
    bool composes;
    bool is_adapted = false;  // It has another's header, whose exit codes are not ours.
    std::map<std::string, DataFile> files{};

    bool has_crashed(const ActionResult& run) const;
    void add_option(Command& command, const std::string& option) const;
  };

  static Built build(Toolchain& toolchain, const Tool& tool, bool for_search, Worker& worker);
  const Built* composer() const;
  std::vector<Action> actions(const Built& validator, const ValidatorInput& input,
                              bool wants_stats) const;
  Validation run_all(const ValidatorInput& input, Caching caching, Worker& worker) const;

  ActionCache& actions_;
  Limits limits_;
  std::vector<Built> built_;
  std::vector<std::vector<std::string>> group_arguments_;
};

// Whether the validator, given no arguments, accepts every one of the suite's inputs.
bool accepts_every_test(const Tool& validator, const Problem& problem, const Suite& suite,
                        Engine& engine);

// The property that says whether the validator accepts an input when given a group's arguments.
std::string acceptance_property(const std::vector<std::string>& arguments);

// From a validator's `value`, `property` and `waived` lines.
InputStats parse_stats(std::string_view report);

}  // namespace judge
