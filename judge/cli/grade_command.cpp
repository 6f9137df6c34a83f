#include <fmt/format.h>

#include <deque>

#include "judge/base/error.h"
#include "judge/base/text.h"
#include "judge/cli/batch_request.h"
#include "judge/cli/commands.h"
#include "judge/cli/debug_option.h"
#include "judge/cli/gradebook_output.h"
#include "judge/course/course_batch.h"
#include "judge/course/dialects.h"
#include "judge/course/read_course.h"
#include "judge/course/read_earlier_work.h"
#include "judge/problem/testdata/prepare.h"
#include "judge/scoring/grading.h"

namespace judge {
namespace {

struct GradeArguments {
  std::vector<std::string> paths;
  std::vector<std::string> problems;
  std::string roster;
  std::string teams;
  std::string assignment;
  std::string deadline;
  std::string late_penalty;
  std::string adjustments;
  std::string keep;
  std::vector<std::string> matches;
  std::vector<std::string> starter;
  std::vector<std::string> earlier;
  std::vector<std::string> students;
  std::vector<std::string> tests;
  bool all_tests = false;
  bool reuse = false;
  bool debug = false;
  bool is_one_student = false;
  bool ranks = false;
  OutputOptions output;
  BatchOptions batch;
};

// For its letters alone, a contest that cannot be read need not stop the grading.
Contest lettered_contest(Session& session, const std::vector<std::string>& problems) {
  try {
    return session.Catalog::contest(problems);
  } catch (const UsageError& error) {
    session.progress().warn(fmt::format("the contest's letters are not used: {}", error.what()));
    return {};
  }
}

std::string letter_in(const Contest& contest, const Problem& problem) {
  const auto found =
      std::ranges::find(contest.problems, problem.origin.argument, &ContestProblem::argument);
  return contest.is_described && found != contest.problems.end() ? found->letter : "";
}

void require_rankable(const GradeArguments& arguments, const Contest& contest) {
  if (!arguments.students.empty() || !arguments.tests.empty())
    throw UsageError("--rank needs everybody and every test; leave out --student and --tests");
  if (!arguments.late_penalty.empty())
    throw UsageError("--rank goes by the contest's rule, which has no --late-penalty");
  if (!arguments.adjustments.empty() && contest.ranking == Ranking::icpc)
    throw UsageError("--adjustments change points, which ICPC's rule does not rank by");
}

std::vector<Problem> problems_to_grade(Session& session, const std::vector<std::string>& names) {
  std::vector<Problem> problems;
  for (const std::string& argument : names) {
    Problem problem = session.problem(argument);
    if (problem.scoring.lower_is_better) {
      throw UsageError(
          fmt::format("in {} the least score is the best, so it cannot be a part of a total; "
                      "use `judge score` for it, and name the others with --problem",
                      problem.id));
    }
    if (std::ranges::count(problems, problem.id, &Problem::id) > 0)
      throw UsageError(fmt::format(
          "two problems are named {}, so files cannot be told apart; rename one", problem.id));
    problems.push_back(std::move(problem));
  }
  if (problems.empty()) throw UsageError("there is no problem to grade; name one with --problem");
  return problems;
}

// The project's other problems. One that does not load still has a name.
std::vector<Problem> problems_beside(Session& session) {
  std::vector<Problem> problems;
  try {
    for (const std::string& argument : session.Catalog::problem_arguments({})) {
      Problem& problem = problems.emplace_back();
      problem.id = fs::path(argument).filename();
      failure_of([&] { problem = session.Catalog::problem(argument); });
    }
  } catch (const UsageError&) {
    return {};  // Packages need no project.
  }
  return problems;
}

ProblemNames names_of_problems(Session& session, const std::vector<Problem>& problems,
                               const GradeArguments& arguments) {
  ProblemNames names;
  const Contest contest = lettered_contest(session, arguments.problems);
  for (const Problem& problem : problems) names.add(problem, true, letter_in(contest, problem));
  const std::vector<Problem> others = arguments.problems.empty() && !arguments.ranks
                                          ? std::vector<Problem>()
                                          : problems_beside(session);
  const Contest around =
      contest.is_described && !others.empty() ? lettered_contest(session, {}) : Contest();
  for (const Problem& other : others) {
    if (std::ranges::count(problems, other.id, &Problem::id) == 0)
      names.add(other, false, letter_in(around, other));
  }
  for (const std::string& match : arguments.matches) {
    const std::size_t sign = match.find('=');
    if (sign == std::string::npos || sign + 1 == match.size())
      throw UsageError(
          fmt::format("--match needs PROBLEM=GLOB, such as 'sum=q1*', not \"{}\"", match));
    names.choose(match.substr(0, sign), match.substr(sign + 1));
  }
  return names;
}

CourseRequest course_request(Session& session, const GradeArguments& arguments) {
  CourseRequest request{.paths = {arguments.paths.begin(), arguments.paths.end()},
                        .keep = arguments.keep == "best" ? Keep::best : Keep::last,
                        .students = arguments.students,
                        .starter = {arguments.starter.begin(), arguments.starter.end()}};
  request.is_one_student = arguments.is_one_student;
  const std::string& roster = arguments.roster.empty() ? arguments.teams : arguments.roster;
  if (!roster.empty()) request.roster = read_roster(roster, session.progress());
  if (!arguments.teams.empty()) add_teams(request.roster, arguments.teams, session.progress());
  if (!arguments.assignment.empty()) choose_assignment(request.roster.layout, arguments.assignment);
  try {
    if (!arguments.deadline.empty()) request.deadline = parse_moment(arguments.deadline);
  } catch (const UsageError& error) {
    throw UsageError(std::string("--deadline: ") + error.what());
  }
  if (!arguments.late_penalty.empty())
    request.late_penalty = parse_late_penalty(arguments.late_penalty);
  if (!arguments.adjustments.empty())
    request.adjustments =
        read_adjustments(arguments.adjustments, request.deadline, session.progress());
  return request;
}

// Gives each attempt a shell line that grades its author on that problem again.
void add_commands(const Session& session, const GradeArguments& arguments, const Problem& problem,
                  std::size_t index, Course& course) {
  std::string line = session.invocation() + " grade";
  for (const std::string& path : arguments.paths)
    line += " " + shell_quoted(path.starts_with('-') ? "./" + path : path);
  line += " --problem " + shell_quoted(problem.origin.argument);
  if (arguments.is_one_student) line += " --one-student";
  if (arguments.keep != "last") line += " --keep " + arguments.keep;
  for (const std::string& match : arguments.matches) line += " --match " + shell_quoted(match);
  for (Student& student : course.students) {
    for (Attempt& attempt : student.work[index].attempts)
      attempt.command = line + " --student=" + shell_quoted(student.handed_in_as);
  }
}

// With a penalty, each such total is in doubt instead.
void warn_of_unknown_times(const Course& course, Progress& progress) {
  const auto is_untimed = [](const Student& student) { return !student.doubt_about_time.empty(); };
  const auto first = std::ranges::find_if(course.students, is_untimed);
  if (course.late_penalty.amount > 0 || first == course.students.end()) return;
  progress.warn(fmt::format("the lateness of {} is not known; for {}, {}",
                            count_of(std::ranges::count_if(course.students, is_untimed), "student"),
                            first->name, first->doubt_about_time));
}

struct CourseWork {
  std::vector<Problem> problems;  // These hold a zipped package's tests.
  Course course{};
  std::vector<Suite> suites{};
};

// Nothing is graded unless every problem is ready, because a total would be wrong without one.
CourseWork prepare_course(Session& session, const GradeArguments& arguments) {
  const CourseRequest request = course_request(session, arguments);
  Engine& engine = session.engine(arguments.reuse);
  const Contest contest = arguments.ranks ? session.contest(arguments.problems) : Contest();
  if (arguments.ranks) require_rankable(arguments, contest);
  CourseWork work{problems_to_grade(session, arguments.ranks
                                                 ? arguments_of(contest)
                                                 : session.problem_arguments(arguments.problems))};
  const ProblemNames names = names_of_problems(session, work.problems, arguments);
  work.course = read_course(request, work.problems, names, engine.toolchain.submission_languages());
  work.course.earlier =
      read_earlier_work(arguments.earlier, work.problems, names,
                        engine.toolchain.submission_languages(), session.progress());
  work.course.notations = own_notations(engine.toolchain.submission_languages());
  warn_of_unknown_times(work.course, session.progress());
  CourseRanking& ranking = work.course.ranking;
  ranking = arguments.ranks ? CourseRanking{true, contest.ranking, ranking.has_times,
                                            ranking.has_times ? contest.penalty_minutes : 0}
                            : CourseRanking();
  if (contest.ranking == Ranking::icpc && !ranking.has_times)
    session.progress().warn("hand-ins have no times for a penalty, so those who solve as many tie");
  for (const std::string& match : names.unused_choices()) {
    if (request.students.empty())
      session.progress().warn(fmt::format("--match {} fits no file", shell_quoted(match)));
  }
  engine.toolchain.keep_secret([&](Secrets& secrets) {
    for (const fs::path& path : request.paths) secrets.add_all_in(path);
    for (const std::string& path : arguments.earlier) secrets.add_all_in(path);
  });
  for (std::size_t i = 0; i < work.problems.size(); ++i) {
    Prepared prepared = prepare(work.problems[i], engine);
    prepared.require_locked();
    work.suites.push_back(select_tests(std::move(prepared.suite), arguments.tests));
    work.course.problems[i].max_score = work.suites.back().scoring.points;
    if (arguments.ranks) work.course.problems[i].scoring = work.suites.back().scoring;
    add_commands(session, arguments, work.problems[i], i, work.course);
  }
  return work;
}

Exit grade_as_batch(Session& session, const GradeArguments& arguments) {
  const fs::path folder = arguments.batch.folder_to_use();
  if (!is_course_batch(folder)) require_free_for_batch(folder);
  const CourseWork work = prepare_course(session, arguments);
  std::deque<FoundSubmissions> found;
  std::vector<Plan> plans;
  for (std::size_t i = 0; i < work.suites.size(); ++i) {
    found.push_back({work.course.problems[i].submissions, {}});
    plans.push_back({work.suites[i], found.back(), session.languages(), arguments.all_tests,
                     shards_for(arguments.batch.shards, found.back().submissions.size()),
                     [](const std::string& /*submission*/) { return ""; }});
  }
  write_course_batch(folder, work.course, plans, session.progress());
  return finish_batch(session, folder, arguments.batch.cluster, arguments.output);
}

Exit grade_class(Session& session, const GradeArguments& arguments) {
  // An earlier gradebook may serve as the roster.
  std::error_code missing;
  for (const std::string& file : arguments.output.files()) {
    if (fs::equivalent(file, arguments.roster, missing) ||
        fs::equivalent(file, arguments.teams, missing))
      throw UsageError(file + " is the roster; write the report to another file");
  }
  arguments.output.require_writable();
  arguments.batch.require_usable();
  if (arguments.batch.is_wanted()) {
    if (arguments.reuse)
      throw UsageError("a batch keeps its own results, so --reuse does not apply to it");
    if (arguments.debug)
      throw UsageError("--debug does not apply to a batch; grade without one, or one --student");
    return grade_as_batch(session, arguments);
  }
  session.engine(arguments.reuse).executor.start_ahead();
  const CourseWork work = prepare_course(session, arguments);
  if (!arguments.output.gradescope.empty())
    require_one_for_gradescope(work.course.students.size(), "student");
  std::vector<Result> results;
  for (std::size_t i = 0; i < work.suites.size(); ++i) {
    const std::vector<Submission>& submissions = work.course.problems[i].submissions;
    std::vector<Result> own =
        grade(session.engine(), work.suites[i], submissions, {.all_tests = arguments.all_tests});
    if (arguments.debug)
      diagnose_each(session, work.suites[i], submissions, own, arguments.output.hide_tests);
    std::ranges::move(own, std::back_inserter(results));
  }
  return present_course(session, work.course, std::move(results), arguments.output);
}

}  // namespace

CliCommand grade_command() {
  auto arguments = std::make_shared<GradeArguments>();
  CliCommand command{
      .name = "grade",
      .summary = "Turn a class's hand-ins into a gradebook",
      .examples = {"judge grade download.zip --html gradebook.html --feedback feedback/",
                   "judge grade download.zip --roster worksheet.csv --csv marks.csv",
                   "judge grade class/ --problem office --student 'Ana Silva'"},
      .parameters = {{"PATH", &arguments->paths,
                      "A download from Moodle, Canvas or GitHub Classroom, or a folder of students",
                      "", true},
                     {"--problem", &arguments->problems,
                      "Grade this problem (default: all); may be repeated", "PROBLEM"},
                     {"--roster", &arguments->roster,
                      "The list of the class; Moodle's or Canvas's makes --csv importable", "CSV"},
                     {"--teams", &arguments->teams,
                      "Who is in which team, such as Canvas's export of a group set", "CSV"},
                     {"--assignment", &arguments->assignment,
                      "The column of Canvas's roster that gets the marks", "TITLE"},
                     {"--deadline", &arguments->deadline,
                      "When the work was due: '2026-03-04 23:59'", "TIME"},
                     {"--late-penalty", &arguments->late_penalty,
                      "What a late solution loses: 10%/day, 2/hour or 25%", "COST"},
                     {"--adjustments", &arguments->adjustments,
                      "Extensions and changes to marks, with their reasons", "CSV"},
                     {"--keep",
                      &arguments->keep,
                      "Which resubmission counts: last (the default) or best",
                      "WHICH",
                      false,
                      {"last", "best"}},
                     {"--rank", &arguments->ranks,
                      "Rank by the contest's rule; --keep is then best"},
                     {"--match", &arguments->matches,
                      "Take these files for this problem: 'sum=q1*'", "PROBLEM=GLOB"},
                     {"--starter", &arguments->starter,
                      "Code that everyone was given, and so is no sign of copying", "PATH"},
                     {"--earlier", &arguments->earlier,
                      "An earlier class's download, which may have been copied from", "PATH"},
                     {"--student", &arguments->students, "Only this student, by name or id",
                      "NAME"},
                     {"--tests", &arguments->tests, "Only the tests whose names match", "GLOB"},
                     {"--all-tests", &arguments->all_tests,
                      "Also run tests that can no longer change the score"},
                     {"--reuse", &arguments->reuse,
                      "Reuse runs whose program, input and limits are unchanged"},
                     {"--one-student", &arguments->is_one_student,
                      "Take all the files for one student's, however they are laid out"},
                     debug_parameter(arguments->debug),
                     arguments->output.feedback_parameter()},
      .run = [arguments](Session& session) {
        if (arguments->keep.empty()) arguments->keep = arguments->ranks ? "best" : "last";
        return grade_class(session, *arguments);
      }};
  arguments->output.add_to(command.parameters);
  arguments->batch.add_to(command.parameters);
  return command;
}

}  // namespace judge
