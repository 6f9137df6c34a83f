#include "judge/formats/convert/export.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>

#include "judge/base/text.h"
#include "judge/formats/convert/read_back.h"
#include "judge/formats/writing/omissions.h"
#include "judge/formats/writing/subtasks.h"
#include "judge/problem/testdata/validation.h"

namespace judge {
namespace {

struct Writer {
  const char* format;
  void (*write)(PackageDraft&);
  bool zips_folder;  // Its zip holds one folder, and not the package's files at the top.
};

constexpr std::array writers{
    Writer{"2025-09", write_kattis, true}, Writer{"legacy", write_kattis, true},
    Writer{"domjudge", write_kattis, false}, Writer{"cms", write_cms, true},
    Writer{"polygon", write_polygon, false}};

// Each format gives validators other arguments, so they must do without.
void choose_validators(PackageDraft& draft, const std::vector<Tool>& tools) {
  const auto has_arguments = [](const TestSpec& test) {
    return std::ranges::any_of(test.validator_calls,
                               [](const ValidatorCall& call) { return !call.arguments.empty(); });
  };
  const bool had_arguments = std::ranges::any_of(draft.problem.data.tests, has_arguments);
  for (const Tool& tool : tools) {
    if (had_arguments && !accepts_every_test(tool, draft.problem, draft.suite, draft.engine)) {
      draft.leave_out(tool.source.name, "it needs arguments that the package does not give");
      continue;
    }
    draft.validators.push_back(tool);
    if (had_arguments && draft.format != "cms" && draft.format != "polygon")
      draft.warn("the validators lose their arguments, so they may check less");
  }
}

}  // namespace

std::vector<std::string> export_formats() {
  std::vector<std::string> names;
  std::ranges::transform(writers, std::back_inserter(names), &Writer::format);
  return names;
}

std::vector<std::string> export_problem(const Problem& problem, const Prepared& prepared,
                                        const ExportOptions& options, Destination& destination,
                                        Engine& engine) {
  const Writer& writer = *std::ranges::find(writers, options.format, &Writer::format);
  PackageDraft draft{problem, prepared.suite, engine, options.format,
                     destination.make_draft(writer.zips_folder)};
  find_subtasks(draft);
  if (draft.subtasks.empty()) draft.refuse("it has no tests that count");
  choose_validators(draft, prepared.tools.validators);
  writer.write(draft);
  warn_of_omissions(draft);
  if (options.format == "domjudge" && !destination.is_zip())
    draft.warn("DOMjudge takes a zip; for one, end the destination's name in .zip");
  read_back(draft, options.runs_reference);
  return draft.warnings;
}

}  // namespace judge
