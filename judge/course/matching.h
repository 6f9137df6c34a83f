#pragma once

#include "judge/course/course.h"
#include "judge/course/hand_ins.h"
#include "judge/course/student_file.h"

namespace judge {

// Turns hand-ins into submissions: finds each student's program for each problem, and says why
// every other file is not scored.
class Matcher {
 public:
  Matcher(const std::vector<HandIn>& hand_ins, const std::vector<Problem>& problems,
          const ProblemNames& names, const Languages& languages, Keep keep);

  // Fills in the student's work and files, and adds the submissions to the course's problems.
  void match(const HandIn& hand_in, Student& student, std::vector<CourseProblem>& graded);

 private:
  class OneStudent;

  // Each is read as the server read it.
  void match_sent(const HandIn& hand_in, Student& student, std::vector<CourseProblem>& graded);

  // Most of the class has it, such as a script in the assignment's repository.
  bool is_given_to_all(const StudentFile& file) const;

  const std::vector<Problem>& problems_;
  const ProblemNames& names_;
  const Languages& languages_;
  Keep keep_;
  std::size_t class_size_;
  std::map<std::pair<std::string, std::uintmax_t>, std::size_t> owners_;  // By name and size.
  TempDir staging_;
  IntakeBudget budget_;
};

}  // namespace judge
