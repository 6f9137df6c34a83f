#include "judge/search/lanes.h"

#include <algorithm>
#include <condition_variable>
#include <deque>
#include <mutex>
#include <unordered_map>

#include "judge/base/interrupt.h"

namespace judge {
namespace {

constexpr std::size_t max_remembered_inputs = 1'000'000;

// The inputs of one series that are planned and not yet learnt from.
struct Lane {
  struct Entry {
    InputSeries::Maker maker;
    std::optional<Trial> trial{};
    std::exception_ptr error{};
    std::size_t hash = 0;
    bool is_repeat = false;
  };

  InputSeries* series;
  double effort_s;  // Of all before the first entry.
  double spent_s;   // Really.
  std::deque<Entry> entries{};
  double longest_s = 0;  // Of one input, really.
  bool has_tests = false;
  std::size_t learnt = 0;
  std::size_t started = 0;  // Of the entries.
  std::size_t running = 0;
  std::unordered_map<std::size_t, std::size_t> numbers{};  // By an input's hash, its first.
  std::deque<double> uncounted{};  // The effort before each of its latest legal inputs.
};

class LaneRunner {
 public:
  LaneRunner(const Oracle& oracle, const std::vector<Suspect>& suspects, const LaneOptions& options,
             const Deadline& deadline)
      : oracle_(oracle),
        suspects_(suspects),
        options_(options),
        deadline_(deadline),
        ends_(std::max<std::size_t>(1, suspects.size()), options.max_effort_s) {
    outcome_.counterexamples.resize(suspects.size());
    for (InputSeries* series : options.series) {
      const double start_s = lanes_.empty() ? 0 : options.head_start_s;
      Lane& lane = lanes_.emplace_back(Lane{series, start_s, start_s});
      for (std::size_t i = 0; i < series->lookahead(); ++i) plan(lane);
    }
  }

  SearchOutcome run(Engine& engine) && {
    const Stage stage(engine.progress, "searching", static_cast<std::size_t>(deadline_.left_s()));
    workers_ = engine.executor.workers();
    engine.executor.run_job(
        {.step = [&](Worker& worker) { return step(stage, worker); }, .max_workers = workers_});
    throw_if_interrupted();
    if (error_ && error_effort_s_ <= end()) std::rethrow_exception(error_);
    count_up_to(end());
    return std::move(outcome_);
  }

 private:
  // The effort after which nothing matters.
  double end() const { return std::min(std::ranges::max(ends_), error_effort_s_); }

  static void plan(Lane& lane) {
    if (InputSeries::Maker maker = lane.series->next()) lane.entries.push_back({std::move(maker)});
  }

  // A later lane's inputs are large. They leave half of the workers to the first, and none begins
  // that may not end in time.
  bool may_come_first(const Lane& lane) const {
    return 2 * lane.running < workers_ && lane.longest_s < deadline_.left_s();
  }

  // The lane that has had the least time, of those that have an input ready.
  Lane* choose_lane() {
    Lane* chosen = nullptr;
    // What is running now will have taken time too, which matters most for large inputs.
    const auto load = [](const Lane& lane) {
      return lane.spent_s *
             (1 + static_cast<double>(lane.running) / static_cast<double>(1 + lane.learnt));
    };
    for (Lane& lane : lanes_) {
      if (lane.started == lane.entries.size() || lane.effort_s >= end()) continue;
      if (chosen != nullptr && !may_come_first(lane)) continue;
      if (chosen == nullptr || load(lane) < load(*chosen)) chosen = &lane;
    }
    return chosen;
  }

  bool step(const Stage& stage, Worker& worker) {
    std::unique_lock lock(mutex_);
    Lane* lane = nullptr;
    has_changed_.wait(lock, [&] {
      lane = choose_lane();
      return lane != nullptr ||
             std::ranges::all_of(lanes_, [](const Lane& one) { return one.running == 0; });
    });
    if (lane == nullptr) return false;
    outcome_.ran_out_of_time = deadline_.has_passed();
    if (outcome_.ran_out_of_time) return false;
    // A large test may take far longer than its effort says.
    if (lane != &lanes_.front() && lane->has_tests && patience_ && patience_->has_passed())
      return false;
    throw_if_interrupted();
    for (; shown_s_ + 1 <= started_.spent_s(); ++shown_s_) stage.advance();

    const std::size_t number = lane->learnt + lane->started;
    Lane::Entry& entry = lane->entries[lane->started++];
    std::vector<const Suspect*> wanted;
    for (std::size_t i = 0; i < suspects_.size(); ++i)
      wanted.push_back(!options_.is_for_each || lane->effort_s < ends_[i] ? &suspects_[i]
                                                                          : nullptr);
    ++lane->running;
    lock.unlock();
    const Deadline stopwatch(0);
    Trial trial = try_entry(*lane, entry, number, wanted, worker);
    lock.lock();
    --lane->running;
    lane->spent_s += stopwatch.spent_s();
    lane->longest_s = std::max(lane->longest_s, stopwatch.spent_s());
    lane->has_tests |= trial.candidate.test != nullptr;
    entry.trial = std::move(trial);
    has_changed_.notify_all();

    while (!lane->entries.empty() && lane->entries.front().trial) learn(*lane);
    return true;
  }

  Trial try_entry(Lane& lane, Lane::Entry& entry, std::size_t number,
                  const std::vector<const Suspect*>& wanted, Worker& worker) {
    try {
      Candidate candidate = entry.maker(worker);
      entry.hash = std::hash<std::string>()(candidate.text);
      entry.is_repeat = !candidate.text.empty() && came_before(lane, entry.hash, number);
      if (entry.is_repeat) return {.candidate = {}, .effort_s = candidate.effort_s + 2e-5};
      return run_trial(std::move(candidate), oracle_, wanted, !options_.is_for_each, worker);
    } catch (...) {
      entry.error = std::current_exception();
      return {};
    }
  }

  // Only inputs that were learnt from before this one was planned count, as those are sure to be.
  bool came_before(const Lane& lane, std::size_t hash, std::size_t number) {
    const std::lock_guard lock(mutex_);
    const auto found = lane.numbers.find(hash);
    return found != lane.numbers.end() && found->second + lane.series->lookahead() <= number;
  }

  void learn(Lane& lane) {
    Lane::Entry entry = std::move(lane.entries.front());
    lane.entries.pop_front();
    --lane.started;
    Trial& trial = entry.trial.value();
    if (entry.error && lane.effort_s < error_effort_s_) {
      error_ = entry.error;
      error_effort_s_ = lane.effort_s;
    }
    if (lane.effort_s < end()) {
      record(lane, entry);
      lane.series->learn(trial);
      if (options_.observer) options_.observer(*lane.series, trial);
      plan(lane);
    }
    ++lane.learnt;
    lane.effort_s += trial.effort_s;
    double least_s = std::numeric_limits<double>::infinity();
    for (const Lane& one : lanes_) {
      if (!one.entries.empty()) least_s = std::min(least_s, one.effort_s);
    }
    count_up_to(std::min(least_s, end()));
  }

  void record(Lane& lane, Lane::Entry& entry) {
    Trial& trial = entry.trial.value();
    const Candidate& tried = trial.candidate;
    const bool is_new = tried.test != nullptr || !lane.numbers.contains(entry.hash);
    if (lane.numbers.size() < max_remembered_inputs) lane.numbers.emplace(entry.hash, lane.learnt);
    outcome_.tests_tried += tried.test != nullptr ? 1 : 0;
    outcome_.repeats += entry.is_repeat ? 1 : 0;
    outcome_.too_hard += trial.is_too_hard ? 1 : 0;
    if (trial.is_legal && !trial.is_too_hard && is_new) lane.uncounted.push_back(lane.effort_s);
    for (std::size_t i = 0; i < trial.failures.size(); ++i) {
      if (!trial.failures[i] || lane.effort_s >= ends_[i]) continue;
      if (!options_.is_for_each) {
        if (&lane == &lanes_.front()) patience_.emplace(started_.spent_s() / 4);
        std::ranges::fill(ends_, lane.effort_s);
        std::ranges::fill(outcome_.counterexamples, std::nullopt);
      }
      ends_[i] = lane.effort_s;
      outcome_.counterexamples[i] = counterexample_of(tried, *trial.failures[i]);
    }
  }

  void count_up_to(double effort_s) {
    for (Lane& lane : lanes_) {
      for (; !lane.uncounted.empty() && lane.uncounted.front() <= effort_s; ++outcome_.trials)
        lane.uncounted.pop_front();
    }
  }

  const Oracle& oracle_;
  const std::vector<Suspect>& suspects_;
  const LaneOptions& options_;
  const Deadline& deadline_;
  const Deadline started_{0};
  std::size_t workers_ = 1;

  std::mutex mutex_;  // Guards what follows, and the series.
  std::condition_variable has_changed_;
  std::deque<Lane> lanes_;
  std::vector<double> ends_;  // For each program, the effort from which it no longer matters.
  SearchOutcome outcome_;
  double shown_s_ = 0;
  std::optional<Deadline> patience_;  // With the other lanes, once the first has found a failure.

  std::exception_ptr error_;
  double error_effort_s_ = std::numeric_limits<double>::infinity();
};

}  // namespace

Counterexample counterexample_of(const Candidate& tried, const TestResult& failure) {
  return {.input = tried.test != nullptr ? tried.test->input.text() : tried.text,
          .result = failure,
          .origin = tried.origin,
          .first_size = static_cast<std::size_t>(tried.bytes()),
          .blueprint = tried.blueprint,
          .size = tried.size};
}

SearchOutcome run_lanes(Engine& engine, const Oracle& oracle, const std::vector<Suspect>& suspects,
                        const LaneOptions& options, const Deadline& deadline) {
  return LaneRunner(oracle, suspects, options, deadline).run(engine);
}

}  // namespace judge
