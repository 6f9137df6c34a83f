#include "judge/serve/round.h"

#include <fmt/format.h>

#include <numeric>

#include "judge/base/interrupt.h"
#include "judge/base/parallel.h"
#include "judge/base/text.h"
#include "judge/serve/access_code.h"
#include "judge/serve/accounts.h"

namespace judge {

Round::Round(Engine& engine, RoundOptions options)
    : engine_(engine),
      options_(std::move(options)),
      store_(options_.data_folder),
      state_{store_.load(), options_.contest},
      queue_(std::max<std::size_t>(engine.executor.workers() - 1, 1)) {
  engine_.toolchain.keep_secret([&](Secrets& secrets) {
    for (const fs::path& file : Store::files_in(options_.data_folder)) secrets.add(file);
  });
  // A page that was open before a restart must not take its number for a current one.
  state_.last_change = state_.last_change_for_all = 1000 * now().time_since_epoch().count();
  std::vector<std::size_t> all(state_.contest.problems.size());
  std::iota(all.begin(), all.end(), 0);
  state_.problems = read_problems(all);
  // This fails if there is no sandbox, or if it would not hide the data.
  engine_.executor.run([](Worker& worker) { return worker.level(false); });
  if (state_.settings.opened == Instant())
    change_settings([](RoundSettings& settings, const Schedule&) { settings.opened = now(); });
  enrol();
  warn_of_old_entries();
  for (const auto& [id, entry] : state_.entries) {
    if (entry.needs_verdict()) enqueue(entry);
  }
  while (judges_.size() <= lookahead(engine_))
    judges_.emplace_back([this](const std::stop_token& stop) { keep_judging(stop); });
}

std::vector<std::shared_ptr<const ServedProblem>> Round::read_problems(
    const std::vector<std::size_t>& places) {
  std::vector<Problem> found;
  found.reserve(places.size());
  for (const std::size_t place : places)
    found.push_back(options_.read_problem(options_.contest.problems.at(place).argument));
  std::vector<std::shared_ptr<const ServedProblem>> problems =
      read([](const RoundState& state) { return state.problems; });
  problems.resize(options_.contest.problems.size());
  parallel_for(found.size(), lookahead(engine_), [&](std::size_t i) {
    problems[places[i]] = std::make_shared<const ServedProblem>(std::move(found[i]), engine_);
  });
  for (const std::size_t place : places) {
    for (const std::string& fault : problems[place]->faults)
      engine_.progress.warn(problems[place]->problem.id + ": " + fault);
  }
  std::vector<const Suite*> suites;
  std::set<std::string> ids;
  for (const auto& served : problems) {
    suites.push_back(&served->suite);
    if (!ids.insert(served->problem.id).second)
      throw UsageError(fmt::format("two problems are called {}; rename one", served->problem.id));
  }
  check_rankable(options_.contest, suites);
  return problems;
}

void Round::enrol() {
  std::vector<Person> people = state_.people;
  if (people.empty()) people.push_back({"Organiser", "", new_access_code()});
  for (const std::string& warning : add_roster(people, options_.roster))
    engine_.progress.warn(warning);
  put_people(0, people);
}

void Round::warn_of_old_entries() const {
  std::map<std::string, std::size_t> unserved;
  std::map<std::string, std::size_t> stale;
  for (const auto& [id, entry] : state_.entries) {
    if (!state_.problem_of(entry)) ++unserved[entry.problem];
    if (state_.is_stale(entry)) ++stale[entry.problem];
  }
  for (const auto& [problem, count] : unserved)
    engine_.progress.warn(fmt::format("{} is not served now, so the scores leave out its {}",
                                      problem, count_of(count, "submission")));
  for (const auto& [problem, count] : stale)
    engine_.progress.warn(fmt::format("{} has changed since it judged {}; rejudge it", problem,
                                      count_of(count, "submission")));
}

void Round::tell(Seen seen, std::optional<std::size_t> person) {
  const std::uint64_t change = ++state_.last_change;
  if (seen == Seen::by_all) state_.last_change_for_all = change;
  if (seen == Seen::on_scoreboard) state_.last_change_of_scores = change;
  if (person) state_.last_change_for[*person] = change;
  if (options_.on_change) options_.on_change();
}

void Round::enqueue(const RoundEntry& entry) {
  if (!state_.problem_of(entry)) return;
  const bool is_first = entry.judgement() == nullptr || entry.judgement()->is_machine_fault;
  queue_.add(
      {entry.person, entry.id, is_first ? FairQueue::Work::verdict : FairQueue::Work::rejudging});
  has_work_.notify_one();
}

// Or a later end, with its later freeze, would show the result.
void Round::keep_freeze_over(const RoundEntry& entry) {
  if (!read([&](const RoundState& state) {
        const Schedule schedule = state.schedule();
        return schedule.is_frozen(entry.arrived) && schedule.freeze != state.settings.frozen;
      }))
    return;
  change_settings([&](RoundSettings& settings, const Schedule& schedule) {
    if (schedule.is_frozen(entry.arrived)) settings.frozen = schedule.freeze;
  });
}

std::int64_t Round::submit(RoundEntry entry, const SentFiles& files) {
  const auto bytes = static_cast<std::int64_t>(files.content.size() + files.input.size());
  keep_freeze_over(entry);
  const std::lock_guard changing(changing_);
  read([&](const RoundState& state) {
    const Person& person = state.people.at(entry.person);
    if (person.entries.size() >= max_entries || person.sent_bytes + bytes > max_sent_bytes)
      throw HttpError(HttpStatus::too_many,
                      fmt::format("One person can send {} submissions, and {} MiB in all.",
                                  max_entries, max_sent_bytes / mebibyte));
    const std::size_t waiting = std::ranges::count_if(
        person.entries, [&](std::int64_t id) { return state.entries.at(id).judgements.empty(); });
    if (waiting >= max_waiting)
      throw HttpError(HttpStatus::too_many,
                      fmt::format("{} of yours are waiting. Let some be judged first.", waiting));
  });
  entry.id = store_.add_entry(entry, files);
  const std::lock_guard lock(mutex_);
  state_.people[entry.person].entries.push_back(entry.id);
  state_.people[entry.person].sent_bytes += bytes;
  enqueue(state_.entries[entry.id] = entry);
  tell(entry.purpose == Purpose::score ? Seen::on_scoreboard : Seen::by_organiser, entry.person);
  return entry.id;
}

void Round::ask_for_diagnosis(const RoundEntry& entry) {
  const std::lock_guard lock(mutex_);
  queue_.add({entry.person, entry.id, FairQueue::Work::diagnosis});
  has_work_.notify_one();
}

std::int64_t Round::rejudge(const std::vector<std::size_t>& problems,
                            std::optional<std::int64_t> only) {
  const std::lock_guard reading(reading_problems_);
  auto fresh = read_problems(problems);
  std::vector<std::string> ids;
  ids.reserve(problems.size());
  for (const std::size_t place : problems) ids.push_back(fresh[place]->problem.id);

  const std::lock_guard changing(changing_);
  Rejudging rejudging{0, now(), only ? fmt::format("submission {}", *only) : join(ids, ", ")};
  std::vector<std::int64_t> chosen;
  read([&](const RoundState& state) {
    rejudging.id = static_cast<std::int64_t>(state.rejudgings.size()) + 1;
    for (const auto& [id, entry] : state.entries) {
      if (only ? id == *only
               : entry.purpose == Purpose::score && std::ranges::count(ids, entry.problem) > 0)
        chosen.push_back(id);
    }
  });
  store_.add_rejudging(rejudging, chosen);
  const std::lock_guard lock(mutex_);
  state_.problems.swap(fresh);
  state_.rejudgings.push_back(rejudging);
  for (const std::int64_t id : chosen) {
    state_.entries.at(id).rejudging = rejudging.id;
    enqueue(state_.entries.at(id));
  }
  tell(Seen::by_all);
  return rejudging.id;
}

void Round::put_people(std::size_t first, const std::vector<Person>& people) {
  if (first + people.size() > max_people + 1)
    throw UsageError(fmt::format("a server takes at most {} people", max_people));
  require_replaceable_accounts(store_.accounts_file());
  store_.put_people(first, people);
  std::unique_lock lock(mutex_);
  state_.people.resize(std::max(state_.people.size(), first + people.size()));
  for (std::size_t place = first; const Person& person : people) {
    state_.people_by_token.erase(token_of(state_.people[place].code));
    state_.people_by_token[token_of(person.code)] = place;
    state_.people[place++] = person;
  }
  number_namesakes(state_.people);
  tell(Seen::by_all);
  const std::string accounts = accounts_csv(state_, options_.roster);
  lock.unlock();
  replace_private_file(store_.accounts_file(), accounts);
}

void Round::add_people(const std::vector<std::string>& names) {
  const std::lock_guard changing(changing_);
  const std::vector<Person> known = read([](const RoundState& state) { return state.people; });
  put_people(known.size(), new_people(known, names));
}

std::string Round::replace_code(std::size_t person) {
  const std::lock_guard changing(changing_);
  Person changed = read([&](const RoundState& state) { return state.people.at(person); });
  changed.code = new_access_code();
  put_people(person, {changed});
  return changed.code;
}

void Round::announce(const std::string& text) {
  const std::lock_guard changing(changing_);
  const Announcement announcement{now(), text};
  store_.add_announcement(announcement);
  const std::lock_guard lock(mutex_);
  state_.announcements.push_back(announcement);
  tell(Seen::by_all);
}

void Round::change_settings(const std::function<void(RoundSettings&, const Schedule&)>& change) {
  const std::lock_guard changing(changing_);
  auto [settings, schedule] =
      read([](const RoundState& state) { return std::pair(state.settings, state.schedule()); });
  change(settings, schedule);
  store_.put_settings(settings);
  const std::lock_guard lock(mutex_);
  state_.settings = settings;
  tell(Seen::by_all);
}

}  // namespace judge
