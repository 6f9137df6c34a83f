#include <fmt/format.h>

#include <numeric>

#include "judge/base/text.h"
#include "judge/base/times.h"
#include "judge/formats/common/contest_keys.h"
#include "judge/serve/access_code.h"
#include "judge/serve/routes.h"
#include "judge/serve/visit.h"

namespace judge {
namespace {

constexpr std::size_t max_announcement_bytes = 4000;

HttpResponse done() { return json_response(PageData::object()); }

// As in a contest's own keys.
std::optional<Instant> instant_in(const ConfigNode& node, bool is_start) {
  if (node.is_null() || node.text().empty()) return std::nullopt;
  if (node.text() == "now") return now();
  Contest contest;
  if (!is_start) return read_contest_time(contest, node);
  read_start(contest, node);
  return contest.start;
}

}  // namespace

HttpResponse add_people(const Visit& visit) {
  const ConfigNode node = visit.json();
  std::vector<std::string> names;
  for (const ConfigNode& item : node.at("names").as_list()) {
    for (const std::string_view line : lines_of(item.text())) {
      if (!trimmed(line).empty()) names.push_back(join(words_of(line), " "));
    }
  }
  if (names.empty()) throw UsageError("Give one name on each line.");
  visit.round.add_people(names);
  return done();
}

HttpResponse replace_code(const Visit& visit) {
  const std::size_t person = whole_number_in(visit.argument).value_or(INT64_MAX);
  if (person >= visit.round.read([](const RoundState& state) { return state.people.size(); }))
    throw HttpError(HttpStatus::not_found, "There is no such person.");
  const std::string code = visit.round.replace_code(person);
  HttpResponse response = json_response({{"code", code}});
  if (person == visit.person) response.headers.push_back(visit.gate.cookie_for(token_of(code)));
  return response;
}

HttpResponse announce(const Visit& visit) {
  const std::string text(trimmed(visit.json().at("text").text()));
  if (text.empty() || text.size() > max_announcement_bytes)
    throw UsageError(fmt::format("An announcement has 1 to {} bytes.", max_announcement_bytes));
  visit.round.announce(text);
  return done();
}

HttpResponse start_rejudging(const Visit& visit) {
  const ConfigNode node = visit.json();
  node.expect_keys({"problem", "submission"});
  std::optional<std::int64_t> only;
  if (node["submission"]) only = node["submission"].integer();
  const std::vector<std::size_t> problems = visit.round.read([&](const RoundState& state) {
    if (only && !state.entries.contains(*only)) node["submission"].refuse("there is no such one");
    if (only || node["problem"])
      return std::vector{visit.problem_named(
          state, only ? state.entries.at(*only).problem : node["problem"].text())};
    std::vector<std::size_t> all(state.problems.size());
    std::iota(all.begin(), all.end(), 0);
    return all;
  });
  const std::int64_t id = visit.round.rejudge(problems, only);
  return json_response({{"id", id}, {"page", fmt::format("/rejudgings/{}", id)}});
}

HttpResponse change_scoreboard(const Visit& visit) {
  const std::string action = visit.json().at("action").one_of({"freeze", "reveal", "hide", "show"});
  visit.round.change_settings([&](RoundSettings& settings, const Schedule& schedule) {
    if (action == "hide" || action == "show") {
      settings.is_hidden = action == "hide";
    } else if (action == "freeze" && !schedule.is_frozen(now())) {
      settings.frozen = now();
    } else if (action == "reveal") {
      settings.frozen.reset();
      settings.revealed = now();
    }
  });
  return done();
}

HttpResponse change_times(const Visit& visit) {
  const ConfigNode node = visit.json();
  node.expect_keys({"start", "end", "minutes", "from_contest"});
  const bool has_own_times = !node["from_contest"].boolean();
  visit.round.change_settings([&](RoundSettings& settings, const Schedule& schedule) {
    settings.has_own_times = has_own_times;
    settings.start = node["start"] ? instant_in(node["start"], true) : schedule.start;
    settings.end = node["end"] ? instant_in(node["end"], false) : schedule.end;
    if (node["minutes"])
      settings.end = settings.start.value_or(now()) +
                     std::chrono::minutes(node["minutes"].integer(1, 1000 * minutes_per_day));
    if (has_own_times && settings.start && settings.end && settings.end <= settings.start)
      throw UsageError("The end must come after the start.");
  });
  return done();
}

}  // namespace judge
