#include <fmt/format.h>

#include <algorithm>

#include "judge/base/text.h"
#include "judge/formats/common/inlined.h"
#include "judge/formats/kattis/write_parts.h"
#include "judge/formats/writing/adapters.h"
#include "judge/formats/writing/subtasks.h"

namespace judge {
namespace {

// The format has one output validator, so this is the interactor and then the checker.
constexpr const char* run_both = R"(#!/bin/sh
{}
status=$?
[ $status = 42 ] || exit $status
exec < "$3/log" >&2
{}
status=$?
[ $status = 42 ] || rm -f "$3"/score*.txt
exit $status
)";

bool needs_adapter(const PackageDraft& draft, const Tool& tool) {
  if (tool.protocol != Protocol::kattis || passes_scale(draft) || draft.full_points > 0 ||
      draft.guards_against_credit())
    return true;
  // A mean has become a sum, in which points would weigh more.
  if (draft.is_credit_assumed &&
      std::ranges::count(draft.subtasks, Aggregate::average, &Group::aggregate) > 0)
    return true;
  // Some systems of the legacy format give an interactor no arguments.
  const bool needs_arguments = is_legacy(draft) && draft.suite.task.interactor() != nullptr &&
                               !draft.common_arguments().empty();
  const bool drops_credit = ignores_credit(draft.suite.scoring) && !is_pass_fail(draft);
  return (needs_arguments || drops_credit) && can_be_adapted(tool.source);
}

FileTexts unchanged_tool(const PackageDraft& draft, const Source& source) {
  const bool is_usual = source.language == script_language || is_c_family(source) ||
                        source.language == "python" || source.language == "pypy";
  if (!is_usual && !is_legacy(draft))
    draft.refuse(source.name +
                 " is not in C, C++ or Python 3, as the format demands of validators");
  return portable_files(source);
}

ProgramFile adapted_judge(PackageDraft& draft, const Tool& tool, const std::string& role) {
  return adapted(draft, tool,
                 {.role = role,
                  .arguments = draft.common_arguments(),
                  .takes_scale = passes_scale(draft) && may_give_credit(draft, tool)});
}

FileTexts interactor_then_checker(PackageDraft& draft) {
  const Task<Tool>& task = draft.suite.task;
  const Tool& checker = task.checker.value();
  if (may_give_credit(draft, *task.interactor()) &&
      (may_give_credit(draft, checker) || checker.protocol == Protocol::kattis))
    draft.refuse("a checker follows its interactor, so only that may give partial credit");
  if (draft.has_arguments_by_test())
    draft.refuse("its interactor and its checker cannot both get arguments for each test");
  FileTexts files{{"build", "#!/bin/sh\nset -e\n"}};
  // Returns the command that runs it.
  const auto add = [&](const Tool& tool, const std::string& role) {
    const ProgramFile file = adapted_judge(draft, tool, role);
    const std::string name = role + file.extension;
    files[name] = file.text;
    const bool is_python = file.extension == ".py";
    if (!is_python)
      files["build"] += fmt::format("{} -O2 -o {} {} -lm\n",
                                    file.language == "c" ? "cc" : "c++ -std=gnu++20", role, name);
    return fmt::format(R"({}"${{0%/*}}/{}" {})", is_python ? "python3 " : "",
                       is_python ? name : role,
                       may_give_credit(draft, tool) ? R"("$@")" : R"("$1" "$2" "$3")");
  };
  const std::string first = add(*task.interactor(), "interactor");
  files["run"] = fmt::format(run_both, first, add(checker, "checker"));
  return files;
}

FileTexts output_validator(PackageDraft& draft) {
  const Task<Tool>& task = draft.suite.task;
  if (task.interactor() && task.checker) return interactor_then_checker(draft);
  const Tool& tool = task.interactor() ? *task.interactor() : checker_or_comparer(draft);
  if (!needs_adapter(draft, tool)) return unchanged_tool(draft, tool.source);
  const char* const role = task.interactor() ? "interactor" : "checker";
  const ProgramFile file = adapted_judge(draft, tool, role);
  return {{role + file.extension, file.text}};
}

}  // namespace

bool passes_scale(const PackageDraft& draft) {
  if (!is_legacy(draft) || draft.credit == Credit::none) return false;
  // A checker of points may give a share too, but one that cannot be adapted goes as it is.
  return draft.credit == Credit::share ||
         can_be_adapted(draft.suite.task.programs().front()->source);
}

bool has_output_validator(const PackageDraft& draft) {
  return !draft.suite.task.uses_builtin_checker() ||
         std::ranges::any_of(draft.suite.tests, [](const TestCase& test) {
           const CompareOptions& options = test.checker_options.comparison;
           return options.line_sensitive || options.exact_lines || options.trimmed_lines;
         });
}

std::vector<std::string> unadapted_arguments(const PackageDraft& draft) {
  const Task<Tool>& task = draft.suite.task;
  const bool is_adapted = task.interactor() != nullptr
                              ? task.checker || needs_adapter(draft, *task.interactor())
                              : task.checker && needs_adapter(draft, *task.checker);
  return is_adapted ? std::vector<std::string>() : draft.common_arguments();
}

void write_kattis_tools(PackageDraft& draft) {
  std::set<std::string> names;
  for (const Tool& validator : draft.validators) {
    const std::string name = unique_name(fs::path(validator.source.name).stem(), names);
    const fs::path folder = draft.root / "input_validators" / name;
    if (validator.protocol == Protocol::kattis) {
      write_folder(folder, unchanged_tool(draft, validator.source));
    } else {
      const ProgramFile file = adapted(draft, validator, {.role = "validator"});
      write_file(folder / (name + file.extension), file.text);
    }
  }
  if (!draft.validators.empty() && draft.has_validator_arguments())
    draft.warn("the validators lose their arguments, so they may check less");
  if (const std::optional<Tool>& grader = draft.suite.task.group_grader)
    write_folder(draft.root / "graders/grader", portable_files(grader->source));
  if (has_output_validator(draft))
    write_folder(
        draft.root / (is_legacy(draft) ? "output_validators/validator" : "output_validator"),
        output_validator(draft));
}

}  // namespace judge
