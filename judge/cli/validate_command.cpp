#include <fmt/format.h>

#include <nlohmann/json.hpp>

#include "judge/base/error.h"
#include "judge/base/saved_text.h"
#include "judge/base/text.h"
#include "judge/cli/commands.h"
#include "judge/cli/session.h"
#include "judge/problem/testdata/grouping.h"
#include "judge/problem/testdata/tools.h"
#include "judge/problem/testdata/validation.h"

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

void print_validation(Terminal& terminal, const std::string& file, const Validation& validation,
                      const std::vector<std::string>& groups) {
  terminal.out << printable(file) << ": ";
  if (!validation.is_legal) {
    terminal.out << paint(terminal, Tone::bad, "illegal") << ": "
                 << printable_lines(validation.complaint) << '\n';
    return;
  }
  terminal.out << paint(terminal, Tone::good, "legal")
               << (groups.empty() ? "" : ", in " + printable(join(groups, ", "))) << '\n';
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
  std::vector<Validation> validations(arguments.files.size());
  engine.executor.for_each(validations.size(), [&](std::size_t item, Worker& worker) {
    const auto cleaned = [&](Cleaning cleaning) {
      return DataFile::holding(cleaned_copy(arguments.files[item], cleaning));
    };
    ValidatorInput input{.file = cleaned(Cleaning::white_space), .name = arguments.files[item]};
    // Those of the last test, which usually has the widest bounds.
    if (!problem.data.tests.empty() && tools.front().protocol != Protocol::kattis)
      input.calls = problem.data.tests.back().validator_calls;
    validations[item] = validators.validate_tidied(
        input, [&] { return cleaned(Cleaning::line_ends); }, Caching::off, worker);
  });

  auto listed = nlohmann::ordered_json::array();
  Exit code = Exit::success;
  for (std::size_t i = 0; i < validations.size(); ++i) {
    const Validation& validation = validations[i];
    const std::vector<std::string> groups = groups_of(problem, validation);
    if (!validation.is_legal) code = Exit::fell_short;
    listed.push_back({{"file", arguments.files[i]},
                      {"valid", validation.is_legal},
                      {"groups", groups},
                      {"message", validation.complaint}});
    if (!session.options().json)
      print_validation(session.terminal(), arguments.files[i], validation, groups);
  }
  if (session.options().json) session.print_json({{"problem", problem.id}, {"files", listed}});
  return code;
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
