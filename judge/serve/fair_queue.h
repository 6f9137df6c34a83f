#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <set>

namespace judge {

// Whose submission is judged next. People take turns, and each has only so many under way, so one
// who floods leaves a worker for the others. Not thread-safe.
class FairQueue {
 public:
  // The most urgent first.
  enum class Work { verdict, diagnosis, rejudging };

  struct Ticket {
    std::size_t person = 0;
    std::int64_t submission = 0;
    Work work = Work::verdict;
  };

  explicit FairQueue(std::size_t most_for_one) : most_for_one_(most_for_one) {}

  // One that waits already is not added again.
  void add(const Ticket& ticket);

  // Never one for a submission that is under way.
  std::optional<Ticket> take();
  void finish(const Ticket& ticket);

 private:
  struct Lane {
    std::set<std::pair<Work, std::int64_t>> waiting;
    std::set<std::int64_t> under_way;
    std::uint64_t last_turn = 0;
  };

  std::size_t most_for_one_;
  std::map<std::size_t, Lane> lanes_;
  std::uint64_t turns_ = 0;
};

}  // namespace judge
