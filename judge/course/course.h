#pragma once

#include <map>
#include <string>
#include <vector>

#include "judge/course/earlier_work.h"
#include "judge/course/late_penalty.h"
#include "judge/course/own_notation.h"
#include "judge/course/roster.h"
#include "judge/model/contest.h"
#include "judge/scoring/submissions.h"

// A class before it is graded: who handed in what for which problem.
namespace judge {

// Which of a student's versions counts.
enum class Keep { last, best };

struct FilePaths {
  std::string whole;  // As the teacher would write it, through any archives.
  std::string own;    // As the student knows it.
};

struct Attempt {
  std::size_t submission = 0;  // An index into the problem's submissions.
  FilePaths file{};            // The main one. Its Source's name has no folder of the teacher's.
  bool is_late = false;
  std::string command{};    // As in Result.
  Lateness lateness{};      // Only if a deadline or a penalty is given.
  std::int64_t minute = 0;  // Since the start of a contest that has times.
};

// What one student has for one problem.
struct Work {
  std::vector<Attempt> attempts;  // Oldest first. Several only under `Keep::best`.
  bool is_ambiguous = false;      // Several files might be it, so none is scored.
  bool has_rival = false;         // A file that is not scored might have earned what this loses.
};

struct UnusedFile {
  FilePaths file;
  std::string reason;
};

// The teacher's change to a total.
struct Adjustment {
  double points = 0;
  bool is_total = false;  // They are not added to it, but are the total.
  std::string reason{};   // The student may read it.

  bool operator==(const Adjustment&) const = default;
};

struct Student {
  std::string name;
  std::string id{};
  std::string handed_in_as{};  // The id or name in the download. Empty if there is no hand-in.
  bool is_late = false;        // Whichever attempt counts.
  bool needs_check = false;    // Something that was not scored may deserve marks.
  std::vector<std::string> roster_row{};  // Empty if not in the roster.
  std::vector<Work> work{};               // One for each problem.
  std::vector<UnusedFile> unmatched{};
  std::vector<UnusedFile> replaced{};  // By a later version.
  std::vector<std::string> notes{};    // For the teacher alone.
  std::string team{};                  // If its members' work is meant to be the same.
  std::vector<Adjustment> adjustments{};
  std::string extension{};         // In words that the student may read.
  std::string doubt_about_time{};  // Why an attempt's lateness is not one number.
  std::string moodle_id{};         // The number in Moodle's download: a participant's or a team's.
  bool may_have_other_work = false;  // Another hand-in has a name like this one's.
};

struct CourseProblem {
  std::string id;
  double max_score = 0;
  std::vector<Submission> submissions{};
  Group scoring{};  // Only if the course is ranked.
};

// How a course that is a contest is ranked.
struct CourseRanking {
  bool is_wanted = false;
  Ranking rule = Ranking::best_submission;
  bool has_times = false;  // Without them there is no penalty, and those who solve as many tie.
  int penalty_minutes = 0;

  bool operator==(const CourseRanking&) const = default;
};

struct Course {
  std::vector<CourseProblem> problems;
  std::vector<Student> students;
  std::vector<IgnoredFile> ignored;  // What belongs to no student.
  RosterLayout roster;
  std::map<std::string, std::string> starter;  // Code that all were given: file name to text.
  std::vector<EarlierProgram> earlier{};
  std::vector<OwnNotation> notations{};
  LatePenalty late_penalty{};
  bool is_partial = false;  // Only some of the students were asked for.
  CourseRanking ranking{};
};

}  // namespace judge
