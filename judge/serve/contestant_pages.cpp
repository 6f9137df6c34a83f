#include <fmt/format.h>

#include "judge/base/text.h"
#include "judge/report/html_parts.h"
#include "judge/serve/page_parts.h"
#include "judge/serve/routes.h"

namespace judge {
namespace {

constexpr std::size_t entries_on_a_page = 100;
constexpr std::size_t entries_beside_a_problem = 10;

std::string limits_text(const Suite& suite) {
  if (suite.task.is_output_only()) return "outputs only";
  return fmt::format("{} s, {} MiB", format_score(suite.limits.time_s), suite.limits.memory_mib);
}

std::string rule_of(const Contest& contest) {
  switch (contest.ranking) {
    case Ranking::best_subtasks:
      return "Each subtask counts with its best score over all your submissions.";
    case Ranking::best_submission:
      return "Your best submission for each problem counts.";
    case Ranking::icpc:
      break;
  }
  return fmt::format(
      "The most problems solved wins, and then the least penalty. A solved problem costs the "
      "minutes "
      "until it was solved, and {} for each rejected try before. A compile error is free.",
      contest.penalty_minutes);
}

void add_statement(PageData& data, const Visit& visit, const ServedProblem& served) {
  const std::size_t chosen = whole_number_in(visit.parameter("text").value_or("")).value_or(0);
  for (std::size_t i = 0; i < served.statements.size(); ++i) {
    const ServedProblem::Text& text = served.statements[i];
    if (served.statements.size() > 1)
      data["translations"].push_back(
          {{"number", i}, {"code", text.language}, {"is_current", i == chosen}});
    if (i == chosen)
      data["statement"] = {{"number", i},
                           {"code", text.language},
                           {"html", text.html},
                           {"has_pdf", text.pdf != nullptr}};
  }
  if (chosen < served.statements.size() && !served.statements[chosen].html.empty()) return;
  PageData& bare = data["bare"] = {{"limits", limits_text(served.suite)}};
  for (const auto& [name, files] : served.samples) {
    PageData& sample = bare["samples"].emplace_back(PageData{{"name", name}});
    for (const auto& [file, text] : files)
      sample["files"].push_back({{"file", file}, {"text", text}});
  }
}

void add_form(PageData& data, const ServedProblem& served) {
  data["id"] = served.problem.id;
  data["has_kit"] = served.kit != nullptr;
  data["takes_outputs"] = served.suite.task.is_output_only();
  data["needs_name"] = served.needs_file_name();
  data["usual_name"] = served.usual_file_name();
  data["runs_samples"] = served.allows(Purpose::samples);
  data["runs_input"] = served.allows(Purpose::own_input);
  for (const Language* const language : served.languages)
    data["languages"].push_back(
        {{"id", language->id}, {"extensions", join(language->extensions, " ")}});
}

// Which submissions a list has. Only the organiser can widen it beyond their own.
struct EntryFilter {
  std::optional<std::int64_t> person;
  std::optional<std::int64_t> problem;
  std::string kind;

  bool takes(const RoundState& state, const RoundEntry& entry) const {
    if (person && entry.person != static_cast<std::size_t>(*person)) return false;
    if (problem && state.problem_of(entry) != static_cast<std::size_t>(*problem)) return false;
    if (kind == "errors") return entry.has_judge_error();
    if (kind == "waiting") return !entry.is_done();
    return kind == "all" || entry.purpose == Purpose::score;
  }
};

void add_choices(PageData& data, const RoundState& state, const EntryFilter& filter) {
  const auto add = [&](const char* list, const std::string& value, const std::string& label,
                       bool is_chosen) {
    data[list].push_back({{"value", value}, {"label", label}, {"is_chosen", is_chosen}});
  };
  for (std::int64_t i = 0; i < std::ssize(state.people); ++i)
    add("people", std::to_string(i), state.people[i].label, filter.person == i);
  for (std::int64_t i = 0; i < std::ssize(state.problems); ++i)
    add("problems", std::to_string(i), state.heading_of(i), filter.problem == i);
  for (const auto& [kind, label] :
       {std::pair("all", "With trial runs"), std::pair("errors", "Judge errors"),
        std::pair("waiting", "Waiting")})
    add("kinds", kind, label, filter.kind == kind);
}

}  // namespace

HttpResponse sign_in_page(const Visit& visit) {
  // Another site must not sign a visitor in to an account of its choice.
  return site_page(
      visit, "sign_in",
      {{"heading", "Sign in"}, {"trusts_link", visit.request.header("sec-fetch-site") == "none"}});
}

HttpResponse home_page(const Visit& visit) {
  PageData data{{"heading", "Problems"}};
  visit.round.read([&](const RoundState& state) {
    const Schedule schedule = state.schedule();
    data["rule"] = rule_of(state.contest);
    data["more_rules"] = state.contest.rules;
    data["start"] = time_data(state, schedule.start);
    data["end"] = time_data(state, schedule.end);
    data["freeze"] = time_data(state, schedule.freeze);
    data["has_allowances"] = std::ranges::any_of(
        state.problems, [](const auto& served) { return served->suite.has_allowances; });
    data["has_ended"] = schedule.has_ended(now());
    data["is_early"] = !visit.sees_problems(state);
    for (auto one = state.announcements.rbegin(); one != state.announcements.rend(); ++one)
      data["announcements"].push_back({{"text", one->text}, {"made", time_data(state, one->made)}});
    data["has_announcements"] = !state.announcements.empty();
    const ContestStanding own = state.own_standing(visit.person.value());
    for (std::size_t i = 0; i < state.problems.size() && visit.sees_problems(state); ++i) {
      const Suite& suite = state.problems[i]->suite;
      const bool is_icpc = state.contest.ranking == Ranking::icpc;
      PageData cell = cell_data(own.cells[i], is_icpc, suite.scoring.points);
      cell["text"] = is_icpc ? (own.cells[i].is_full ? "solved" : "")
                             : points_text(own.cells[i].score.value_or(0), suite.scoring.points);
      data["problems"].push_back({{"letter", state.contest.problems[i].letter},
                                  {"title", state.problems[i]->title},
                                  {"path", path_of_problem(state, i)},
                                  {"limits", limits_text(suite)},
                                  {"cell", std::move(cell)}});
    }
  });
  return site_page(visit, "home", std::move(data));
}

HttpResponse problem_page(const Visit& visit) {
  PageData data;
  std::optional<RoundEntry> latest;
  const std::shared_ptr<const ServedProblem> served =
      visit.round.read([&](const RoundState& state) {
        const std::size_t place = visit.problem_in_path(state);
        data = {{"heading", state.heading_of(place)},
                {"path", path_of_problem(state, place)},
                {"has_ended", state.schedule().has_ended(now())},
                {"entries", PageData::array()}};
        const std::vector<std::int64_t>& own = state.people[visit.person.value()].entries;
        for (const std::int64_t id : std::vector(own.rbegin(), own.rend())) {
          const RoundEntry& entry = state.entries.at(id);
          if (state.problem_of(entry) != place) continue;
          if (!latest) {
            latest = entry;
          } else if (entry.purpose == Purpose::score &&
                     data["entries"].size() < entries_beside_a_problem) {
            data["entries"].push_back(entry_data(state, entry));
          }
        }
        return state.problems[place];
      });
  data["has_entries"] = !data["entries"].empty();
  if (latest) data["latest"] = outcome_data(visit, *latest);
  if (!visit.is_update()) {
    data["static"] = version_of_static_files();
    add_statement(data, visit, *served);
    add_form(data, *served);
  }
  return site_page(visit, "problem", std::move(data));
}

HttpResponse submissions_page(const Visit& visit) {
  const auto number = [&](const char* name) {
    return whole_number_in(visit.parameter(name).value_or(""));
  };
  const EntryFilter filter =
      visit.is_organiser()
          ? EntryFilter{number("person"), number("problem"), visit.parameter("kind").value_or("")}
          : EntryFilter{visit.person, {}, "all"};
  PageData data{{"heading", "Submissions"},
                {"names_problems", true},
                {"names_authors", visit.is_organiser()},
                {"entries", PageData::array()}};
  visit.round.read([&](const RoundState& state) {
    if (visit.is_organiser() && !visit.is_update()) add_choices(data, state, filter);
    for (auto place = std::make_reverse_iterator(
             state.entries.lower_bound(number("before").value_or(INT64_MAX)));
         place != state.entries.rend(); ++place) {
      if (!filter.takes(state, place->second)) continue;
      if (data["entries"].size() == entries_on_a_page) {
        // Of two parameters with one name, the first counts.
        data["older"] = fmt::format("?before={}&{}", place->first + 1, visit.request.query);
        break;
      }
      data["entries"].push_back(entry_data(state, place->second));
    }
  });
  data["has_entries"] = !data["entries"].empty();
  return site_page(visit, "submissions", std::move(data));
}

HttpResponse submission_page(const Visit& visit) {
  PageData data;
  const RoundEntry entry = visit.round.read([&](const RoundState& state) {
    const RoundEntry& found = visit.entry_in_path(state);
    const std::optional<std::size_t> problem = state.problem_of(found);
    data["path"] = problem ? path_of_problem(state, *problem) : "";
    return found;
  });
  data["heading"] = fmt::format("Submission {}", entry.id);
  data["outcome"] = outcome_data(visit, entry);
  if (!visit.is_update()) {
    const SentFiles files = visit.round.store().files_of(entry.id);
    data["file_name"] = entry.file_name;
    if (!entry.language.empty()) data["listing"] = listing_html(entry.file_name, files.content);
    if (entry.purpose == Purpose::own_input) data["input"] = listing_html("input", files.input);
  }
  return site_page(visit, "submission", std::move(data));
}

HttpResponse scoreboard_page(const Visit& visit) {
  const auto board = visit.scoreboards.html(visit.round, visit.is_organiser());
  const bool is_kept_back = visit.round.read([](const RoundState& state) {
    return state.settings.is_hidden || state.schedule().is_frozen(now());
  });
  return site_page(visit, "scoreboard",
                   {{"heading", "Scoreboard"},
                    {"board", board ? *board : ""},
                    {"is_shown", board != nullptr},
                    {"is_kept_back", is_kept_back}});
}

}  // namespace judge
