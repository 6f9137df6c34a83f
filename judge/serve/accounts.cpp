#include "judge/serve/accounts.h"

#include <fmt/format.h>

#include <set>

#include "judge/base/error.h"
#include "judge/base/text.h"
#include "judge/report/csv.h"
#include "judge/serve/access_code.h"

namespace judge {
namespace {

constexpr std::string_view accounts_heading = "name,code,id,email\r\n";

constexpr std::size_t max_name_bytes = 200;

}  // namespace

RosterRows::RosterRows(const Roster& roster) : email_column_(roster.layout.email_column()) {
  for (const RosterEntry& row : roster.entries) {
    const std::string id = id_of(row);
    const bool is_new_name = by_name_.emplace(row.name, &row).second;
    if (id.empty() ? !is_new_name : !by_id_.emplace(id, &row).second)
      throw UsageError(fmt::format("the roster has {} twice; give each person an id of their own",
                                   id.empty() ? row.name : id));
  }
}

std::string RosterRows::email_of(const RosterEntry& row) const {
  return email_column_ ? std::string(trimmed(row.cells.at(*email_column_))) : "";
}

std::string RosterRows::id_of(const RosterEntry& row) const {
  if (!row.id.empty()) return row.id;
  const std::string email = lower_case(email_of(row));
  return !email.empty() || row.aliases.empty() ? email : row.aliases.front();
}

const RosterEntry* RosterRows::row_of(const Person& person) const {
  if (const auto found = by_id_.find(person.roster_id); found != by_id_.end()) return found->second;
  const auto named = by_name_.find(person.name);
  return named != by_name_.end() && (person.roster_id.empty() || id_of(*named->second).empty())
             ? named->second
             : nullptr;
}

std::vector<std::string> add_roster(std::vector<Person>& people, const Roster& roster) {
  if (roster.entries.empty()) return {};
  const RosterRows rows(roster);
  std::vector<std::string> warnings;
  std::set<const RosterEntry*> known;
  for (auto person = people.begin() + 1; person != people.end(); ++person) {
    const RosterEntry* const row = rows.row_of(*person);
    if (row == nullptr || !known.insert(row).second) {
      warnings.push_back(person->name + " is not in the roster, but keeps their account");
      continue;
    }
    if (row->name != person->name) {
      const std::string change = fmt::format("the id {} was {}, and is {} in the roster",
                                             person->roster_id, person->name, row->name);
      if (rows.has_name(person->name))
        throw UsageError(change +
                         "; a code and its submissions go with the id, so restore the ids");
      warnings.push_back(change + "; the code and the submissions go with it");
    }
    person->name = row->name;
    person->roster_id = rows.id_of(*row);
  }
  for (const RosterEntry& row : roster.entries) {
    if (!known.contains(&row)) people.push_back({row.name, rows.id_of(row), new_access_code()});
  }
  return warnings;
}

std::vector<Person> new_people(const std::vector<Person>& known,
                               const std::vector<std::string>& names) {
  std::set<std::string> taken;
  for (const Person& person : known) taken.insert(lower_case(person.name));
  std::vector<Person> people;
  for (const std::string& name : names) {
    if (name.size() > max_name_bytes)
      throw UsageError(fmt::format("\"{}\" is longer than {} bytes. Nobody was added.",
                                   head_of(name, 1, 40), max_name_bytes));
    if (!taken.insert(lower_case(name)).second)
      throw UsageError(fmt::format("There would be two people called {}. Nobody was added.", name));
    people.push_back({name, "", new_access_code()});
  }
  return people;
}

void number_namesakes(std::vector<Person>& people) {
  std::map<std::string, int> seen;
  for (Person& person : people) {
    const int number = ++seen[person.name];
    person.label = number > 1 ? fmt::format("{} ({})", person.name, number) : person.name;
  }
}

std::string accounts_csv(const RoundState& state, const Roster& roster) {
  const RosterRows rows(roster);
  std::string csv(accounts_heading);
  for (std::size_t i = state.first_contestant(); i < state.people.size(); ++i) {
    const Person& person = state.people[i];
    const RosterEntry* const row = rows.row_of(person);
    csv += fmt::format("{},{},{},{}\r\n", csv_text(person.name), person.code,
                       csv_text(person.roster_id),
                       csv_text(row != nullptr ? rows.email_of(*row) : ""));
  }
  return csv;
}

void require_replaceable_accounts(const fs::path& file) {
  if (fs::exists(file) &&
      read_at(open_for_reading(file), 0, accounts_heading.size()) != accounts_heading)
    throw UsageError(shown(file) + " is not as judge wrote it, and would be replaced; rename it");
}

void replace_private_file(const fs::path& path, std::string_view content) {
  const TempDir closed(fs::absolute(path).parent_path(), ".judge-");
  const fs::path draft = closed.path() / path.filename();
  write_file(draft, content);
  fs::permissions(draft, fs::perms::owner_read | fs::perms::owner_write);
  fs::rename(draft, path);
}

}  // namespace judge
