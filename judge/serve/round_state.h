#pragma once

#include "judge/serve/records.h"
#include "judge/serve/served_problem.h"

namespace judge {

struct Schedule {
  std::optional<Instant> start{};
  std::optional<Instant> end{};
  std::optional<Instant> freeze{};  // None once the scoreboard is revealed.

  bool has_started(Instant time) const { return !start || time >= *start; }
  bool has_ended(Instant time) const { return end && time >= *end; }
  bool is_frozen(Instant time) const { return freeze && time >= *freeze; }

  // How many of the three have come, and when the next one does.
  int stage(Instant time) const;
  std::optional<Instant> next_change(Instant time) const;
};

// A round at one moment, and what follows from it.
struct RoundState : Records {
  // A submission's judgement in some view of the round. Null if it has none there.
  using View = std::function<const Judgement*(const RoundEntry&)>;

  Contest contest;
  std::vector<std::shared_ptr<const ServedProblem>> problems{};  // In the contest's order.
  std::map<std::string, std::size_t> people_by_token{};

  // Each change gets the next number, which tells a page that is open whether it is out of date.
  std::uint64_t last_change = 0;
  std::uint64_t last_change_for_all = 0;
  std::uint64_t last_change_of_scores = 0;
  std::map<std::size_t, std::uint64_t> last_change_for{};  // By person.

  std::uint64_t last_change_of_board() const {
    return std::max(last_change_for_all, last_change_of_scores);
  }

  Schedule schedule() const;
  std::string title() const;
  std::string heading_of(std::size_t problem) const;  // Its letter and its title.

  std::optional<std::size_t> person_with(const std::string& token) const;

  // None for one that an earlier start served, and this one does not.
  std::optional<std::size_t> problem_of(const RoundEntry& entry) const;

  // By its id, or else by its letter.
  std::optional<std::size_t> problem_named(const std::string& name) const;

  // The organiser competes only while there is nobody else.
  std::size_t first_contestant() const { return people.size() > 1 ? 1 : the_organiser; }

  // Empty if it counts.
  std::string_view why_it_does_not_count(const RoundEntry& entry) const;

  // Since the start.
  std::int64_t minute_of(const RoundEntry& entry) const;

  // Null unless it was judged on the problem as that is now.
  std::shared_ptr<const ProblemOutline> outline_of(const RoundEntry& entry) const;

  // It was judged on tests that the problem no longer has, and is not waiting for the new ones.
  bool is_stale(const RoundEntry& entry) const;

  // A row's `person` is a place in `people`.
  std::vector<ContestStanding> ranking(const View& view = &RoundEntry::judgement) const;
  std::vector<ContestStanding> public_ranking() const;
  ContestStanding own_standing(std::size_t person) const;
};

}  // namespace judge
