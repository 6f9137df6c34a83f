#pragma once

#include "judge/model/result.h"
#include "judge/model/suite.h"

namespace judge {

// Sets the verdict, the score, the groups and the message from the result's tests.
void summarize(Result& result, const Suite& suite);

// The same for a submission that never ran: CE scores 0, and JE has no score.
void summarize_refusal(Result& result, const Suite& suite, Verdict verdict, std::string message);

}  // namespace judge
