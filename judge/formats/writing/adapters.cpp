#include "judge/formats/writing/adapters.h"

#include <fmt/format.h>

#include <algorithm>

#include "judge/base/text.h"
#include "judge/formats/common/inlined.h"
#include "judge/formats/writing/subtasks.h"

namespace judge {
namespace {

constexpr const char* c_comparer =
#include "compare.c.inc"
    ;

constexpr std::size_t max_fixed_arguments = 63;

std::optional<Credit> credit_setting(const PackageDraft& draft, const Tool& tool) {
  if (ignores_credit(draft.suite.scoring)) return std::nullopt;
  return may_give_credit(draft, tool) ? draft.credit : Credit::none;
}

bool is_python(const Source& source) {
  return source.language == "python" || source.language == "pypy";
}

}  // namespace

ProgramFile as_one_file(const PackageDraft& draft, const Source& source, bool leaves_testlib_out) {
  constexpr const char* mark = "#include JUDGE_TESTLIB\n";
  Source copy = source;
  for (auto& [name, text] : copy.files) {
    if (leaves_testlib_out && fs::path(name).filename() == "testlib.h") text = mark;
  }
  const FileTexts files = portable_files(copy);
  if (files.size() != 1 || source.language == script_language)
    draft.refuse(source.name + " is several files, and the format needs it as one");
  const auto& [name, text] = *files.begin();
  const std::string extension = extension_of(name);
  return {source.language, extension.starts_with(".py") ? ".py" : extension,
          replace_all(text, mark, "#include \"testlib.h\"\n")};
}

bool can_be_adapted(const Source& source) {
  return source.language != script_language && (is_python(source) || is_c_family(source)) &&
         portable_files(source).size() == 1;
}

ProgramFile adapted(PackageDraft& draft, const Tool& tool, const Adaptation& adaptation) {
  if (!can_be_adapted(tool.source))
    draft.refuse(tool.source.name +
                 " needs an adapter, and judge has those only for one file of C, C++ or Python 3" +
                 (draft.is_credit_assumed && tool.protocol == adaptation.called_as
                      ? draft.credit_advice()
                      : ""));
  if (adaptation.arguments.size() > max_fixed_arguments)
    draft.refuse(
        fmt::format("{} has more than {} arguments", tool.source.name, max_fixed_arguments));
  if (draft.is_credit_assumed && may_give_credit(draft, tool) && tool.protocol == Protocol::kattis)
    draft.warn(tool.source.name +
               " may give a share in the package, but points in score.txt are a judge error" +
               draft.credit_advice());
  const bool has_own_scale = tool.protocol == Protocol::testlib && tool.credit.full_points;
  return in_adapter(as_one_file(draft, tool.source, adaptation.leaves_testlib_out),
                    {.adaptation = adaptation,
                     .speaks = tool.protocol,
                     .credit = credit_setting(draft, tool),
                     .full_points = has_own_scale ? *tool.credit.full_points : draft.full_points,
                     .takes_percent = tool.credit.takes_percent});
}

const Tool& checker_or_comparer(const PackageDraft& draft) {
  static const Tool comparer{{"compare.c", "c", {{"compare.c", c_comparer}}, {"compare.c"}}};
  return draft.suite.task.checker ? *draft.suite.task.checker : comparer;
}

}  // namespace judge
