#pragma once

#include <map>
#include <set>

#include "judge/course/hand_ins.h"
#include "judge/course/roster.h"

namespace judge {

using RosterEntries = std::set<const RosterEntry*>;

// Finds the students and the teams of a roster that a name may stand for.
class RosterIndex {
 public:
  explicit RosterIndex(const Roster& roster);

  RosterEntries named(std::string_view name) const;
  RosterEntries known_as(std::string_view alias) const;
  RosterEntries with_id(const std::string& id) const;

  // "hw1-ann-b" may be ann-b's, and "ann_101" may be 101's. The longest part that is known decides.
  RosterEntries named_within(const std::string& name) const;
  // All whom any run of its words names, as "hw1-ann-bo-2" does ann and bo.
  RosterEntries mentioned_in(const std::string& name) const;

  // The names of the teams that a hand-in is named after. None if it is named after a student.
  std::set<std::string> teams_named_by(const HandIn& hand_in) const;
  RosterEntries members_of(const std::string& team) const;
  // With those of the teams whose names differ from it only in their signs.
  RosterEntries members_of_any_like(const std::string& team) const;

 private:
  using Map = std::map<std::string, RosterEntries>;

  RosterEntries called(const std::string& part) const;

  Map names_;
  Map aliases_;
  Map ids_;
  Map members_;
  std::map<std::string, std::map<std::string, std::string>> teams_;  // By folded name and key.
};

}  // namespace judge
