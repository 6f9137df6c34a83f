#pragma once

#include "judge/course/roster.h"
#include "judge/serve/round_state.h"

namespace judge {

// The person's row: by their id if both have one, or else by their name. Null if there is none.
const RosterEntry* row_of(const Person& person, const Roster& roster);

// Adds those of the roster who are new. Returns the names of those whom it no longer has.
std::vector<std::string> add_roster(std::vector<Person>& people, const Roster& roster);

// One with a code for each name. A name that is taken or too long is a UsageError.
std::vector<Person> new_people(const std::vector<Person>& known,
                               const std::vector<std::string>& names);

// The contestants' codes. It is made for handing out, so it has the organiser's only while they
// are alone.
std::string accounts_csv(const RoundState& state);

// As `replace_file`, but only its owner can ever read it.
void replace_private_file(const fs::path& path, std::string_view content);

}  // namespace judge
