#pragma once

#include <condition_variable>
#include <thread>

#include "judge/course/roster.h"
#include "judge/serve/fair_queue.h"
#include "judge/serve/round_state.h"
#include "judge/serve/store.h"

namespace judge {

struct RoundOptions {
  fs::path data_folder;
  Contest contest;
  Roster roster{};
  // Reads a problem from the disk anew. One thread calls it at a time.
  std::function<Problem(const std::string& argument)> read_problem{};
  std::function<void()> on_change{};  // It must not call back.
};

// A contest or a lab under way: its state, and the threads that judge. Each change is stored before
// it shows. One that is refused is an HttpError or a UsageError. Any thread may call it.
class Round {
 public:
  static constexpr std::size_t max_people = 10'000;
  static constexpr std::size_t max_waiting = 500;  // These three are for one person.
  static constexpr std::size_t max_entries = 10'000;
  static constexpr std::int64_t max_sent_bytes = 512 * mebibyte;

  Round(Engine& engine, RoundOptions options);

  // Nothing changes meanwhile, so be quick.
  template <typename Look>
  auto read(const Look& look) const {
    const std::lock_guard lock(mutex_);
    return look(state_);
  }

  Engine& engine() { return engine_; }
  Store& store() { return store_; }
  const Roster& roster() const { return options_.roster; }

  // Returns its id.
  std::int64_t submit(RoundEntry entry, const SentFiles& files);
  void ask_for_diagnosis(const RoundEntry& entry);

  // Reads these problems again, and judges their submissions anew, or only that one. Earlier
  // results stay in force until then. Returns the rejudging's id.
  std::int64_t rejudge(const std::vector<std::size_t>& problems, std::optional<std::int64_t> only);

  void add_people(const std::vector<std::string>& names);
  std::string replace_code(std::size_t person);
  void announce(const std::string& text);
  void change_settings(const std::function<void(RoundSettings&, const Schedule&)>& change);

 private:
  enum class Seen { by_organiser, on_scoreboard, by_all };

  std::vector<std::shared_ptr<const ServedProblem>> read_problems(
      const std::vector<std::size_t>& places);
  void enrol();
  void put_people(std::size_t first, const std::vector<Person>& people);
  void keep_freeze_over(const RoundEntry& entry);
  void warn_of_old_entries() const;

  // The caller holds `mutex_`.
  void tell(Seen seen, std::optional<std::size_t> person = {});
  void enqueue(const RoundEntry& entry);

  void keep_judging(const std::stop_token& stop);
  std::optional<FairQueue::Ticket> wait_for_ticket(const std::stop_token& stop);
  void work_on(const FairQueue::Ticket& ticket, const std::stop_token& stop);
  void keep_judgement(const RoundEntry& entry, const Judgement& judgement,
                      const JudgedEntry& judged, const std::stop_token& stop);

  Engine& engine_;
  RoundOptions options_;
  Store store_;
  std::mutex reading_problems_;
  std::mutex changing_;       // Held from a change's checks until it shows.
  mutable std::mutex mutex_;  // Guards what follows.
  RoundState state_;
  FairQueue queue_;
  std::multimap<std::chrono::steady_clock::time_point, std::int64_t> retries_;
  std::map<std::int64_t, int> failures_;  // Of the machine, by submission.
  std::condition_variable_any has_work_;
  std::vector<std::jthread> judges_;
};

}  // namespace judge
