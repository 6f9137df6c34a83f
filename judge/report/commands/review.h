#pragma once

#include <nlohmann/json_fwd.hpp>

#include "judge/report/style.h"
#include "judge/review/review.h"
#include "judge/scoring/submissions.h"

// How `judge review` shows what it found.
namespace judge {

// The account of each failed solution, a line for each remark, and what would move.
void write_review(Terminal& terminal, const Review& review);

// It fits into one GitHub comment.
void write_review_markdown(std::ostream& out, const Review& review);

// The page of scores, below the review's outcome.
void write_review_html(std::ostream& out, const Review& review);

// A case for each remark, so a wrong solution that gets what it should is no failure.
void write_review_junit(std::ostream& out, const Review& review);

// The fields "passed", "remarks" and "changed_problems".
nlohmann::ordered_json review_json(const Review& review);

// For the reports that know only results: all that has a remark but no result.
std::vector<IgnoredFile> unscored_files(const Review& review);

}  // namespace judge
