#include "judge/formats/domjudge/write.h"

#include <fmt/format.h>

#include "judge/config/yaml.h"
#include "judge/formats/common/inlined.h"
#include "judge/formats/domjudge/systems.h"
#include "judge/formats/kattis/write_parts.h"
#include "judge/formats/writing/adapters.h"
#include "judge/formats/writing/statements.h"
#include "judge/formats/writing/subtasks.h"

namespace judge {
namespace {

void require_domjudge_tools(const PackageDraft& draft) {
  const Task<Tool>& task = draft.suite.task;
  if (task.interactor() != nullptr && draft.credit == Credit::share)
    draft.refuse(
        "its interactor may give a share, and DOMjudge cannot tell it what the test is worth; "
        "export --format 2025-09, legacy or cms can");
  for (const Tool* const tool : task.programs()) {
    const Source& source = tool->source;
    if (source.language != script_language && portable_files(source).size() > 1)
      draft.refuse(source.name + " is several files, of which DOMjudge would build only one");
    if (can_be_adapted(source)) continue;
    if (draft.credit != Credit::none ||
        (tool == task.interactor() && !draft.common_arguments().empty()))
      draft.refuse(
          source.name +
          " needs an adapter in DOMjudge, and judge has those only for C, C++ and Python 3");
  }
}

// DOMjudge shows one statement, and hands out the others with the attachments.
void write_domjudge_statements(PackageDraft& draft) {
  bool is_main = true;
  for (const ExportedStatement& statement : statements_of(draft, has_pdf)) {
    const std::string stem = std::exchange(is_main, false)
                                 ? "problem"
                                 : "attachments/problem." + statement.translation.language;
    if (const std::optional<std::string> pdf = as_pdf(draft, statement)) {
      draft.write(stem + ".pdf", *pdf);
    } else if (statement.text) {
      draft.write(stem + ".html", html_page(*statement.text));
      draft.warn("the statement is an HTML page instead");
    }
  }
}

// DOMjudge takes only one word after "custom", and silently compares tokens if there are more.
Yaml domjudge_problem_yaml(PackageDraft& draft) {
  const Task<Tool>& task = draft.suite.task;
  Yaml yaml = legacy_problem_yaml(draft);
  if (!has_output_validator(draft)) return yaml;
  yaml["validation"] = task.interactor() != nullptr ? "custom interactive" : "custom";
  if (task.max_passes > 1)
    yaml["type"] = is_pass_fail(draft) ? "pass-fail multi-pass" : "scoring multi-pass";
  return yaml;
}

// 8.3 would accept a submission after its first pass. It refuses the upload if the validator is in
// the folder that only later releases know.
void keep_from_single_pass_release(PackageDraft& draft) {
  fs::rename(draft.root / "output_validators/validator", draft.root / "output_validator");
  fs::remove(draft.root / "output_validators");
  draft.warn("several passes need DOMjudge 9.0; 8.3 will say that it finds no validator");
}

void write_domjudge(PackageDraft& draft) {
  settle_kattis_credit(draft);
  require_domjudge_tools(draft);
  write_kattis_tools(draft);
  // There, a folder scores rightly only if it is all or nothing.
  const GroupFolders groups = write_kattis_tests(draft, [&](const Group& subtask) {
    return subtask.aggregate != Aggregate::min || draft.credit != Credit::none;
  });
  write_kattis_submissions(draft, groups);
  write_domjudge_statements(draft);
  draft.write_attachments("attachments");
  draft.write("problem.yaml", yaml_text(domjudge_problem_yaml(draft)));
  draft.write(".timelimit", fmt::format("{}\n", draft.suite.limits.time_s));
  draft.write("domjudge-problem.ini", fmt::format("timelimit = {}\n", draft.suite.limits.time_s));
  if (!is_pass_fail(draft))
    draft.warn(
        fmt::format("DOMjudge 8.3 and 9.0 have no scores: there a submission is correct if it "
                    "passes every test{}",
                    draft.credit == Credit::share ? " with full credit" : ""));
  if (draft.suite.task.max_passes > 1) keep_from_single_pass_release(draft);
}

}  // namespace

Target domjudge_target() {
  using enum Feature;
  return {.name = "domjudge",
          .features = {checker_after_interactor, passes, best_test, size_limits, pass_fail},
          .write = write_domjudge,
          .packing = Packing::only_as_zip,
          .systems = domjudge_systems(),
          .write_contest = write_kattis_contest};
}

}  // namespace judge
