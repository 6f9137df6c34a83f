#include "judge/serve/page_parts.h"

#include <fmt/format.h>

#include "judge/base/hash.h"
#include "judge/base/text.h"
#include "judge/config/numbers.h"
#include "judge/problem/statement/render.h"
#include "judge/report/html_parts.h"

namespace judge {
namespace {

PageData clock_data(const RoundState& state) {
  const Schedule schedule = state.schedule();
  const Instant time = now();
  if (!schedule.has_started(time))
    return {{"label", "Starts in"}, {"until", time_data(state, schedule.start)}};
  if (schedule.has_ended(time)) return {{"label", "The round has ended"}, {"until", false}};
  if (schedule.end) return {{"label", "Time left"}, {"until", time_data(state, schedule.end)}};
  return false;
}

PageData frame_data(const Visit& visit, const RoundState& state) {
  PageData frame{{"title", state.title()},
                 {"static", version_of_static_files()},
                 {"version", visit.version},
                 {"now", now().time_since_epoch().count()}};
  if (!visit.person) return frame;
  frame["person"] = {{"number", *visit.person}, {"name", state.people[*visit.person].label}};
  frame["clock"] = clock_data(state);
  if (!state.announcements.empty() && visit.request.path != "/")
    frame["news"] = {{"text", state.announcements.back().text},
                     {"made", time_data(state, state.announcements.back().made)}};
  const auto add_tab = [&](const char* label, const char* path) {
    frame["tabs"].push_back(
        {{"label", label}, {"path", path}, {"is_current", visit.request.path == path}});
  };
  add_tab("Problems", "/");
  add_tab("Submissions", "/submissions");
  add_tab("Scoreboard", "/scoreboard");
  if (visit.is_organiser()) {
    add_tab("People", "/people");
    add_tab("Organise", "/organiser");
  }
  return frame;
}

}  // namespace

const std::string& version_of_static_files() {
  static const std::string version =
      key_of({std::string(page_file("page.css")), std::string(page_file("site.js")),
              std::string(statement_style())})
          .substr(0, 12);
  return version;
}

HttpResponse site_page(const Visit& visit, std::string_view name, PageData data) {
  data["is_organiser"] = visit.is_organiser();
  PageData frame =
      visit.round.read([&](const RoundState& state) { return frame_data(visit, state); });
  frame["heading"] = data["heading"];
  frame["page"] = name;
  frame["content"] = filled_template(fmt::format("site/{}.html", name), data);
  return {.type = "text/html; charset=utf-8", .body = filled_template("site/frame.html", frame)};
}

PageData time_data(const RoundState& state, std::optional<Instant> time) {
  if (!time) return false;
  return {{"ms", time->time_since_epoch().count()},
          {"written", time_text(state.contest, std::chrono::floor<std::chrono::seconds>(*time))}};
}

std::string_view status_of(const RoundEntry& entry) {
  return entry.is_done() ? "done" : entry.is_being_judged ? "judging" : "queued";
}

PageData cell_data(const ContestStanding::Cell& cell, bool is_icpc, double max_score) {
  const bool has_points = !is_icpc && cell.score.value_or(0) != 0;
  std::vector<std::string> notes;
  if (is_icpc && cell.tries > 0)
    notes.push_back(fmt::format("{} {}", cell.tries, cell.tries == 1 ? "try" : "tries"));
  if (cell.pending > 0) notes.push_back(fmt::format("{} pending", cell.pending));
  std::string text = cell.tries > 0 && cell.pending == 0 ? "–" : "";
  if (is_icpc && cell.solved_minute) text = fmt::format("{} min", *cell.solved_minute);
  if (!is_icpc && cell.score) text = rounded_score(*cell.score, max_score);
  return {{"tint", cell.is_full       ? "AC"
                   : cell.pending > 0 ? "JE"
                   : has_points       ? "partial"
                   : cell.tries > 0   ? "WA"
                                      : "untried"},
          {"text", text},
          {"note", join(notes, "\n")}};
}

PageData entry_data(const RoundState& state, const RoundEntry& entry) {
  const std::optional<std::size_t> problem = state.problem_of(entry);
  PageData data{{"id", entry.id},
                {"arrived", time_data(state, entry.arrived)},
                {"author", {{"number", entry.person}, {"name", state.people[entry.person].label}}},
                {"problem", problem ? state.heading_of(*problem) : entry.problem},
                {"language", entry.language},
                {"exception", state.why_it_does_not_count(entry)},
                {"waiting", entry.is_done() ? "" : status_of(entry)},
                {"verdict", false}};
  if (entry.judgement() == nullptr) return data;
  const ContestMark* const mark = &entry.judgement()->mark;
  data["verdict"] = badge_data(mark->verdict);
  if (entry.purpose == Purpose::own_input && mark->verdict == Verdict::accepted)
    data["verdict"] = {{"code", "RAN"}, {"words", "ran to its end"}};
  if (entry.purpose != Purpose::score || !mark->score || state.contest.ranking == Ranking::icpc)
    return data;
  data["score"] = points_text(*mark->score, mark->max_score);
  std::vector<std::string> parts;
  parts.reserve(mark->subtasks.size());
  for (const double score : mark->subtasks) parts.push_back(rounded_score(score, unbounded));
  if (parts.size() > 1) data["subtasks"] = join(parts, " + ");
  return data;
}

PageData outcome_data(const Visit& visit, const RoundEntry& entry) {
  std::shared_ptr<const ProblemOutline> outline;
  PageData data = visit.round.read([&](const RoundState& state) {
    outline = state.outline_of(entry);
    return entry_data(state, entry);
  });
  if (entry.judgement() == nullptr) return data;
  JudgedEntry judged = visit.judged(entry);
  Result& result = judged.result;
  if (outline && entry.is_done() && entry.judgement()->lacks_diagnosis) {
    visit.round.ask_for_diagnosis(entry);
    data["awaits_diagnosis"] = true;
  }
  result.outline = std::move(outline);
  data["unused_files"] = judged.unused_files;
  if (entry.purpose == Purpose::own_input && was_run(result))
    data["run"] = {{"output", judged.output},
                   {"errors", result.verdict == Verdict::accepted ? judged.errors : ""}};
  data["account"] = account_html(result, ShowCode::yes, ShowGroups::all);
  return data;
}

}  // namespace judge
