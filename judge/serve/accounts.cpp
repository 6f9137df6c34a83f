#include "judge/serve/accounts.h"

#include <fmt/format.h>

#include <set>

#include "judge/base/error.h"
#include "judge/base/text.h"
#include "judge/report/csv.h"
#include "judge/serve/access_code.h"

namespace judge {
namespace {

constexpr std::size_t max_name_bytes = 200;

// What tells a row from a namesake's.
std::string roster_id_of(const RosterEntry& row) {
  return !row.id.empty() || row.aliases.empty() ? row.id : row.aliases.front();
}

}  // namespace

const RosterEntry* row_of(const Person& person, const Roster& roster) {
  const RosterEntry* namesake = nullptr;
  for (const RosterEntry& row : roster.entries) {
    const std::string id = roster_id_of(row);
    if (id == person.roster_id && (!id.empty() || row.name == person.name)) return &row;
    if ((id.empty() || person.roster_id.empty()) && row.name == person.name && namesake == nullptr)
      namesake = &row;
  }
  return namesake;
}

std::vector<std::string> add_roster(std::vector<Person>& people, const Roster& roster) {
  if (roster.entries.empty()) return {};
  std::set<std::pair<std::string, std::string>> seen;
  for (const RosterEntry& row : roster.entries) {
    const std::string id = roster_id_of(row);
    if (!seen.emplace(id, id.empty() ? row.name : "").second)
      throw UsageError(fmt::format("the roster has {} twice; give each person an id of their own",
                                   id.empty() ? row.name : id));
  }
  std::vector<std::string> missing;
  std::set<const RosterEntry*> known;
  for (auto person = people.begin() + 1; person != people.end(); ++person) {
    const RosterEntry* const row = row_of(*person, roster);
    if (row == nullptr || !known.insert(row).second) {
      missing.push_back(person->name);
      continue;
    }
    person->name = row->name;
    person->roster_id = roster_id_of(*row);
  }
  for (const RosterEntry& row : roster.entries) {
    if (!known.contains(&row)) people.push_back({row.name, roster_id_of(row), new_access_code()});
  }
  return missing;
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

std::string accounts_csv(const RoundState& state) {
  std::string csv = "name,code,id\r\n";
  for (std::size_t i = state.first_contestant(); i < state.people.size(); ++i) {
    const Person& person = state.people[i];
    csv +=
        fmt::format("{},{},{}\r\n", csv_text(person.name), person.code, csv_text(person.roster_id));
  }
  return csv;
}

void replace_private_file(const fs::path& path, std::string_view content) {
  const TempDir closed(fs::absolute(path).parent_path(), ".judge-");
  const fs::path draft = closed.path() / path.filename();
  write_file(draft, content);
  fs::permissions(draft, fs::perms::owner_read | fs::perms::owner_write);
  fs::rename(draft, path);
}

}  // namespace judge
