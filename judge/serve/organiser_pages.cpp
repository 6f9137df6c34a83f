#include <fmt/format.h>

#include "judge/base/text.h"
#include "judge/report/html_parts.h"
#include "judge/serve/page_parts.h"
#include "judge/serve/routes.h"

namespace judge {
namespace {

constexpr std::size_t max_listed_changes = 500;

void add_problems(PageData& data, const RoundState& state) {
  struct Counts {
    std::size_t scored = 0;
    std::size_t stale = 0;
  };
  std::vector<Counts> counts(state.problems.size());
  std::size_t waiting = 0;
  std::size_t errors = 0;
  for (const auto& [id, entry] : state.entries) {
    const std::optional<std::size_t> problem = state.problem_of(entry);
    if (!problem) continue;
    if (entry.purpose == Purpose::score) ++counts[*problem].scored;
    if (state.is_stale(entry)) ++counts[*problem].stale;
    if (!entry.is_done()) ++waiting;
    if (entry.has_judge_error()) ++errors;
  }
  data["waiting"] = waiting;
  data["errors"] = errors > 0 ? count_of(errors, "judge error") : "";
  for (std::size_t i = 0; i < counts.size(); ++i) {
    const ServedProblem& served = *state.problems[i];
    data["problems"].push_back(
        {{"letter", state.contest.problems[i].letter},
         {"id", served.problem.id},
         {"title", served.title},
         {"facts", fmt::format("{}, {}", count_of(served.suite.tests.size(), "test"),
                               count_of(counts[i].scored, "submission"))},
         {"stale", counts[i].stale > 0 ? count_of(counts[i].stale, "submission") : ""},
         {"faults", served.faults}});
  }
}

// The one that was in force once that rejudging had ended.
const Judgement* judgement_after(const RoundEntry& entry, std::int64_t rejudging) {
  const Judgement* found = nullptr;
  for (const Judgement& judgement : entry.judgements) {
    // One that was first judged later has not moved.
    if (found == nullptr || judgement.rejudging <= rejudging) found = &judgement;
  }
  return found;
}

PageData mark_data(const ContestMark& mark) {
  return {{"verdict", badge_data(mark.verdict)},
          {"score", mark.score ? points_text(*mark.score, mark.max_score) : ""}};
}

std::string total_text(const Contest& contest, const ContestStanding& row) {
  const std::string total = format_score(row.total);
  return contest.ranking == Ranking::icpc ? fmt::format("{} solved, penalty {}", total, row.penalty)
                                          : total;
}

void add_moves(PageData& data, const RoundState& state, std::int64_t rejudging) {
  std::map<std::size_t, ContestStanding> before;
  for (ContestStanding& row : state.ranking(
           [&](const RoundEntry& entry) { return judgement_after(entry, rejudging - 1); }))
    before[row.person] = std::move(row);
  for (const ContestStanding& row :
       state.ranking([&](const RoundEntry& entry) { return judgement_after(entry, rejudging); })) {
    const ContestStanding& old = before.at(row.person);
    if (old.total == row.total && old.penalty == row.penalty) continue;
    data["moves"].push_back({{"name", state.people[row.person].label},
                             {"before", total_text(state.contest, old)},
                             {"after", total_text(state.contest, row)},
                             {"old_rank", old.rank},
                             {"rank", row.rank}});
  }
  data["has_moves"] = data.contains("moves");
}

void add_changes(PageData& data, const RoundState& state, std::int64_t rejudging) {
  std::size_t waiting = 0;
  std::size_t changed = 0;
  for (const auto& [id, entry] : state.entries) {
    if (entry.rejudging == rejudging && !entry.is_done()) ++waiting;
    const Judgement* const before = judgement_after(entry, rejudging - 1);
    const Judgement* const after = judgement_after(entry, rejudging);
    if (before == after || mark_data(before->mark) == mark_data(after->mark) ||
        ++changed > max_listed_changes)
      continue;
    PageData& change = data["changes"].emplace_back(entry_data(state, entry));
    change["before"] = mark_data(before->mark);
    change["after"] = mark_data(after->mark);
  }
  data["waiting"] = waiting > 0 ? count_of(waiting, "submission") : "";
  data["changed"] = changed > 0 ? count_of(changed, "result") : "";
  if (changed > max_listed_changes) data["listed"] = max_listed_changes;
}

}  // namespace

HttpResponse organiser_page(const Visit& visit) {
  PageData data{{"heading", "Organise"}};
  visit.round.read([&](const RoundState& state) {
    const Schedule schedule = state.schedule();
    add_problems(data, state);
    data["start"] = time_data(state, schedule.start);
    data["end"] = time_data(state, schedule.end);
    data["freeze"] = time_data(state, schedule.freeze);
    data["has_own_times"] = state.settings.has_own_times;
    data["is_frozen"] = schedule.is_frozen(now());
    data["is_hidden"] = state.settings.is_hidden;
    for (auto one = state.rejudgings.rbegin(); one != state.rejudgings.rend(); ++one)
      data["rejudgings"].push_back(
          {{"id", one->id}, {"made", time_data(state, one->made)}, {"subject", one->subject}});
  });
  return site_page(visit, "organiser", std::move(data));
}

HttpResponse people_page(const Visit& visit) {
  PageData data{{"heading", "People"}, {"url", visit.gate.url()}};
  visit.round.read([&](const RoundState& state) {
    data["is_alone"] = state.people.size() == 1;
    for (std::size_t i = 0; i < state.people.size(); ++i) {
      const Person& person = state.people[i];
      data["people"].push_back({{"number", i},
                                {"name", person.label},
                                {"id", person.roster_id},
                                {"code", person.code},
                                {"entries", person.entries.size()}});
    }
  });
  return site_page(visit, "people", std::move(data));
}

HttpResponse rejudging_page(const Visit& visit) {
  const std::int64_t id = whole_number_in(visit.argument).value_or(0);
  PageData data;
  visit.round.read([&](const RoundState& state) {
    if (id < 1 || id > std::ssize(state.rejudgings))
      throw HttpError(HttpStatus::not_found, "There is no such rejudging.");
    data = {{"heading", "Rejudging of " + state.rejudgings[id - 1].subject},
            {"made", time_data(state, state.rejudgings[id - 1].made)}};
    add_moves(data, state, id);
    add_changes(data, state, id);
  });
  return site_page(visit, "rejudging", std::move(data));
}

}  // namespace judge
