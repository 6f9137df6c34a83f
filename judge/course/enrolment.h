#pragma once

#include <map>

#include "judge/course/hand_ins.h"
#include "judge/course/roster.h"

namespace judge {

struct Enrolment {
  std::vector<const RosterEntry*> entries{};  // A student, a team, or nobody who is sure.
  std::string note{};                         // What the teacher should know of that.
  bool needs_check = false;                   // It might be the work of someone in the roster.
};

struct Enrolments {
  std::vector<Enrolment> of_hand_ins;  // No entry is in two.
  // Why a student may have other work than that, or than none.
  std::multimap<const RosterEntry*, std::string> doubts;
};

Enrolments enrol(const std::vector<HandIn>& hand_ins, const Roster& roster);

}  // namespace judge
