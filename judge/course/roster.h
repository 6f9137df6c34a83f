#pragma once

#include <optional>
#include <string>
#include <vector>

#include "judge/base/paths.h"
#include "judge/base/progress.h"

// The list of a class, as a spreadsheet, Moodle, Canvas or GitHub Classroom saves it.
namespace judge {

enum class RosterKind { none, plain, moodle, canvas };

// What it takes to write marks back in the roster's own form.
struct RosterLayout {
  RosterKind kind = RosterKind::none;
  std::vector<std::string> headings;
  std::vector<std::string> keys;        // The headings, folded.
  std::vector<std::string> points_row;  // Canvas's "Points Possible".
  std::string assignment;  // The heading of Canvas's column for the marks. Empty for a new one.

  // The column of the first of these keys that there is.
  std::optional<std::size_t> column(const std::vector<std::string_view>& names) const;
  std::optional<std::size_t> email_column() const;
};

struct RosterEntry {
  enum class Submitted { unknown, no, yes };  // By Moodle's status. An extension counts as yes.

  std::string name;
  std::string short_name;  // Without a middle name, if that has a column.
  std::string id;
  std::string team;
  std::vector<std::string> aliases;  // Its ids, logins and addresses, folded.
  bool is_late = false;
  Submitted submitted = Submitted::unknown;
  std::vector<std::string> cells;  // One for each heading.
};

struct Roster {
  RosterLayout layout;
  std::vector<RosterEntry> entries;
  bool has_teams = false;  // Their groups surely hand in together.
};

// Anything but such a list is a UsageError.
Roster read_roster(const fs::path& file, Progress& progress);

// Takes the teams from another list of the same students, such as Canvas's export of a group set.
void add_teams(Roster& roster, const fs::path& file, Progress& progress);

// Sets `assignment` from its title. A title that Canvas's roster lacks is a UsageError.
void choose_assignment(RosterLayout& layout, const std::string& title);

}  // namespace judge
