#include <fmt/format.h>

#include <nlohmann/json.hpp>

#include "judge/base/error.h"
#include "judge/base/saved_text.h"
#include "judge/cli/commands.h"
#include "judge/cli/session.h"
#include "judge/problem/testdata/grouping.h"
#include "judge/problem/testdata/tools.h"
#include "judge/problem/testdata/validation.h"
#include "judge/report/commands/validate.h"

namespace judge {
namespace {

struct ValidateArguments {
  std::string problem;
  std::vector<std::string> files;
};

// Where groups list their tests, an input has none by itself.
std::vector<std::string> groups_of(const Problem& problem, const Validation& validation) {
  std::vector<std::string> names;
  if (!problem.policy.assigns_groups || !validation.is_legal) return names;
  for (const Group& group : problem.scoring.groups) {
    if (belongs_to(group, {}, validation.stats)) names.push_back(group.name);
  }
  return names;
}

Exit validate_inputs(Session& session, const ValidateArguments& arguments) {
  const Problem problem = session.problem(arguments.problem);
  Engine& engine = session.engine();
  const std::vector<Tool> tools = load_tools(problem, engine).validators;
  if (tools.empty()) {
    throw UsageError(fmt::format(
        "{} has no validator that judge can run{}", problem.id,
        !problem.origin.workspace ? "" : "; write generators/" + problem.id + "/validator.cpp"));
  }
  const Validators validators(engine, problem, tools);
  ValidationReport report{problem.id, std::vector<ValidatedInput>(arguments.files.size())};
  engine.executor.for_each(report.inputs.size(), [&](std::size_t item, Worker& worker) {
    const auto cleaned = [&](Cleaning cleaning) {
      return DataFile::holding(cleaned_copy(arguments.files[item], cleaning));
    };
    ValidatorInput input{.file = cleaned(Cleaning::white_space), .name = arguments.files[item]};
    // Those of the last test, which usually has the widest bounds.
    if (!problem.data.tests.empty() && tools.front().protocol != Protocol::kattis)
      input.calls = problem.data.tests.back().validator_calls;
    const Validation validation = validators.validate_tidied(
        input, [&] { return cleaned(Cleaning::line_ends); }, Caching::off, worker);
    report.inputs[item] = {arguments.files[item], validation.is_legal, validation.complaint,
                           groups_of(problem, validation)};
  });

  session.present(report, validation_json, write_validation);
  return std::ranges::all_of(report.inputs, &ValidatedInput::is_legal) ? Exit::success
                                                                       : Exit::fell_short;
}

}  // namespace

CliCommand validate_command() {
  auto arguments = std::make_shared<ValidateArguments>();
  return {.name = "validate",
          .summary = "Say whether inputs are legal, and in which groups they fall",
          .examples = {"judge validate office my.in"},
          .parameters = {{"PROBLEM", &arguments->problem, "An id, or a package's folder or archive",
                          "", true},
                         {"FILE", &arguments->files, "Input files", "", true}},
          .run = [arguments](Session& session) { return validate_inputs(session, *arguments); }};
}

}  // namespace judge
