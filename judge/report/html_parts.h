#pragma once

#include <set>

#include "judge/model/result.h"
#include "judge/report/html_templates.h"
#include "judge/report/wording.h"

// The components that the report, the gradebook and feedback share. All take raw text.
namespace judge {

// For badge.html.
PageData badge_data(Verdict verdict);

// A sample's input and answer, or else where the files are. The outline may be null.
std::string test_content_html(const TestLabel& label, const ProblemOutline* outline,
                              std::size_t index);

// With line numbers, and those lines marked.
std::string listing_html(const std::string& name, std::string_view text,
                         const std::set<std::size_t>& marked = {});

// Compilers and interpreters quote code, so a page that hides it must edit their messages too.
enum class ShowCode { no, yes };

// A message about the result's program, which has the file's own name in the place of its path.
std::string page_message(const Result& result, std::string text, ShowCode code);

// Whether `account_html` says more of that failed test than its name.
bool has_evidence(const TestResult& test);

enum class ShowGroups { if_points_are_lost, all };

// The groups, every failed test, and the code.
std::string account_html(const Result& result, ShowCode code = ShowCode::yes,
                         ShowGroups groups = ShowGroups::if_points_are_lost);

}  // namespace judge
