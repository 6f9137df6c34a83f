#include "judge/course/late_penalty.h"

#include <fmt/format.h>

#include <algorithm>

#include "judge/base/error.h"
#include "judge/base/pattern.h"
#include "judge/base/text.h"
#include "judge/base/times.h"
#include "judge/config/numbers.h"

namespace judge {

double LatePenalty::cost(double score, std::int64_t minutes_late) const {
  if (minutes_late <= 0 || score <= 0) return 0;
  const std::int64_t periods = period == 0 ? 1 : (minutes_late + period - 1) / period;
  const double each = is_percent ? score * amount / 100 : amount;
  return std::min(score, static_cast<double>(periods) * each);
}

LatePenalty parse_late_penalty(const std::string& text) {
  const std::optional<Match> parts = find_match(
      R"(\A (\d{1,9} (?:\.\d+)?) \s* (%?) (?: \s* (?:/|per) \s* (minute|hour|day|week) )? \z)",
      lower_case(printable(trimmed(text))));
  if (parts) {
    const LatePenalty penalty{number_from((*parts)[1]).value_or(0), !(*parts)[2].empty(),
                              parse_duration("1" + (*parts)[3]).value_or(0)};
    if (!penalty.is_percent || penalty.amount <= 100) return penalty;
  }
  throw UsageError(fmt::format(
      R"(--late-penalty needs a percentage or points, such as 10%/day, 2/hour or 25%, not "{}")",
      text));
}

}  // namespace judge
