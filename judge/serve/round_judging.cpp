#include <fmt/format.h>

#include "judge/base/interrupt.h"
#include "judge/serve/round.h"

// The threads of a Round that take submissions from its queue.
namespace judge {
namespace {

bool fails_a_sample(const Result& result) {
  for (std::size_t i = 0; i < result.tests.size(); ++i) {
    const Verdict verdict = result.tests[i].verdict;
    if (result.labels->at(i).is_sample && is_failure(verdict) && verdict != Verdict::judge_error)
      return true;
  }
  return false;
}

// From 2 seconds to about 4 minutes.
std::chrono::seconds pause_after(int failures) {
  return std::chrono::seconds(1 << std::min(failures, 8));
}

}  // namespace

std::optional<FairQueue::Ticket> Round::wait_for_ticket(const std::stop_token& stop) {
  using Clock = std::chrono::steady_clock;
  std::unique_lock lock(mutex_);
  std::optional<FairQueue::Ticket> ticket;
  while (!ticket && !stop.stop_requested()) {
    for (; !retries_.empty() && retries_.begin()->first <= Clock::now();
         retries_.erase(retries_.begin()))
      enqueue(state_.entries.at(retries_.begin()->second));
    const auto until =
        retries_.empty() ? Clock::now() + std::chrono::hours(1) : retries_.begin()->first;
    has_work_.wait_until(lock, stop, until, [&] {
      ticket = queue_.take();
      return ticket || (!retries_.empty() && retries_.begin()->first < until);
    });
  }
  return stop.stop_requested() ? std::nullopt : ticket;
}

void Round::keep_judging(const std::stop_token& stop) {
  while (const std::optional<FairQueue::Ticket> ticket = wait_for_ticket(stop)) {
    bool has_failed = false;
    try {
      work_on(*ticket, stop);
    } catch (const Interrupted&) {
      return;
    } catch (const std::exception& error) {
      engine_.progress.warn(fmt::format("submission {}: {}", ticket->submission, error.what()));
      has_failed = true;
    }
    const std::lock_guard lock(mutex_);
    RoundEntry& entry = state_.entries.at(ticket->submission);
    if (has_failed || (entry.is_done() && entry.judgement()->is_machine_fault))
      retries_.emplace(std::chrono::steady_clock::now() + pause_after(++failures_[entry.id]),
                       entry.id);
    entry.is_being_judged = false;
    queue_.finish(*ticket);
    has_work_.notify_one();
  }
}

void Round::work_on(const FairQueue::Ticket& ticket, const std::stop_token& stop) {
  std::unique_lock lock(mutex_);
  RoundEntry& shared = state_.entries.at(ticket.submission);
  const std::shared_ptr<const ServedProblem> served =
      state_.problems.at(state_.problem_of(shared).value());
  if (!shared.is_done()) {
    shared.is_being_judged = true;
    tell(Seen::by_organiser, shared.person);
  }
  const RoundEntry entry = shared;
  lock.unlock();

  if (entry.needs_verdict()) {
    const JudgedEntry judged = served->judge(entry, store_.files_of(entry.id));
    const Result& result = judged.result;
    if (result.verdict == Verdict::judge_error && entry.purpose != Purpose::own_input &&
        !entry.is_done() && interrupting_signal() == 0)
      engine_.progress.warn(
          fmt::format("submission {}: judge error: {}", entry.id, result.message));
    keep_judgement(
        entry,
        {entry.rejudging, served->tests_key,
         contest_mark_of(result, served->suite_for(entry.purpose).scoring), result.is_machine_fault,
         entry.purpose != Purpose::own_input && fails_a_sample(result)},
        judged, stop);
  } else if (Judgement judgement = *entry.judgement(); ticket.work == FairQueue::Work::diagnosis &&
                                                       judgement.lacks_diagnosis &&
                                                       judgement.tests_key == served->tests_key) {
    JudgedEntry judged = store_.judged(entry.id, judgement.rejudging);
    served->diagnose_samples(entry, store_.files_of(entry.id), judged.result);
    judgement.lacks_diagnosis = false;
    keep_judgement(entry, judgement, judged, stop);
  }
}

// On a full disk a result waits here, so that it is not judged twice.
void Round::keep_judgement(const RoundEntry& entry, const Judgement& judgement,
                           const JudgedEntry& judged, const std::stop_token& stop) {
  // The signal that stops us may also have ended the program.
  throw_if_interrupted();
  for (bool has_warned = false;; pause_for(std::chrono::milliseconds(500))) {
    try {
      store_.put_judgement(entry.id, judgement, judged);
      break;
    } catch (const DatabaseError& error) {
      if (judgement.is_machine_fault || stop.stop_requested()) throw;
      if (!std::exchange(has_warned, true))
        engine_.progress.warn(
            fmt::format("{}; judging waits until it can be written", error.what()));
    }
  }
  const std::lock_guard lock(mutex_);
  state_.entries.at(entry.id).add(judgement);
  tell(entry.purpose == Purpose::score ? Seen::on_scoreboard : Seen::by_organiser, entry.person);
}

}  // namespace judge
