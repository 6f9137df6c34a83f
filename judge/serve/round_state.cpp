#include "judge/serve/round_state.h"

#include <algorithm>

#include "judge/base/text.h"

namespace judge {
namespace {

// A row for each person from `first` on, up to `last`.
std::vector<ContestStanding> ranking_of(const RoundState& state, std::size_t first,
                                        std::size_t last, const RoundState::View& view) {
  std::vector<Try> tries;
  for (std::size_t person = first; person <= last; ++person) {
    for (const std::int64_t id : state.people[person].entries) {
      const RoundEntry& entry = state.entries.at(id);
      if (!state.why_it_does_not_count(entry).empty()) continue;
      Try& one = tries.emplace_back(
          Try{person - first, state.problem_of(entry).value(), state.minute_of(entry)});
      if (const Judgement* const judgement = view(entry)) {
        one.mark = &judgement->mark;
        one.version = judgement->tests_key;
      }
    }
  }
  std::vector<ContestStanding> rows = standings(state.contest, last - first + 1, tries);
  for (ContestStanding& row : rows) row.person += first;
  return rows;
}

}  // namespace

int Schedule::stage(Instant time) const {
  return static_cast<int>(std::ranges::count_if(
      std::array{start, freeze, end}, [&](const auto& one) { return one && time >= *one; }));
}

std::optional<Instant> Schedule::next_change(Instant time) const {
  std::optional<Instant> next;
  for (const std::optional<Instant>& one : {start, freeze, end}) {
    if (one && *one > time && (!next || *one < *next)) next = one;
  }
  return next;
}

Schedule RoundState::schedule() const {
  Schedule times{contest.start, contest.end, contest.freeze};
  if (settings.has_own_times) {
    times.start = settings.start;
    times.end = settings.end;
    // The freeze keeps its distance from the end, if the round is long enough for it.
    if (contest.end && contest.freeze) {
      times.freeze.reset();
      if (settings.end) times.freeze = *settings.end - (*contest.end - *contest.freeze);
      if (times.freeze <= settings.start.value_or(settings.opened)) times.freeze.reset();
    }
  }
  if (times.freeze <= settings.revealed || times.freeze < times.start) times.freeze.reset();
  // Whatever the times become, only the organiser ends a freeze that has begun.
  if (settings.frozen) times.freeze = settings.frozen;
  return times;
}

std::string RoundState::title() const { return contest.title.empty() ? "judge" : contest.title; }

std::string RoundState::heading_of(std::size_t problem) const {
  return contest.problems[problem].letter + ". " + problems[problem]->title;
}

std::optional<std::size_t> RoundState::person_with(const std::string& token) const {
  const auto found = people_by_token.find(token);
  return found != people_by_token.end() ? std::optional(found->second) : std::nullopt;
}

std::optional<std::size_t> RoundState::problem_of(const RoundEntry& entry) const {
  for (std::size_t i = 0; i < problems.size(); ++i) {
    if (problems[i]->problem.id == entry.problem) return i;
  }
  return std::nullopt;
}

std::optional<std::size_t> RoundState::problem_named(const std::string& name) const {
  if (const auto place = problem_of({.problem = name})) return place;
  for (std::size_t i = 0; i < problems.size(); ++i) {
    if (lower_case(contest.problems[i].letter) == lower_case(name)) return i;
  }
  return std::nullopt;
}

std::string_view RoundState::why_it_does_not_count(const RoundEntry& entry) const {
  const Schedule times = schedule();
  if (entry.purpose == Purpose::samples) return "run on the samples";
  if (entry.purpose == Purpose::own_input) return "run on own input";
  if (entry.person < first_contestant()) return "the organiser's";
  if (!times.has_started(entry.arrived)) return "before the start";
  if (times.has_ended(entry.arrived)) return "after the end";
  return problem_of(entry) ? "" : "for a problem that is not served";
}

std::int64_t RoundState::minute_of(const RoundEntry& entry) const {
  const Instant start = schedule().start.value_or(settings.opened);
  return std::chrono::floor<std::chrono::minutes>(entry.arrived - start).count();
}

std::shared_ptr<const ProblemOutline> RoundState::outline_of(const RoundEntry& entry) const {
  const std::optional<std::size_t> place = problem_of(entry);
  if (!place || entry.judgement() == nullptr ||
      entry.judgement()->tests_key != problems[*place]->tests_key)
    return nullptr;
  return problems[*place]->outline_for(entry.purpose);
}

bool RoundState::is_stale(const RoundEntry& entry) const {
  const std::optional<std::size_t> place = problem_of(entry);
  return place && entry.purpose == Purpose::score && entry.is_done() &&
         entry.judgement()->tests_key != problems[*place]->tests_key;
}

std::vector<ContestStanding> RoundState::ranking(const View& view) const {
  return ranking_of(*this, first_contestant(), people.size() - 1, view);
}

std::vector<ContestStanding> RoundState::public_ranking() const {
  return ranking([times = schedule()](const RoundEntry& entry) {
    return times.is_frozen(entry.arrived) ? nullptr : entry.judgement();
  });
}

ContestStanding RoundState::own_standing(std::size_t person) const {
  return ranking_of(*this, person, person, &RoundEntry::judgement).front();
}

}  // namespace judge
