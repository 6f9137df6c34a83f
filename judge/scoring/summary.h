#pragma once

#include "judge/model/result.h"
#include "judge/model/scoring.h"
#include "judge/model/suite.h"

namespace judge {

std::shared_ptr<const std::vector<TestLabel>> labels_of(const Suite& suite);

inline constexpr std::size_t max_shown_samples = 50;

std::shared_ptr<const ProblemOutline> outline_of(const Suite& suite);

// As much of its start as a report shows.
std::string shown_text(const DataFile& file);

// The author's own files as a report shows them, the main one first.
std::vector<std::pair<std::string, std::string>> shown_code(const Source& source);

// A result that says what is being graded, and nothing more.
Result blank_result(const Suite& suite, std::shared_ptr<const std::vector<TestLabel>> labels,
                    const Source& source);

// Sets the verdict, the score, the groups and the message from the result's tests.
void summarize(Result& result, const Suite& suite, const GroupGrader& grader = {});

// The same for a submission that never ran: CE scores 0, and JE has no score.
void summarize_refusal(Result& result, const Suite& suite, Verdict verdict, std::string message);

}  // namespace judge
