#include "judge/search/minimize.h"

#include <cmath>

#include "judge/base/error.h"
#include "judge/base/interrupt.h"
#include "judge/search/inputs/shrink.h"
#include "judge/search/small_inputs.h"

namespace judge {
namespace {

// Effort is counted in runs on a small input, of about a millisecond each.
constexpr std::size_t max_effort = 10'000;
constexpr std::size_t bytes_per_effort = 50'000;
constexpr std::size_t effort_of_timeout = 80;
constexpr int max_confirmations = 3;

// Tells quickly whether other inputs fail as a counterexample does. It trusts single runs, and
// takes a run on a small input that is far too slow for one that would time out.
class Retrial {
 public:
  Retrial(Counterexample counterexample, const Suspect& suspect, const Oracle& oracle,
          const Deadline& deadline, Worker& worker)
      : best_(std::move(counterexample)),
        suspect_(suspect),
        oracle_(oracle),
        deadline_(deadline),
        worker_(worker),
        // One that needs a large input to time out is slow rather than stuck: no cheap run tells
        // how slow.
        is_slow_(is_timeout() && std::ssize(best_.input) > SmallInputs::max_bytes),
        headroom_(is_slow_ ? close_above
                           : oracle.early_stop(suspect.program,
                                               is_timeout() ? 10 : best_.result.cpu_ms + 20)) {}

  bool is_timeout() const { return best_.result.verdict == Verdict::time_limit; }

  bool may_go_on() const {
    throw_if_interrupted();
    // A timeout takes one run to find, and two more to confirm.
    const double run_s = headroom_ * oracle_.time_limit_s(suspect_.program);
    const double kept_s =
        is_timeout() ? run_s + 2.2 * close_above * oracle_.time_limit_s(suspect_.program) : 0;
    return effort_ < max_effort && deadline_.left_s() > kept_s;
  }

  bool still_fails(const std::string& input) {
    const std::size_t run_effort = 1 + input.size() / bytes_per_effort;
    effort_ += run_effort;
    const DataFile file = DataFile::holding(input);
    if (!oracle_.stats_if_legal(file, worker_)) return false;
    std::shared_ptr<const Coverage> unused;
    const std::optional<TestCase> test =
        oracle_.answered(file, worker_, input.size() <= bytes_per_effort ? &unused : nullptr);
    if (!test) return false;
    const TestResult result = oracle_.run(suspect_.program, *test, worker_, headroom_);
    effort_ += 2 * run_effort;
    if (result.verdict == Verdict::time_limit)
      effort_ += is_slow_ ? max_effort / 8 : effort_of_timeout;
    if (result.verdict == Verdict::memory_limit) effort_ += max_effort / 20;
    if (result.verdict != best_.result.verdict) return false;
    if (is_slow_ && !oracle_.is_clear_failure(suspect_.program, result)) return false;
    if (!is_failure(result.verdict) && !oracle_.falls_short(result, *test, worker_)) return false;
    steps_.push_back(input);
    return true;
  }

  // The last step if it is confirmed, or else one found by bisection.
  Counterexample confirmed() && {
    best_.is_minimal = may_go_on();
    std::size_t sure = 0;
    std::size_t end = steps_.size();
    for (int tries = 0; tries < max_confirmations && sure < end; ++tries) {
      if (tries > 0 && is_timeout() && !may_go_on()) break;
      const std::size_t step = tries == 0 ? end - 1 : (sure + end) / 2;
      auto failure = oracle_.failure_on(suspect_.program, steps_[step], worker_);
      if (!failure || failure->verdict != best_.result.verdict) {
        end = step;
        best_.is_minimal = false;
        continue;
      }
      sure = step + 1;
      best_.input = steps_[step];
      best_.result = std::move(*failure);
    }
    return std::move(best_);
  }

 private:
  Counterexample best_;
  const Suspect& suspect_;
  const Oracle& oracle_;
  const Deadline& deadline_;
  Worker& worker_;
  bool is_slow_;
  double headroom_;
  std::size_t effort_ = 0;
  std::vector<std::string> steps_;
};

}  // namespace

Counterexample scaled_down(Counterexample counterexample, const Suspect& suspect,
                           const InputMaker& maker, const Deadline& deadline, Worker& worker) {
  if (!counterexample.blueprint || std::ssize(counterexample.input) <= SmallInputs::max_bytes)
    return counterexample;
  const Blueprint blueprint = *counterexample.blueprint;
  std::size_t bytes = counterexample.input.size();
  double failing = static_cast<double>(
      std::min<std::int64_t>(counterexample.size, std::ssize(counterexample.input)));
  double passing = 1;
  Retrial retrial(std::move(counterexample), suspect, maker.oracle(), deadline, worker);
  while (failing > (retrial.is_timeout() ? 1.4 : 1.03) * passing + 1 && retrial.may_go_on()) {
    const double size = std::sqrt(failing * passing);
    const std::string text = maker.composed(blueprint, std::llround(size), worker).text;
    // Above the validator's bounds, all sizes give the same input.
    const bool fails = text.size() >= bytes || retrial.still_fails(text);
    (fails ? failing : passing) = size;
    if (fails) bytes = std::min(bytes, text.size());
  }
  return std::move(retrial).confirmed();
}

Counterexample minimized(Counterexample counterexample, const Suspect& suspect,
                         const Oracle& oracle, const Deadline& deadline, Worker& worker,
                         const InputFilter& looks_legal) {
  if (!oracle.takes_new_inputs() && !looks_legal) return counterexample;
  const std::string input = counterexample.input;
  Retrial retrial(std::move(counterexample), suspect, oracle, deadline, worker);
  const auto still_fails = [&](const std::string& text) {
    if (!looks_legal) return retrial.still_fails(text);
    try {
      return looks_legal(text) && retrial.still_fails(text);
    } catch (const ToolError&) {
      // The input's legality is a guess, and a reference that fails shows that it was wrong.
      return false;
    }
  };
  if (retrial.may_go_on()) shrink(input, {still_fails, [&] { return retrial.may_go_on(); }});
  return std::move(retrial).confirmed();
}

}  // namespace judge
