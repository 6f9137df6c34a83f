#include "judge/report/html_parts.h"

#include <fmt/format.h>

#include "judge/base/files.h"
#include "judge/base/text.h"
#include "judge/model/source.h"

namespace judge {
namespace {

// More than these start closed, unless they explain a group.
constexpr std::size_t max_open_failures = 3;

constexpr std::size_t max_listed_lines = 3000;

// A line of the code as it is, one behind a margin such as "12 | ", or the marks below one.
bool is_quote_of(const Result& result, std::string_view line) {
  const std::size_t margin = line.find_first_not_of("0123456789 +");
  if (line.find_first_not_of("^~ ") == std::string_view::npos ||
      (margin != std::string_view::npos && line[margin] == '|'))
    return true;
  return std::ranges::any_of(result.code, [&](const auto& file) {
    return file.second.find(line) != std::string::npos &&
           std::ranges::count(lines_of(file.second), line, trimmed) > 0;
  });
}

PageData excerpts_data(const std::vector<Excerpt>& excerpts) {
  PageData data = PageData::array();
  for (const auto& [label, text, offset, size] : excerpts) {
    data.push_back({{"label", replace_all(std::string(label), " ", "-")},
                    {"caption", label},
                    {"before", text.substr(0, offset)},
                    {"marked", text.substr(offset, size)},
                    {"after", text.substr(offset + size)}});
  }
  return data;
}

PageData groups_data(const Result& result) {
  PageData groups = PageData::array();
  for (std::size_t i = 0; i < result.groups.size(); ++i) {
    const GroupResult& group = result.groups[i];
    groups.push_back({{"verdict", badge_data(group.verdict)},
                      {"name", group.name},
                      {"points", group.points > 0 ? points_text(group.score, group.points) : ""},
                      {"why", why_group_lost(result, i)}});
  }
  return groups;
}

// Such as "Tests: 12 accepted, 1 wrong answer, 4 skipped".
std::string test_counts_text(const Result& result) {
  std::map<Verdict, std::size_t> counts;
  for (const TestResult& test : result.tests) ++counts[test.verdict];
  std::vector<std::string> parts;
  parts.reserve(counts.size());
  for (const auto& [verdict, count] : counts)
    parts.push_back(fmt::format("{} {}", count, describe(verdict)));
  const bool has_skips = counts.contains(Verdict::skipped) && result.score;
  return fmt::format("Tests: {}{}.", join(parts, ", "),
                     has_skips ? " (they could not change the score)" : "");
}

PageData failure_data(const Result& result, std::size_t index, bool is_open, ShowCode code) {
  const TestResult& test = result.tests[index];
  std::vector<Excerpt> account = account_of(result, index, SampleText::whole);
  for (Excerpt& excerpt : account) {
    if (is_listed(excerpt.label, "cause warning hint fault stderr"))
      excerpt.text = page_message(result, std::move(excerpt.text), code);
  }
  const std::string cause = page_message(result, test.message, code);
  return {{"index", index},
          {"is_open", is_open},
          {"verdict", badge_data(test.verdict)},
          {"name", result.labels->at(index).name},
          {"cause", head_of(cause.substr(0, cause.find('\n')), 1, 200)},
          {"excerpts", excerpts_data(account)}};
}

// Those of which nothing more is known, as of hidden tests, share a line for each verdict and
// cause.
void add_failures(PageData& account, const Result& result, ShowCode code) {
  const std::vector<std::size_t> explained = failures_to_explain(result);
  std::map<std::pair<Verdict, std::string>, std::vector<std::string>> named;
  PageData& failures = account["failures"];
  for (std::size_t i = 0; i < result.tests.size(); ++i) {
    const TestResult& test = result.tests[i];
    if (!is_failure(test.verdict)) continue;
    const bool explains = std::ranges::count(explained, i) > 0;
    const bool is_hidden = result.hides_tests && !result.labels->at(i).is_sample;
    if (has_evidence(test) || (explains && !is_hidden && !test.message.empty())) {
      failures.push_back(
          failure_data(result, i, explains || failures.size() < max_open_failures, code));
    } else {
      named[{test.verdict, is_hidden ? test.message : ""}].push_back(result.labels->at(i).name);
    }
  }
  for (const auto& [kind, names] : named)
    account["named"].push_back({{"verdict", badge_data(kind.first)},
                                {"names", join(names, ", ")},
                                {"cause", kind.second.empty() ? "" : ": " + kind.second}});
}

}  // namespace

PageData badge_data(Verdict verdict) {
  return {{"code", code_of(verdict)}, {"words", describe(verdict)}};
}

std::string test_content_html(const TestLabel& label, const ProblemOutline* outline,
                              std::size_t index) {
  std::vector<Excerpt> parts{{"input file", label.input}, {"answer file", label.answer}};
  if (outline != nullptr && outline->samples.contains(index)) {
    const ProblemOutline::Sample& sample = outline->samples.at(index);
    parts = {{"arguments", sample.arguments}, {"input", sample.input}, {"answer", sample.answer}};
  }
  std::erase_if(parts, [](const Excerpt& part) { return part.text.empty(); });
  return filled_template("excerpts.html", {{"excerpts", excerpts_data(parts)}});
}

std::string listing_html(const std::string& name, std::string_view text,
                         const std::set<std::size_t>& marked) {
  PageData lines = PageData::array();
  const std::string start = head_of(text, max_listed_lines, max_shown_bytes);
  for (std::string_view line : lines_of(start)) {
    if (line.ends_with('\r')) line.remove_suffix(1);
    lines.push_back(
        {{"text", std::string(line) + '\n'}, {"is_marked", marked.contains(lines.size() + 1)}});
  }
  return filled_template("listing.html", {{"name", name}, {"lines", std::move(lines)}});
}

std::string page_message(const Result& result, std::string text, ShowCode code) {
  if (const fs::path path = result.submission; path.has_extension()) {
    text = replace_all(std::move(text), result.submission, path.filename().native());
    for (const auto& file : result.code) {
      const fs::path name = fs::path(file.first).filename();
      text = replace_all(std::move(text), (path.parent_path() / name).native(), name.native());
    }
  }
  if (code == ShowCode::yes) return text;
  std::vector<std::string> kept;
  for (const std::string_view line : lines_of(text)) {
    if (!is_quote_of(result, trimmed(line))) kept.emplace_back(line);
  }
  return join(kept, "\n");
}

bool has_evidence(const TestResult& test) { return test.excerpts || test.diagnosis; }

std::string account_html(const Result& result, ShowCode code, ShowGroups groups) {
  PageData account = PageData::object();
  if (was_run(result)) {
    // A lone group says more than the failures do only where tests were partly right.
    account["has_groups"] =
        result.score && (groups == ShowGroups::all || !has_full_marks(result)) &&
        (result.groups.size() > 1 || std::ranges::any_of(result.tests, is_partly_right));
    account["groups"] = groups_data(result);
    account["counts"] = test_counts_text(result);
    if (result.language != outputs_language)
      account["time"] = {{"slowest", time_text(slowest_ms(result))},
                         {"limit", time_text(1000 * result.limits.time_s)}};
    add_failures(account, result, code);
  }
  const std::string message(result.whole_message.empty() ? own_message(result)
                                                         : result.whole_message);
  if (!message.empty() && (!result.score || failures_to_explain(result).empty())) {
    const std::string_view label = was_run(result) ? "message" : describe(result.verdict);
    account["message"]["excerpts"] = excerpts_data({{label, page_message(result, message, code)}});
  }
  for (const auto& [name, text] : result.code) {
    if (code == ShowCode::yes) account["listings"].push_back(listing_html(name, text));
  }
  return filled_template("account.html", account);
}

}  // namespace judge
