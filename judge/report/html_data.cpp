#include "judge/report/html_data.h"

#include <algorithm>
#include <cmath>
#include <nlohmann/json.hpp>
#include <ostream>
#include <set>

#include "judge/base/text.h"
#include "judge/model/scoring.h"
#include "judge/report/html_names.h"
#include "judge/report/scoreboard.h"
#include "judge/report/wording.h"
#include "judge/scoring/result_json.h"

namespace judge {
namespace {

using PageData = nlohmann::ordered_json;

std::string page_text(const PageData& data) { return replace_all(json_text(data), "<", "\\u003c"); }

// For each skipped test, the number (from 1) of the failed test after which it no longer mattered.
// 0 where there is none.
std::vector<std::size_t> causes_of_skips(const Result& result) {
  const std::vector<TestResult>& tests = result.tests;
  std::vector<std::size_t> causes(tests.size());
  if (!result.outline || std::ranges::count(tests, Verdict::skipped, &TestResult::verdict) == 0)
    return causes;
  std::vector<TestResult> so_far(tests.size());
  std::vector<bool> mattered = tests_that_matter(result.outline->scoring, so_far);
  for (std::size_t failed = 0; failed < tests.size(); ++failed) {
    if (!is_failure(tests[failed].verdict)) continue;
    so_far[failed].verdict = tests[failed].verdict;
    std::vector<bool> matters = tests_that_matter(result.outline->scoring, so_far);
    for (std::size_t i = 0; i < tests.size(); ++i) {
      if (mattered[i] && !matters[i]) causes[i] = failed + 1;
    }
    mattered = std::move(matters);
  }
  return causes;
}

// What the page may show of one submission's code. Compilers and interpreters quote it, too.
class CodePolicy {
 public:
  CodePolicy(const Result& result, bool has_others)
      : shows_code_(!result.hides_tests || !has_others) {
    if (shows_code_) return;
    for (const auto& file : result.code) {
      for (const std::string_view line : lines_of(file.second)) lines_.insert(trimmed(line));
    }
  }

  bool shows_code() const { return shows_code_; }

  std::string message(std::string_view text) const {
    if (shows_code_) return printable_lines(text);
    std::vector<std::string> kept;
    for (const std::string_view line : lines_of(text)) {
      if (!is_quote(trimmed(line))) kept.emplace_back(line);
    }
    return printable_lines(join(kept, "\n"));
  }

 private:
  // A line of the code as it is, one behind a margin such as "12 | ", or the marks below one.
  bool is_quote(std::string_view line) const {
    const std::size_t margin = line.find_first_not_of("0123456789 +");
    return lines_.contains(line) || line.find_first_not_of("^~ ") == std::string_view::npos ||
           (margin != std::string_view::npos && line[margin] == '|');
  }

  bool shows_code_;
  std::set<std::string_view> lines_;
};

PageData page_note(const SourceNote& note, const CodePolicy& policy) {
  return {{"message", policy.message(note.message)},
          {"file", printable(note.file)},
          {"line", note.line},
          {"code", policy.shows_code() ? printable_lines(note.code) : ""}};
}

// The line of the first difference, from 0: in the whole file, and in the excerpt.
PageData page_mark(const DifferenceMark& mark, std::string_view excerpt) {
  if (mark.line == 0) return nullptr;
  return {mark.line - 1, std::ranges::count(excerpt.substr(0, mark.offset), '\n')};
}

// [verdict, CPU ms, memory KiB], then the rarer facts if there are any. Lists keep the page small.
PageData page_test(const TestResult& test, const CodePolicy& policy) {
  PageData data{code_of(test.verdict), score_to_json(std::floor(test.cpu_ms * 10) / 10),
                test.memory_kib};
  PageData more;
  if (test.is_close) more["close"] = true;
  if (test.is_reused) more["reused"] = true;
  if (is_partly_right(test)) more["credit"] = test.credit;
  if (!test.message.empty()) more["cause"] = policy.message(test.message);
  if (const auto& excerpts = test.excerpts) {
    more["input"] = printable_lines(excerpts->input);
    more["expected"] = printable_lines(excerpts->expected);
    more["actual"] = printable_lines(excerpts->actual);
    if (!excerpts->whole_output.empty()) more["output"] = printable_lines(excerpts->whole_output);
    more["marks"] = PageData::array({page_mark(excerpts->expected_mark, excerpts->expected),
                                     page_mark(excerpts->actual_mark, excerpts->actual)});
    if (!excerpts->conversation.empty())
      more["conversation"] = printable_lines(excerpts->conversation);
    if (!excerpts->ending.empty()) more["ending"] = printable_lines(excerpts->ending);
    more["stderr"] = policy.message(excerpts->error_output);
  }
  if (const auto& diagnosis = test.diagnosis) {
    more["fault"] = page_note(diagnosis->fault, policy);
    for (const SourceNote& warning : diagnosis->warnings)
      more["warnings"].push_back(page_note(warning, policy));
  }
  if (!more.is_null()) data.push_back(std::move(more));
  return data;
}

PageData page_tests(const Result& result, const CodePolicy& policy) {
  const std::vector<std::size_t> causes = causes_of_skips(result);
  PageData tests = PageData::array();
  for (std::size_t i = 0; i < result.tests.size(); ++i) {
    const TestResult& test = result.tests[i];
    tests.push_back(test.verdict == Verdict::skipped ? PageData(causes[i])
                                                     : page_test(test, policy));
  }
  return tests;
}

PageData page_group(const GroupResult* group) {
  if (group == nullptr || group->verdict == Verdict::skipped) return nullptr;
  return {{"verdict", code_of(group->verdict)}, {"score", format_score(group->score)}};
}

PageData page_row(const Scoreboard& board, const Standing& standing, const std::string& label,
                  const CodePolicy& policy) {
  const Result& result = *standing.result;
  PageData row;
  if (standing.rank) row["rank"] = *standing.rank;
  row["name"] = printable(result.submission);
  row["label"] = printable(label);
  row["language"] = printable(result.language);
  row["sandbox"] = printable(result.sandbox);
  row["verdict"] = code_of(result.verdict);
  row["score"] = score_text(result);
  row["share"] =
      score_to_json(result.lower_is_better ? 0 : result.score.value_or(0) / result.max_score);
  row["passed"] = has_full_marks(result);
  row["limitMs"] = result.limits.time_s * 1000;
  row["limitMib"] = result.limits.memory_mib;
  row["message"] =
      policy.message(result.whole_message.empty() ? own_message(result) : result.whole_message);
  row["command"] = printable(result.command);
  row["explained"] = failures_to_explain(result);

  PageData& groups = row["groups"] = PageData::array();
  for (const GroupResult& group : board.groups) {
    groups.push_back(page_group(scored_group(result, group.name)));
  }
  row["tests"] = page_tests(result, policy);
  PageData& code = row["code"] = PageData::array();
  for (const auto& [name, text] : result.code) {
    if (policy.shows_code())
      code.push_back({{"name", printable(name)}, {"text", printable_lines(text)}});
  }
  return row;
}

void add_outline(PageData& problem, const ProblemOutline& outline) {
  problem["limitMs"] = outline.limits.time_s * 1000;
  problem["limitMib"] = outline.limits.memory_mib;
  if (const auto& reference = outline.reference) {
    problem["reference"] = {{"test", printable(reference->slowest_test)},
                            {"ms", reference->cpu_ms},
                            {"kib", reference->memory_kib}};
  }
  PageData& tests = problem["tests"];
  for (const auto& [index, sample] : outline.samples) {
    tests.at(index)["input"] = printable_lines(sample.input);
    tests.at(index)["answer"] = printable_lines(sample.answer);
  }
  for (const Group* group : shown_groups(outline.scoring)) {
    for (const std::size_t index : group->tests)
      tests.at(index)["groups"].push_back(printable(group->name));
  }
}

PageData page_problem(const Scoreboard& board) {
  PageData groups = PageData::array();
  for (const GroupResult& group : board.groups) {
    groups.push_back({{"name", printable(group.name)}, {"points", format_score(group.points)}});
  }
  PageData tests = PageData::array();
  for (const TestLabel& label : *board.labels) {
    tests.push_back(
        {{"name", printable(label.name)}, {"quoted", printable(shell_quoted(label.name))}});
    if (board.standings.front().result->hides_tests && !label.is_sample)
      tests.back()["hidden"] = true;
  }
  PageData problem{{"name", printable(board.problem)},
                   {"notice", board.is_subset    ? subset_notice
                              : board.has_reused ? reuse_notice
                                                 : ""},
                   {"groups", groups},
                   {"tests", tests}};
  const auto outlined = std::ranges::find_if(board.standings, [&](const Standing& standing) {
    return standing.result->outline && standing.result->labels == board.labels;
  });
  if (outlined != board.standings.end()) add_outline(problem, *outlined->result->outline);
  return problem;
}

void write_page_board(std::ostream& out, const Scoreboard& board, bool has_several) {
  std::vector<std::string> names;
  names.reserve(board.standings.size());
  for (const Standing& standing : board.standings) names.push_back(standing.result->submission);
  const std::vector<std::string> labels = distinct_parts(names);
  out << R"({"problem":)" << page_text(page_problem(board)) << R"(,"rows":[)";
  for (std::size_t i = 0; i < board.standings.size(); ++i) {
    const Standing& standing = board.standings[i];
    out << (i == 0 ? "\n" : ",\n")
        << page_text(page_row(board, standing, labels[i], {*standing.result, has_several}));
  }
  out << "]}";
}

}  // namespace

void write_page_data(std::ostream& out, const std::vector<Result>& results,
                     const std::vector<IgnoredFile>& ignored, std::string_view notice) {
  PageData files = PageData::array();
  for (const IgnoredFile& file : ignored)
    files.push_back({{"path", printable(file.path)}, {"reason", printable(file.reason)}});
  out << R"({"notice":)" << page_text(printable_lines(notice)) << R"(,"ignored":)"
      << page_text(files) << R"(,"boards":[)";
  const std::vector<Scoreboard> boards = scoreboards_of(results);
  for (const Scoreboard& board : boards) {
    if (&board != boards.data()) out << ",\n";
    write_page_board(out, board, results.size() > 1);
  }
  out << "]}";
}

}  // namespace judge
