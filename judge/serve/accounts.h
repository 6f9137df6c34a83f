#pragma once

#include "judge/course/roster.h"
#include "judge/serve/round_state.h"

namespace judge {

// Finds people in a roster, which it points into.
class RosterRows {
 public:
  // Two rows that nothing tells apart are a UsageError.
  explicit RosterRows(const Roster& roster);

  // By their id if both have one, or else by their name. Null if there is none.
  const RosterEntry* row_of(const Person& person) const;

  // Its id, or else its address or login. It may be empty.
  std::string id_of(const RosterEntry& row) const;
  std::string email_of(const RosterEntry& row) const;

  bool has_name(const std::string& name) const { return by_name_.contains(name); }

 private:
  std::optional<std::size_t> email_column_;
  std::map<std::string, const RosterEntry*> by_id_;
  std::map<std::string, const RosterEntry*> by_name_;  // The first of namesakes.
};

// Adds those of the roster who are new. Returns warnings of those whom it has renamed or lacks.
std::vector<std::string> add_roster(std::vector<Person>& people, const Roster& roster);

// One with a code for each name. A name that is taken or too long is a UsageError.
std::vector<Person> new_people(const std::vector<Person>& known,
                               const std::vector<std::string>& names);

// Sets each one's label.
void number_namesakes(std::vector<Person>& people);

// The contestants' codes. It is made for handing out, so it has the organiser's only while they
// are alone.
std::string accounts_csv(const RoundState& state, const Roster& roster);

// A UsageError if the file is there, and has other columns than `accounts_csv`.
void require_replaceable_accounts(const fs::path& file);

// As `replace_file`, but only its owner can ever read it.
void replace_private_file(const fs::path& path, std::string_view content);

}  // namespace judge
