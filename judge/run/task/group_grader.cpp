#include "judge/run/task/group_grader.h"

#include <fmt/format.h>

#include <cmath>
#include <set>

#include "judge/base/error.h"
#include "judge/base/text.h"

namespace judge {
namespace {

std::optional<Member> parse_member(const ActionResult& run) {
  if (!run.outcome.exited_with(0) || run.output.size > DataFile::max_inline_bytes)
    return std::nullopt;
  const std::vector<std::string> words = words_of(run.output.text());
  if (words.size() != 2 || !std::set<std::string>{"AC", "WA", "RTE", "TLE"}.contains(words[0]))
    return std::nullopt;
  char* end = nullptr;
  const double score = std::strtod(words[1].c_str(), &end);
  if (*end != '\0' || !std::isfinite(score)) return std::nullopt;
  return Member{verdict_from_code(words[0]).value_or(Verdict::judge_error), score};
}

}  // namespace

GroupGrader group_grader_of(Engine& engine, const Suite& suite) {
  if (!suite.task.group_grader) return {};
  return [&engine, program = engine.build_tool(suite.task.group_grader->source),
          limits = suite.tool_limits](const Group& group, const std::vector<Member>& members) {
    std::string lines;
    for (const Member& member : members) {
      // The format knows only four verdicts.
      const bool is_crash =
          member.verdict == Verdict::memory_limit || member.verdict == Verdict::output_limit;
      lines += fmt::format("{} {}\n", is_crash ? "RTE" : code_of(member.verdict), member.score);
    }
    const Action action{
        .program = program,
        .command = program.command(limits, group.grader_arguments),
        .input = DataFile::holding(lines),
        .subject = "the group " + group.name,
        .may_reuse = [](const ActionResult& run) { return parse_member(run).has_value(); }};
    const ActionResult run = engine.executor.run(
        [&](Worker& worker) { return engine.actions.run(action, engine.grading, worker); });
    if (const std::optional<Member> member = parse_member(run)) return *member;
    throw ToolError(
        fmt::format("on the group {}: {}\nIt printed \"{}\"; a grader must print AC, WA, RTE or "
                    "TLE and a score, and exit with 0.",
                    group.name, describe_failure(action, run),
                    head_of(read_at(run.output.open(), 0, 200), 2, 100)));
  };
}

}  // namespace judge
