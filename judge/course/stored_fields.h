#pragma once

#include "judge/course/course.h"
#include "judge/scoring/batch/stored_fields.h"

// The stored form of a class, by the rules of a batch's.
namespace judge {

void each_field(FilePaths& paths, const auto& field) {
  field("whole", paths.whole);
  field("own", paths.own);
}

void each_field(UnusedFile& unused, const auto& field) {
  field("file", unused.file);
  field("reason", unused.reason);
}

void each_field(Lateness& lateness, const auto& field) {
  field("least", lateness.least);
  field("most", lateness.most);
}

void each_field(LatePenalty& penalty, const auto& field) {
  field("amount", penalty.amount);
  field("percent", penalty.is_percent);
  field("period_minutes", penalty.period);
}

void each_field(Adjustment& adjustment, const auto& field) {
  field("points", adjustment.points);
  field("total", adjustment.is_total);
  field("reason", adjustment.reason);
}

void each_field(Attempt& attempt, const auto& field) {
  field("submission", attempt.submission);
  field("file", attempt.file);
  field("late", attempt.is_late);
  field("command", attempt.command);
  field("minutes_late", attempt.lateness, Lateness());
  field("minute", attempt.minute, std::int64_t{0});
}

void each_field(Work& work, const auto& field) {
  field("attempts", work.attempts);
  field("ambiguous", work.is_ambiguous);
  field("rival", work.has_rival, false);
}

void each_field(Student& student, const auto& field) {
  field("name", student.name);
  field("id", student.id);
  field("handed_in_as", student.handed_in_as);
  field("late", student.is_late);
  field("needs_check", student.needs_check);
  field("roster_row", student.roster_row);
  field("work", student.work);
  field("unmatched", student.unmatched);
  field("replaced", student.replaced);
  field("notes", student.notes);
  field("team", student.team, "");
  field("adjustments", student.adjustments, std::vector<Adjustment>());
  field("extension", student.extension, "");
  field("doubt_about_time", student.doubt_about_time, "");
  field("moodle_id", student.moodle_id, "");
  field("other_work", student.may_have_other_work, false);
}

// Its submissions are in its own batch.
void each_field(CourseProblem& problem, const auto& field) {
  field("id", problem.id);
  field("max_score", problem.max_score);
  field("scoring", problem.scoring);
}

void each_field(CourseRanking& ranking, const auto& field) {
  field("wanted", ranking.is_wanted);
  field("rule", ranking.rule);
  field("has_times", ranking.has_times, false);
  field("penalty_minutes", ranking.penalty_minutes, 0);
}

void each_field(RosterLayout& layout, const auto& field) {
  field("kind", layout.kind);
  field("headings", layout.headings);
  field("keys", layout.keys);
  field("points_row", layout.points_row);
  field("assignment", layout.assignment);
}

void each_field(Course& course, const auto& field) {
  field("problems", course.problems);
  field("students", course.students);
  field("ignored", course.ignored);
  field("roster", course.roster);
  field("late_penalty", course.late_penalty);
  field("starter", course.starter);
  field("earlier", course.earlier);
  field("notations", course.notations);
  field("partial", course.is_partial, false);
  field("ranking", course.ranking, CourseRanking());
}

constexpr auto stored_names(Ranking /*any*/) { return ranking_names; }

constexpr auto stored_names(RosterKind /*any*/) {
  return std::array{"none", "plain", "moodle", "canvas"};
}

}  // namespace judge
