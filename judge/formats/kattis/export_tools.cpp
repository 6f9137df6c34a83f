#include <fmt/format.h>

#include "judge/formats/kattis/export_draft.h"
#include "judge/formats/kattis/export_programs.h"

namespace judge {
namespace {

// These scripts give a testlib program the Kattis calling convention.
constexpr const char* testlib_build = R"(#!/bin/sh
exec c++ -std=c++20 -O2 -o program ./*.cpp
)";

constexpr const char* testlib_validator_run = R"(#!/bin/sh
"${0%/*}/program" "$@" && exit 42
exit 43
)";

constexpr const char* testlib_checker_run = R"(#!/bin/sh
input=$1 answer=$2 feedback=$3
shift 3
cat > "$feedback/output" || exit 1
"${0%/*}/program" "$input" "$feedback/output" "$answer" "$@" 2> "$feedback/judgemessage.txt"
status=$?
rm "$feedback/output"
grep -q "^partially correct" "$feedback/judgemessage.txt" && exit 1
case $status in
  0) exit 42 ;;
  1 | 2 | 4 | 8) exit 43 ;;
  *) exit 1 ;;
esac
)";

FileTexts tool_files(const PackageDraft& draft, const Tool& tool, const char* testlib_run) {
  const Source& source = tool.source;
  FileTexts files = portable_files(source);
  if (tool.protocol == Protocol::testlib) {
    if (source.language != "cpp") draft.refuse(source.name + " follows testlib but is not in C++");
    files["build"] = testlib_build;
    files["run"] = testlib_run;
  }
  const bool is_usual = source.language == script_language || is_c_family(source) ||
                        extension_of(source.units.front()).starts_with(".py");
  if (!is_usual && !draft.is_legacy()) {
    draft.refuse(source.name + " is not in C, C++ or Python, as 2025-09 demands of validators");
  }
  return files;
}

}  // namespace

void write_tools(PackageDraft& draft, const std::vector<Tool>& validators) {
  std::set<std::string> names;
  for (const Tool& validator : validators) {
    const std::string name = unique_name(fs::path(validator.source.name).stem(), names);
    write_folder(draft.root / "input_validators" / name,
                 tool_files(draft, validator, testlib_validator_run));
  }
  if (validators.empty()) draft.warnings.emplace_back("the format demands an input validator");

  const Suite& suite = draft.suite;
  const std::optional<Tool>& judge = suite.interactor ? suite.interactor : suite.checker;
  if (!judge) return;
  if (judge->protocol == Protocol::testlib && (suite.interactor || draft.gives_credit)) {
    draft.refuse(fmt::format("{} is a testlib {}; rewrite it with checker.h", judge->source.name,
                             suite.interactor ? "interactor" : "checker that gives points"));
  }
  write_folder(
      draft.root / (draft.is_legacy() ? "output_validators/validator" : "output_validator"),
      tool_files(draft, *judge, testlib_checker_run));
}

}  // namespace judge
