#include "judge/search/trial.h"

#include "judge/base/error.h"
#include "judge/run/sandbox/fork_server/protocol.h"

namespace judge {
namespace {

constexpr double fork_s = 2e-4;
constexpr double start_s = 1e-3;
constexpr double warm_start_s = 2e-3;
constexpr double interpreter_start_s = 3e-2;
constexpr double byte_s = 2e-8;
constexpr double step_s = 6e-9;
constexpr double stopped_run_s = 0.05;
constexpr std::int64_t kept_answer_bytes = 4 * kibibyte;

double effort_of(const Program& program, const TestCase& test, const Coverage* coverage) {
  return effort_of_run(program, test.input.size) +
         (coverage != nullptr ? step_s * static_cast<double>(coverage->steps) : 0);
}

bool is_plainly_right(const TestResult& result, const Oracle& oracle) {
  return result.verdict == Verdict::accepted && !oracle.earnings().may_fall_short(result);
}

Trial try_candidate(Candidate candidate, const Oracle& oracle,
                    const std::vector<const Suspect*>& suspects, bool guide, Worker& worker) {
  Trial trial{.candidate = std::move(candidate)};
  Candidate& tried = trial.candidate;
  trial.failures.resize(suspects.size());
  trial.effort_s = tried.effort_s + fork_s + byte_s * static_cast<double>(tried.bytes());
  if (tried.test == nullptr && tried.text.empty()) return trial;
  const DataFile input = tried.test != nullptr ? tried.test->input : DataFile::holding(tried.text);
  if (tried.test != nullptr) tried.stats = tried.test->stats;
  if (tried.is_presumed_legal) tried.stats.emplace();
  if (!tried.stats) tried.stats = oracle.stats_if_legal(input, worker);
  if (!tried.stats) return trial;

  const bool has_answer = tried.test != nullptr && !oracle.is_against();
  std::shared_ptr<const Coverage>& own = trial.coverage.emplace_back();
  // Even a test that has its answer shows what the reference does on it.
  std::optional<TestCase> test =
      has_answer && (!tried.is_probed || !oracle.takes_new_inputs())
          ? std::nullopt
          : oracle.answered(input, worker, tried.is_probed ? &own : nullptr);
  if (has_answer) test = *tried.test;
  trial.is_legal = test || oracle.is_against();
  trial.is_too_hard = !test && oracle.is_against();
  if (!test) {
    trial.effort_s += trial.is_too_hard ? stopped_run_s : 0;
    return trial;
  }
  trial.effort_s +=
      effort_of(own ? *oracle.reference_probe() : oracle.reference(), *test, own.get()) +
      byte_s * static_cast<double>(test->answer.size);
  trial.answer = test->answer.size <= DataFile::max_inline_bytes && test->answer.path.empty()
                     ? test->answer.text()
                     : read_at(test->answer.open(), 0, kept_answer_bytes);

  bool is_answer_sure = has_answer || !own;
  for (std::size_t i = 0; i < suspects.size(); ++i) {
    if (suspects[i] == nullptr) continue;
    const Suspect& suspect = *suspects[i];
    const bool is_probed = tried.is_probed && suspect.probe;
    std::shared_ptr<const Coverage> coverage;
    std::optional<TestResult> first;
    if (is_probed) {
      first = oracle.probe(suspect, *test, worker, coverage);
    } else if (suspect.may_time_out || !is_answer_sure) {
      first = oracle.run(suspect.program, *test, worker, suspect.may_time_out ? 0.25 : close_above);
    }
    const bool was_stopped = first && first->verdict == Verdict::time_limit;
    if (guide) {
      // How far a stopped run came is a matter of chance.
      trial.coverage.push_back(was_stopped ? nullptr : coverage);
      trial.effort_s += was_stopped ? stopped_run_s
                                    : effort_of(is_probed ? *suspect.probe : suspect.program, *test,
                                                coverage.get());
    }
    trial.is_too_hard |= was_stopped && suspect.may_time_out;
    if (first && (is_plainly_right(*first, oracle) || (was_stopped && suspect.may_time_out)))
      continue;
    if (!std::exchange(is_answer_sure, true)) test = oracle.answered(input, worker);
    trial.failures[i] = oracle.failure_of(suspect.program, test, worker);
    if (suspect.may_time_out && trial.failures[i] &&
        trial.failures[i]->verdict == Verdict::time_limit)
      trial.failures[i].reset();
    if (!test) break;
  }
  return trial;
}

}  // namespace

double effort_of_run(const Program& program, std::int64_t bytes) {
  const Language& language = program.language();
  const bool is_native = language.run.front() == "{program}";
  return (language.has_fork_server ? fork_s
          : is_native              ? start_s
          : language.starts_warm   ? warm_start_s
                                   : interpreter_start_s) +
         byte_s * static_cast<double>(bytes) * (is_native ? 1 : 10);
}

Trial run_trial(Candidate candidate, const Oracle& oracle,
                const std::vector<const Suspect*>& suspects, bool guide, Worker& worker) {
  if (candidate.is_presumed_legal) {
    try {
      Trial trial = try_candidate(candidate, oracle, suspects, guide, worker);
      if (std::ranges::none_of(trial.failures, [](auto& one) { return one.has_value(); }))
        return trial;
    } catch (const ToolError&) {  // NOLINT(bugprone-empty-catch): it comes again if it is legal.
    }
    candidate.is_presumed_legal = false;
  }
  return try_candidate(std::move(candidate), oracle, suspects, guide, worker);
}

}  // namespace judge
