#include <fmt/format.h>

#include <sstream>

#include "judge/base/archive.h"
#include "judge/base/text.h"
#include "judge/course/ranking.h"
#include "judge/problem/statement/render.h"
#include "judge/report/csv.h"
#include "judge/report/gradebook/feedback_names.h"
#include "judge/report/gradebook/views.h"
#include "judge/serve/accounts.h"
#include "judge/serve/routes.h"
#include "judge/serve/visit.h"

namespace judge {
namespace {

HttpResponse download_made(const std::string& name, std::string content) {
  return download(name, std::make_shared<const std::string>(std::move(content)));
}

std::shared_ptr<const ServedProblem> served_in_path(const Visit& visit) {
  return visit.round.read(
      [&](const RoundState& state) { return state.problems[visit.problem_in_path(state)]; });
}

// A copy, since reading all from the disk takes too long to hold up the round.
RoundState state_of(const Visit& visit) {
  return visit.round.read([](const RoundState& state) { return state; });
}

// So that the marks come in the roster's own form.
void add_roster_rows(const RoundState& state, const Roster& roster, Course& course) {
  const RosterRows rows(roster);
  course.roster = roster.layout;
  for (std::size_t i = 0; i < course.students.size(); ++i) {
    const Person& person = state.people[state.first_contestant() + i];
    course.students[i].id = person.roster_id;
    if (const RosterEntry* const row = rows.row_of(person))
      course.students[i].roster_row = row->cells;
  }
}

std::vector<std::string> contestants_folders(const RoundState& state) {
  std::vector<Student> students;
  for (std::size_t i = state.first_contestant(); i < state.people.size(); ++i)
    students.push_back({state.people[i].name});
  return names_for_files(students);
}

std::vector<GradedTry> graded_tries(const RoundState& state, Store& store) {
  std::vector<GradedTry> tries;
  for (const auto& [id, entry] : state.entries) {
    if (!state.why_it_does_not_count(entry).empty() || entry.judgement() == nullptr) continue;
    Result result = store.judged(id, entry.judgement()->rejudging).result;
    result.outline = state.outline_of(entry);
    tries.push_back({entry.person - state.first_contestant(),
                     state.problem_of(entry).value(),
                     state.minute_of(entry),
                     {fmt::format("submission {} for {}", id, entry.problem), entry.language},
                     std::move(result)});
  }
  return tries;
}

void note_what_is_left_out(const RoundState& state, Course& course) {
  for (const auto& [id, entry] : state.entries) {
    if (entry.purpose != Purpose::score || entry.person < state.first_contestant()) continue;
    Student& student = course.students[entry.person - state.first_contestant()];
    if (const std::string_view why = state.why_it_does_not_count(entry); !why.empty()) {
      student.notes.push_back(fmt::format("submission {} does not count: {}", id, why));
    } else if (!entry.is_done() || state.is_stale(entry)) {
      student.needs_check = true;
      student.notes.push_back(
          fmt::format("submission {} {}", id,
                      entry.is_done() ? "was judged on other tests" : "is not judged yet"));
    }
  }
}

}  // namespace

HttpResponse download_static_file(const Visit& visit) {
  const std::string_view text =
      visit.argument == "statement.css" ? statement_style() : page_file(visit.argument);
  if (text.empty()) throw HttpError(HttpStatus::not_found, "There is no such file.");
  return {.type = visit.argument.ends_with(".js") ? "text/javascript; charset=utf-8"
                                                  : "text/css; charset=utf-8",
          .body = std::string(text)};
}

HttpResponse download_kit(const Visit& visit) {
  const auto served = served_in_path(visit);
  if (!served->kit) throw HttpError(HttpStatus::not_found, "This problem has no kit.");
  return download(served->problem.id + ".kit.zip", served->kit);
}

HttpResponse download_statement(const Visit& visit) {
  const auto served = served_in_path(visit);
  const std::size_t chosen = whole_number_in(visit.parameter("text").value_or("")).value_or(0);
  if (chosen >= served->statements.size() || !served->statements[chosen].pdf)
    throw HttpError(HttpStatus::not_found, "This statement has no PDF.");
  return download(served->problem.id + ".pdf", served->statements[chosen].pdf);
}

HttpResponse download_source(const Visit& visit) {
  const RoundEntry entry =
      visit.round.read([&](const RoundState& state) { return visit.entry_in_path(state); });
  HttpResponse response =
      download_made(entry.file_name, visit.round.store().files_of(entry.id).content);
  response.type = "application/octet-stream";  // Even if its author has called it a PDF.
  return response;
}

HttpResponse download_accounts(const Visit& visit) {
  return download_made("accounts.csv", std::string(byte_order_mark) +
                                           accounts_csv(state_of(visit), visit.round.roster()));
}

HttpResponse download_marks(const Visit& visit) {
  const RoundState state = state_of(visit);
  std::vector<const Suite*> suites;
  suites.reserve(state.problems.size());
  for (const auto& served : state.problems) suites.push_back(&served->suite);
  std::vector<std::string> names;
  for (std::size_t i = state.first_contestant(); i < state.people.size(); ++i)
    names.push_back(state.people[i].name);
  GradedCourse graded =
      course_of(state.contest, suites, names, graded_tries(state, visit.round.store()));
  Course& course = graded.course;
  add_roster_rows(state, visit.round.roster(), course);
  note_what_is_left_out(state, course);
  std::ostringstream csv;
  write_gradebook_csv(csv, make_gradebook(course, graded.results));
  return download_made("marks.csv", std::move(csv).str());
}

// Each submission that counts is a version of its problem, as `read_servers_sources` expects.
HttpResponse download_sources(const Visit& visit) {
  const RoundState state = state_of(visit);
  const TempDir scratch;
  const fs::path top = scratch.path() / "sources";
  PageData people = PageData::array();
  for (const std::string& folder : contestants_folders(state)) {
    const Person& person = state.people[state.first_contestant() + people.size()];
    fs::create_directories(top / folder);
    PageData sent = PageData::array();
    std::map<std::string, int> versions;
    for (const std::int64_t id : person.entries) {
      const RoundEntry& entry = state.entries.at(id);
      if (!state.why_it_does_not_count(entry).empty()) continue;
      const std::string stem = replace_all(entry.problem, "/", "-");
      const std::string version = fmt::format("{}_v{}", stem, ++versions[stem]);
      const std::string packing(archive_extension(entry.file_name));
      const std::string file = version + (packing.empty() ? "/" + entry.file_name : packing);
      write_file(top / folder / file, visit.round.store().files_of(id).content);
      sent.push_back({{"submission", id},
                      {"path", packing.empty() && entry.language.empty() ? version : file},
                      {"problem", entry.problem},
                      {"language", entry.language},
                      {"minute", state.minute_of(entry)}});
    }
    people.push_back({{"name", person.name},
                      {"id", person.roster_id},
                      {"folder", folder},
                      {"submissions", std::move(sent)}});
  }
  write_file(top / "judge-submissions.json", json_response({{"people", std::move(people)}}).body);
  write_zip_of(top, scratch.path() / "sources.zip");
  return download_made("sources.zip", read_file(scratch.path() / "sources.zip"));
}

}  // namespace judge
