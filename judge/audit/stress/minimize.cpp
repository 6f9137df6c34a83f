#include "judge/audit/stress/minimize.h"

#include "judge/audit/inputs/shrink.h"
#include "judge/base/interrupt.h"

namespace judge {
namespace {

// Effort is counted in runs on a small input, of about a millisecond each.
constexpr std::size_t most_effort = 10'000;
constexpr std::size_t bytes_per_effort = 50'000;
constexpr std::size_t effort_of_timeout = 80;
constexpr int most_confirmations = 3;

// Shrinking trusts single runs, and takes a run that is far too slow for one that would time out.
// So the steps that it took are confirmed afterwards: the last, or else one found by bisection.
Counterexample last_confirmed(Counterexample find, const std::vector<std::string>& steps,
                              const Program& program, const Referee& referee, std::size_t worker) {
  std::size_t confirmed = 0;
  std::size_t end = steps.size();
  for (int tries = 0; tries < most_confirmations && confirmed < end; ++tries) {
    const std::size_t step = tries == 0 ? end - 1 : (confirmed + end) / 2;
    const std::optional<Trial> trial = referee.prepare(steps[step], worker);
    auto failure = trial ? referee.failure_of(program, *trial, worker) : std::nullopt;
    if (!failure || failure->verdict != find.result.verdict) {
      end = step;
      find.is_minimal = false;
      continue;
    }
    confirmed = step + 1;
    find.input = steps[step];
    find.result = std::move(*failure);
  }
  return find;
}

}  // namespace

Counterexample minimized(Counterexample find, const Program& program, const Referee& referee,
                         const Deadline& deadline, std::size_t worker) {
  if (!referee.takes_new_inputs()) return find;
  const bool is_timeout = find.result.verdict == Verdict::time_limit;
  // One that needs a large input to time out is slow rather than stuck: no cheap run tells how
  // slow.
  if (is_timeout && find.input.size() > bytes_per_effort) return find;
  const double headroom = referee.short_leash(program, is_timeout ? 10 : find.result.cpu_ms + 20);

  std::size_t effort = 0;
  std::vector<std::string> steps;
  const auto still_fails = [&](const std::string& input) {
    const std::size_t run_effort = 1 + input.size() / bytes_per_effort;
    effort += run_effort;
    const std::optional<Trial> trial = referee.prepare(input, worker);
    if (!trial) return false;
    const TestResult result = referee.run(program, *trial, worker, headroom);
    effort += 2 * run_effort + (result.verdict == Verdict::time_limit ? effort_of_timeout : 0);
    if (result.verdict != find.result.verdict) return false;
    if (!is_failure(result.verdict) && !referee.falls_short(result, *trial, worker)) return false;
    steps.push_back(input);
    return true;
  };
  const auto may_go_on = [&] {
    throw_if_interrupted();
    return effort < most_effort && !deadline.has_passed();
  };
  shrink(find.input, {still_fails, may_go_on});
  find.is_minimal = may_go_on();
  return last_confirmed(std::move(find), steps, program, referee, worker);
}

}  // namespace judge
