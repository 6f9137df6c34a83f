#include "judge/report/html.h"

#include <unistd.h>

#include <cstdlib>
#include <nlohmann/json.hpp>

#include "judge/base/text.h"
#include "judge/report/html_names.h"
#include "judge/tests/support/results.h"

namespace judge {
namespace {

bool succeeds(const std::string& command) { return std::system(command.c_str()) == 0; }

std::string page_of(const std::vector<Result>& results,
                    const std::vector<IgnoredFile>& ignored = {}, std::string_view notice = "") {
  std::ostringstream out;
  write_html(out, results, ignored, notice);
  return out.str();
}

// A page's policy allows no script but its own, so the visitor works from a page around them.
std::string framed_with_visitor(const std::map<std::string, std::string>& pages) {
  std::string frames = "<!DOCTYPE html><meta charset=utf-8><script>" +
                       read_file(JUDGE_SOURCE_DIR "/judge/report/page/visit_test.js") + "</script>";
  for (const auto& [id, page] : pages) {
    frames += "<iframe width=1200 height=600 id=" + id + " srcdoc=\"" +
              replace_all(replace_all(page, "&", "&amp;"), "\"", "&quot;") + "\"></iframe>";
  }
  return frames;
}

std::map<std::string, std::string> seen_in_chromium(
    const std::map<std::string, std::string>& pages) {
  const TempDir folder;
  write_file(folder.path() / "visit.html", framed_with_visitor(pages));
  const std::string command =
      "cd " + shell_quoted(folder.path().string()) +
      " && chromium --headless --disable-gpu --disable-quic --no-first-run"
      " --disable-background-networking --disable-component-update --disable-sync"
      " --window-size=1300,2000 --user-data-dir=profile" +
      (geteuid() == 0 ? " --no-sandbox" : "") + " --dump-dom visit.html >dom 2>log";
  EXPECT_TRUE(succeeds(command)) << read_file(folder.path() / "log");
  const std::string dom = read_file(folder.path() / "dom");
  const std::size_t start = dom.find('{', dom.rfind("<body>"));
  return nlohmann::ordered_json::parse(dom.substr(start, dom.rfind("</body>") - start));
}

std::string in_moodle(const std::string& student) {
  return "CS101 Algorithms-Homework 3-4711/" + student + "_assignsubmission_file_/sum.py";
}

// Python's limits, a sample that is longer than an excerpt, and more tests than a phone can show.
Result hand_in(Result result) {
  static const auto labels = [&] {
    auto all = std::make_shared<std::vector<TestLabel>>(*result.labels);
    while (all->size() < 40) all->push_back({"generated/more-" + std::to_string(all->size())});
    return all;
  }();
  ProblemOutline outline{.limits = {.time_s = 2}, .scoring = {.name = "full"}};
  while (outline.scoring.tests.size() < 40)
    outline.scoring.tests.push_back(outline.scoring.tests.size());
  outline.samples[0] = {"1\n2\n3\n4\n5\n6\n7\n8", "36"};
  outline.reference = {"generated/large 1", 37, 3072};
  result.outline = std::make_shared<ProblemOutline>(outline);
  result.labels = labels;
  result.language = "python";
  result.limits = {.time_s = 7, .memory_mib = 300};
  result.code = {{"sum.py", "secret = 1\nprint(secret)"}};
  result.tests.resize(40, result.verdict == Verdict::accepted ? result.tests[0] : TestResult{});
  return result;
}

Result failing_the_sample(const std::string& name) {
  Result result = unrun_result(name, Verdict::wrong_answer, "sample/1: expected 36");
  result.tests[0] = {
      .verdict = Verdict::wrong_answer, .cpu_ms = 20, .memory_kib = 9216, .message = "expected 36"};
  result.tests[0].excerpts = std::make_shared<FailureExcerpts>(
      FailureExcerpts{.input = "1\n2\n…",
                      .expected = "36",
                      .actual = "…\nb\n…",
                      .error_output = "line 2\n    print(secret)\n    ^^^^^\nOops",
                      .expected_mark = {1, 0},
                      .actual_mark = {2, 4},
                      .conversation = "> ? 1\n< 5",
                      .whole_output = "a\nb\nc"});
  result.tests[0].diagnosis = std::make_shared<Diagnosis>(
      Diagnosis{"IndexError", {"no such index", "sum.py", 2, "print(secret)"}});
  return hand_in(result);
}

std::vector<Result> class_results() {
  Result broken = unrun_result(in_moodle("Bo Chen_104"), Verdict::compile_error, "first\n…");
  broken.whole_message =
      "first\n    2 | print(secret)\n      | ^~~\n" + std::string(300, 'x') + " last";
  std::vector<Result> results{
      hand_in(accepted_result(in_moodle("Alice Cedar_170"))),
      hand_in(wrong_result(in_moodle("Chloé Łukasiewicz-Vandenberghe de la Cruz_102"))),
      failing_the_sample(in_moodle("Dev Rao_103")), hand_in(broken)};
  for (const Verdict verdict : {Verdict::time_limit, Verdict::runtime_error, Verdict::judge_error})
    results.push_back(
        hand_in(unrun_result(in_moodle("Zed_" + std::to_string(results.size())), verdict, "")));
  return results;
}

TEST(Html, NeedsNoOtherFileAndForbidsThem) {
  EXPECT_THAT(page_of(mixed_results()),
              AllOf(HasSubstr("default-src 'none'"), Not(HasSubstr("src=")),
                    Not(HasSubstr("href=")), Not(HasSubstr("url(")), Not(HasSubstr("{{"))));
}

TEST(Html, NoTextBecomesMarkupOrFillsASlot) {
  Result with_code = wrong_result("{{script}}<!--");
  with_code.code = {{hostile, hostile}};
  EXPECT_THAT(page_of({hostile_result(), with_code}, {{hostile, hostile}}),
              AllOf(Not(HasSubstr("<img")), HasSubstr(R"({{script}}\u003c!--)")));
}

TEST(Html, WithHiddenTestsShowsCodeOnlyToItsAuthor) {
  std::vector<Result> results = class_results();
  EXPECT_THAT(page_of(results), HasSubstr("secret = 1"));
  std::ranges::for_each(results, hide_tests);
  EXPECT_THAT(page_of(results), AllOf(Not(HasSubstr("secret")), HasSubstr(R"(line 2\nOops)")));
  EXPECT_THAT(page_of({results[2]}), HasSubstr("secret = 1"));
}

TEST(Html, NamesKeepOnlyWhatTellsThemApart) {
  EXPECT_THAT(distinct_parts({in_moodle("Ana Silva_1"), in_moodle("Ana Souza_2")}),
              ElementsAre("Ana Silva_1", "Ana Souza_2"));
  EXPECT_THAT(distinct_parts({"Ana_1_assignsubmission_file_a.c", "Bo_2_assignsubmission_file/b.c"}),
              ElementsAre("Ana_1/a.c", "Bo_2/b.c"));
  EXPECT_THAT(
      distinct_parts({"x/homework-three-ann/src/main.c", "x/homework-three-abe/src/main.c"}),
      ElementsAre("ann", "abe"));
  EXPECT_THAT(distinct_parts({"subs/ann_a.c", "subs/ann_b.c"}), ElementsAre("ann_a.c", "ann_b.c"));
  EXPECT_THAT(distinct_parts({"subs/a.c"}), ElementsAre("a.c"));
  const std::vector<std::string> alike{"a_assignsubmission_file_/x.c", "a/x.c", "b/x.c"};
  EXPECT_EQ(distinct_parts(alike), alike);
}

// One start of the browser visits all three pages.
TEST(Html, WorksInABrowser) {
  if (!succeeds("command -v chromium >/dev/null")) GTEST_SKIP() << "chromium is not on PATH";
  std::vector<Result> many = mixed_results();
  many.resize(45, accepted_result("subs/more.cpp"));
  many.push_back(hostile_result());
  std::map<std::string, std::string> seen = seen_in_chromium(
      {{"many", page_of(many)},
       {"course", page_of(class_results(), {{"Grace_105/notes.pdf", "not a source"}})},
       {"alone", page_of({failing_the_sample("mine.py")}, {}, "Review <b>failed")}});

  const std::string chloe = "Chloé Łukasiewicz-Vandenberghe de la Cruz_102";
  const std::map<std::string, std::string> expected{
      {"styled", "sticky"},
      {"outcome", "Review <b>failed"},
      {"firstPage", "1–40 of 45"},
      {"secondPage", "41–45 of 45"},
      {"lastScores", "70 / 120, 0 / 120, no score"},
      {"compileError", "eve.cpp:1: no main"},
      {"title", hostile_as_shown},
      {"name", "WA " + hostile_as_shown},
      {"dots", "4"},
      {"clicked", hostile_as_shown},
      {"typed", "42\n"},
      {"injected", "0"},

      {"limits", "7 submissions · 40 tests · 2 s · 256 MiB · sandbox: full"},
      {"reference", "Reference: slowest test 37 ms (generated/large 1) · peak memory 3.0 MiB"},
      {"ignored", "Grace_105/notes.pdf, not a source"},
      {"columns", "1, zero, small-1, large 1"},
      {"counts", "1, 0, 0, 1"},
      {"caught", "Dev Rao_103"},
      {"skipped",
       "Not run: after the failure on generated/large 1, it could no longer change the score · in "
       "the group full"},
      {"source", "secret = 1\nprint(secret)"},
      {"passedSample", "1\n2\n3\n4\n5\n6\n7\n8, 36"},
      {"wholeMessage", "last, scrolls"},
      {"filter CE", "Bo Chen_104"},
      {"filter wrong answer", chloe + ", Dev Rao_103"},
      {"filter 70", chloe},
      {"filter 170", "Alice Cedar_170"},
      {"filter chloe LUKAS", chloe},
      {"filter runtime", "Zed_5"},
      {"afterDoubleClick", "open"},
      {"afterClickOutside", "closed"},
      {"faintBadges", ""},
      {"offScreenOnPhone", ""},
      {"cutOnPhone", ""},
      {"focusHidden", ""},

      {"aloneUsage", "slowest test 20 ms (sample/1) · peak memory 9.0 MiB"},
      {"aloneCause", "expected 36"},
      {"aloneSample", "1\n2\n3\n4\n5\n6\n7\n8, 36, a\nb\nc"},
      {"aloneMarks", "36, b\n"},
      {"aloneDiagnosis", "sum.py:2: no such index\n2 | print(secret)"},
      {"aloneConversation", "> ? 1\n< 5"}};
  for (const auto& [key, value] : expected) EXPECT_EQ(seen[key], value) << key << seen["error"];
  EXPECT_EQ(seen["error"], "");
}

}  // namespace
}  // namespace judge
