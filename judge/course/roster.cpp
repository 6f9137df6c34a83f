#include "judge/course/roster.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <map>
#include <set>
#include <span>

#include "judge/base/error.h"
#include "judge/base/text.h"
#include "judge/course/names.h"
#include "judge/course/roster_table.h"

namespace judge {
namespace {

using Headings = std::vector<std::string_view>;

// Many languages have one word for the whole name and for a half of it.
const Headings full_name_headings{"fullname",      "name",      "studentname", "displayname",
                                  "namelastfirst", "lastfirst", "nom",         "nombre",
                                  "nome",          "naam",      "student"};
const Headings first_name_headings{"firstname", "firstnames", "givenname", "givennames",
                                   "forename",  "forenames",  "first",     "vorname",
                                   "prenom",    "voornaam",   "imie"};
const Headings middle_name_headings{"middlename", "middlenames", "middle", "tussenvoegsel"};
const Headings last_name_headings{"lastname",   "surname",      "familyname",    "last",
                                  "nachname",   "familienname", "nomdefamille",  "apellido",
                                  "apellidos",  "cognome",      "sobrenome",     "apelido",
                                  "achternaam", "nazwisko",     "primerapellido"};
const Headings second_last_name_headings{"secondlastname", "secondsurname", "segundoapellido"};
const Headings email_headings{"emailaddress", "email", "mail", "emailadresse"};
// The first that a roster has is the id that we show.
const Headings id_headings{
    "identifier",    "id",        "canvasuserid",   "studentid", "idnumber",
    "studentnumber", "studentno", "matrikelnummer", "userid",    "sisuserid",
    "sisloginid",    "username",  "login",          "loginid",   "githubusername",
    "github"};
// The others may as well be of a lab's sessions.
const Headings sure_team_headings{"team", "teamname", "groupname"};
const Headings team_headings{"team", "teamname", "groupname", "group", "groups"};

bool is_known_heading(const std::string& cell) {
  return std::ranges::any_of(
      std::array{&full_name_headings, &first_name_headings, &last_name_headings, &email_headings,
                 &id_headings},
      [key = folded(cell)](const Headings* names) { return std::ranges::count(*names, key) > 0; });
}

bool is_points_row(const Cells& row) {
  return std::ranges::any_of(row,
                             [](const auto& cell) { return folded(cell) == "pointspossible"; });
}

RosterKind kind_of(const RosterLayout& layout, std::span<const Cells> rows) {
  if (layout.column({"identifier"}) && layout.column({"lastmodifiedgrade"}) &&
      layout.column({"grade"}))
    return RosterKind::moodle;
  const bool starts_like_canvas =
      layout.headings.front() == "Student" || layout.headings.front() == "LastName";
  const bool is_marked =
      std::ranges::any_of(rows, is_points_row) ||
      (layout.column({"section"}) && (starts_like_canvas || layout.column({"sisloginid"})));
  return is_marked && layout.column({"id"}) && layout.column({"student", "lastname"})
             ? RosterKind::canvas
             : RosterKind::plain;
}

bool in_all_rows(const Roster& roster, std::size_t column, bool (*test)(const std::string&)) {
  return std::ranges::all_of(roster.entries,
                             [&](const RosterEntry& entry) { return test(entry.cells[column]); });
}

// In any language, its first column is like "Participant 101", and another has the time of marking.
bool is_shaped_like_worksheet(const Roster& roster) {
  const auto is_participant = [](const std::string& cell) {
    const std::size_t digits = cell.find_last_not_of("0123456789") + 1;
    return digits >= 6 && digits < cell.size();
  };
  const auto is_time = [](const std::string& cell) {
    return cell == "-" ||
           (cell.find_first_of(":.") != std::string::npos && cell.find(" 20") != std::string::npos);
  };
  if (!in_all_rows(roster, 0, is_participant)) return false;
  if (roster.layout.keys.front() == "identifier" && roster.layout.column({"grade"})) return true;
  for (std::size_t column = 4; column < roster.layout.keys.size(); ++column) {
    if (in_all_rows(roster, column, is_time)) return true;
  }
  return false;
}

// A column of words that differ from row to row, under a heading that we do not know.
std::optional<std::size_t> column_like_names(const Roster& roster) {
  const auto is_words = [](const std::string& cell) {
    return !folded(cell).empty() && cell.find_first_of("0123456789@") == std::string::npos;
  };
  for (std::size_t column = 0; column < roster.layout.keys.size(); ++column) {
    std::set<std::string> values;
    for (const RosterEntry& entry : roster.entries) values.insert(entry.cells[column]);
    if (!is_known_heading(roster.layout.headings[column]) &&
        roster.layout.column(team_headings) != column && in_all_rows(roster, column, is_words) &&
        2 * values.size() > roster.entries.size())
      return column;
  }
  return std::nullopt;
}

void refuse_half_read(const Roster& roster, const fs::path& file) {
  const RosterLayout& layout = roster.layout;
  if (layout.kind != RosterKind::plain) return;
  if (is_shaped_like_worksheet(roster)) {
    throw UsageError(
        shown(file) +
        R"( looks like Moodle's grading worksheet, but lacks one of the headings "Identifier", )"
        R"x("Grade" and "Last modified (grade)". Switch Moodle to English while you download it )x"
        "and upload the marks, and keep all its columns.");
  }
  const bool has_whole_names =
      layout.column(full_name_headings) ||
      (layout.column(first_name_headings) && layout.column(last_name_headings));
  if (const auto column = has_whole_names ? std::nullopt : column_like_names(roster)) {
    throw UsageError(fmt::format(
        R"({}: the column "{}" may hold names; head it "name", "first name" or "last name", or )"
        "remove it",
        shown(file), layout.headings[*column]));
  }
}

// "Silva, Ana" is "Ana Silva".
std::string sorted_words(const std::string& name) {
  std::vector<std::string> words = folded_words(name);
  std::ranges::sort(words);
  return join(words, " ");
}

// One who is listed in two is in neither for sure.
void add_team(RosterEntry& entry, const std::string& team) {
  if (!team.empty() && team_key(team) != team_key(entry.team))
    entry.team += (entry.team.empty() ? "" : "; ") + team;
}

// Whether the text has all of the part's words, and more.
bool has_more_than(const std::string& text, const std::string& part) {
  const std::vector<std::string> words = folded_words(text);
  const std::vector<std::string> own = folded_words(part);
  return words.size() > own.size() && !own.empty() &&
         std::search(words.begin(), words.end(), own.begin(), own.end()) != words.end();
}

void read_name(RosterEntry& entry, const std::function<std::string(const Headings&)>& cell) {
  std::string first = cell(first_name_headings);
  std::string last = cell(last_name_headings);
  const std::string whole = cell(full_name_headings);
  if (has_more_than(whole, first) || has_more_than(whole, last) ||
      (first.empty() && last.empty())) {
    entry.name = whole;
    return;
  }
  // "Name" beside "Surname" or "First name" is only a half of the name.
  if (first.empty() || last.empty()) (first.empty() ? first : last) = whole;
  entry.short_name = trimmed(first + " " + last);
  entry.name =
      join(words_of(join({first, cell(middle_name_headings), last, cell(second_last_name_headings)},
                         " ")),
           " ");
}

RosterEntry entry_of(Cells cells, const RosterLayout& layout) {
  const auto cell = [&](const Headings& names) {
    const std::optional<std::size_t> column = layout.column(names);
    return column ? cells[*column] : "";
  };
  RosterEntry entry;
  read_name(entry, cell);
  entry.id = cell(id_headings);
  entry.team = cell(team_headings);
  // A program that took the ids for numbers may have saved "101.0".
  if (entry.id.ends_with(".0") && is_number(entry.id.substr(0, entry.id.size() - 2)))
    entry.id.resize(entry.id.size() - 2);
  if (layout.kind == RosterKind::moodle) {
    entry.id.erase(0, entry.id.find_last_not_of("0123456789") + 1);  // "Participant 101"
    const std::string status = cell({"status"});
    entry.is_late = std::ranges::count(folded_words(status), "late") > 0;
    if (folded(status).starts_with("nosubmission")) entry.submitted = RosterEntry::Submitted::no;
    if (folded(status).starts_with("submitted") ||
        folded(status).find("extension") != std::string::npos)
      entry.submitted = RosterEntry::Submitted::yes;
    // Moodle puts there whoever is in no group, mostly by an oversight.
    if (folded(entry.team) == "defaultgroup") entry.team.clear();
  }
  const std::string email = cell(email_headings);
  entry.aliases = {folded(entry.id), folded(email), folded(email.substr(0, email.find('@')))};
  for (const std::string_view heading : id_headings)
    entry.aliases.push_back(folded(cell({heading})));
  std::erase(entry.aliases, "");
  if (entry.name.empty()) entry.name = entry.id.empty() ? email : cell(id_headings);
  entry.cells = std::move(cells);
  return entry;
}

}  // namespace

std::optional<std::size_t> RosterLayout::column(const std::vector<std::string_view>& names) const {
  for (const std::string_view name : names) {
    if (const auto found = std::ranges::find(keys, name); found != keys.end())
      return found - keys.begin();
  }
  return std::nullopt;
}

std::optional<std::size_t> RosterLayout::email_column() const { return column(email_headings); }

Roster read_roster(const fs::path& file, Progress& progress) {
  const std::vector<Cells> rows = roster_table(file, is_known_heading, progress);
  if (rows.empty()) {
    throw UsageError(shown(file) +
                     " has no column that names the students; it needs a heading such as \"name\", "
                     "\"first name\" and \"last name\", \"id\" or \"email\". Export it from Moodle "
                     "or Canvas in English.");
  }
  Roster roster;
  RosterLayout& layout = roster.layout;
  layout.headings = rows.front();
  for (const std::string& heading : layout.headings) layout.keys.push_back(folded(heading));
  layout.kind = kind_of(layout, rows);
  roster.has_teams = layout.column(sure_team_headings) ||
                     (layout.kind == RosterKind::moodle && layout.column({"group"}));
  std::map<std::string, std::size_t> places;  // By id.
  for (auto row = rows.begin() + 1; row != rows.end(); ++row) {
    Cells cells = *row;
    const std::string place =
        fmt::format("{}: the row \"{}\"", shown(file), head_of(join(cells, ","), 1, 80));
    while (cells.size() > layout.headings.size() && cells.back().empty()) cells.pop_back();
    if (cells.size() > layout.headings.size())
      throw UsageError(
          place + " has more cells than there are headings; put a name with a comma in quotes");
    cells.resize(layout.headings.size());
    if (cells == layout.headings) continue;
    if (layout.kind == RosterKind::canvas && is_points_row(cells)) {
      layout.points_row = std::move(cells);
      continue;
    }
    RosterEntry entry = entry_of(std::move(cells), layout);
    if (folded(entry.name + entry.id).empty()) {
      // Canvas has a row that says which columns are posted by hand.
      if (layout.kind != RosterKind::canvas)
        progress.warn(place + " names nobody, and is left out");
      continue;
    }
    if (!layout.points_row.empty() && entry.id.empty()) {
      progress.warn(place + " has no ID, so it is no student of Canvas's, and is left out");
      continue;
    }
    const auto [known, is_new] = places.try_emplace(entry.id, roster.entries.size());
    if (is_new || entry.id.empty()) {
      roster.entries.push_back(std::move(entry));
    } else if (roster.entries[known->second].name == entry.name) {
      add_team(roster.entries[known->second], entry.team);
      progress.warn(place + " repeats a student, and is left out");
    } else {
      throw UsageError(fmt::format("{} has the same id as {}; give each student their own", place,
                                   roster.entries[known->second].name));
    }
  }
  if (roster.entries.empty()) throw UsageError(shown(file) + " lists no student");
  refuse_half_read(roster, file);
  return roster;
}

void add_teams(Roster& roster, const fs::path& file, Progress& progress) {
  const Roster teams = read_roster(file, progress);
  if (!teams.layout.column(team_headings))
    throw UsageError(shown(file) + R"( has no column of teams; head it "team" or "group")");
  std::map<std::string, std::set<RosterEntry*>> known;
  for (RosterEntry& entry : roster.entries) {
    entry.team.clear();
    known[sorted_words(entry.name)].insert(&entry);
    for (const std::string& alias : entry.aliases) known[alias].insert(&entry);
  }
  // Another list's numbers may overlap with the roster's, but Canvas's are its own.
  const bool shares_ids =
      roster.layout.kind == RosterKind::canvas && teams.layout.column({"canvasuserid"});
  for (const RosterEntry& member : teams.entries) {
    std::set<RosterEntry*> found = known[shares_ids ? member.id : sorted_words(member.name)];
    if (found.empty()) found = known[folded(member.name)];  // The file may have only logins.
    if (found.size() > 1) std::erase_if(found, [&](auto* entry) { return entry->id != member.id; });
    if (found.size() == 1) {
      add_team(**found.begin(), member.team);
    } else {
      progress.warn(
          fmt::format(R"({}: "{}" is not exactly one student of the roster, and is left out)",
                      shown(file), member.name));
    }
  }
  roster.has_teams = true;
}

void choose_assignment(RosterLayout& layout, const std::string& title) {
  if (layout.kind != RosterKind::canvas)
    throw UsageError("--assignment needs a --roster that was exported from Canvas's gradebook");
  // Canvas adds the assignment's id: "Lab 1 (4211)".
  std::vector<std::string> all;
  std::vector<std::string> fitting;
  for (const std::string& heading : layout.headings) {
    if (!heading.ends_with(')')) continue;
    all.push_back(heading);
    if (heading == title || folded(heading.substr(0, heading.rfind('('))) == folded(title))
      fitting.push_back(heading);
  }
  if (fitting.size() != 1) {
    throw UsageError(fmt::format("the roster has {} assignment \"{}\"; {}",
                                 fitting.empty() ? "no" : "more than one", title,
                                 suggestion(title, fitting.empty() ? all : fitting)));
  }
  layout.assignment = fitting.front();
}

}  // namespace judge
