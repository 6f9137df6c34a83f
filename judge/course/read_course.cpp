#include "judge/course/read_course.h"

#include <fmt/format.h>

#include <cstring>
#include <set>

#include "judge/base/error.h"
#include "judge/base/text.h"
#include "judge/course/deadlines.h"
#include "judge/course/enrolment.h"
#include "judge/course/matching.h"
#include "judge/course/names.h"
#include "judge/formats/common/unused_files.h"
#include "judge/run/toolchain/gathering.h"

namespace judge {
namespace {

struct Member {
  Student student;
  const HandIn* hand_in = nullptr;
  Timing timing{};
};

void doubt(Student& student, std::string note) {
  student.needs_check = true;
  student.notes.push_back(std::move(note));
}

// GitHub Classroom names ann's second repository "ann-1", and people name theirs "ann2" or
// "new-ann". So any name that starts or ends with another may be one, unless a roster tells them
// apart.
void note_second_hand_ins(std::vector<Member>& members) {
  std::map<std::string, std::vector<Member*>> by_name;
  for (Member& member : members) {
    if (member.hand_in != nullptr && member.hand_in->id.empty())
      by_name[join(name_parts(member.hand_in->name), " ")].push_back(&member);
  }
  for (const auto& [name, longer] : by_name) {
    Member& second = *longer.front();
    if (!second.student.roster_row.empty()) continue;
    std::set<std::string> parts;
    for (std::size_t gap = name.find(' '); gap < name.size(); gap = name.find(' ', gap + 1))
      parts.insert({name.substr(0, gap), name.substr(gap + 1)});
    for (const std::string& part : parts) {
      const auto shorter = by_name.find(part);
      if (shorter == by_name.end()) continue;
      const std::string note = fmt::format(
          R"x("{0}" and "{1}" may be one student's; if the second replaces the first, rename it "{0} (1)", or else list both in a roster)x",
          shorter->second.front()->hand_in->full_name, second.hand_in->full_name);
      std::vector<Member*> concerned = shorter->second;
      concerned.push_back(&second);
      for (Member* member : concerned) {
        member->student.may_have_other_work = true;
        member->student.notes.push_back(note);
      }
    }
  }
}

void give_hand_in(Member& member, const HandIn& hand_in, const Enrolment& enrolment) {
  member.hand_in = &hand_in;
  member.student.handed_in_as = hand_in.id.empty() ? hand_in.full_name : hand_in.id;
  member.student.needs_check |= enrolment.needs_check;
  // A team's id is not its members'.
  if (member.student.id.empty() && enrolment.entries.size() < 2) member.student.id = hand_in.id;
  if (hand_in.platform == Platform::moodle) member.student.moodle_id = hand_in.id;
  member.student.team = hand_in.team;
  if (!enrolment.note.empty()) member.student.notes.push_back(enrolment.note);
  if (hand_in.may_be_several)
    doubt(member.student, "several hand-ins have this name; if they are namesakes', rename them");
  for (const std::string& question : hand_in.open_questions) doubt(member.student, question);
}

std::vector<Member> members_of(const std::vector<HandIn>& hand_ins, const Roster& roster) {
  std::vector<Member> members;
  for (const RosterEntry& entry : roster.entries)
    members.push_back({{.name = entry.name,
                        .id = entry.id,
                        .is_late = entry.is_late,
                        .roster_row = entry.cells}});
  const auto member_of = [&](const RosterEntry* entry) -> Member& {
    return members[entry - roster.entries.data()];
  };
  const Enrolments enrolments = enrol(hand_ins, roster);
  std::vector<std::pair<std::string, Member>> others;
  for (std::size_t i = 0; i < hand_ins.size(); ++i) {
    const HandIn& hand_in = hand_ins[i];
    const Enrolment& enrolment = enrolments.of_hand_ins[i];
    if (enrolment.entries.empty()) {
      others.emplace_back(folded_with_gaps(hand_in.name), Member{{hand_in.name}});
      give_hand_in(others.back().second, hand_in, enrolment);
    }
    for (const RosterEntry* entry : enrolment.entries) {
      give_hand_in(member_of(entry), hand_in, enrolment);
      // Moodle may give each member a copy of the team's work.
      if (enrolment.entries.size() > 1 ||
          (roster.has_teams && roster.layout.kind == RosterKind::moodle))
        member_of(entry).student.team = entry->team;
    }
  }
  for (const auto& [entry, note] : enrolments.doubts) doubt(member_of(entry).student, note);
  std::ranges::stable_sort(others, [](const auto& a, const auto& b) {
    return strverscmp(a.first.c_str(), b.first.c_str()) < 0;
  });
  for (auto& other : others) members.push_back(std::move(other.second));
  note_second_hand_ins(members);
  return members;
}

// All whom the file of adjustments may name, in the members' order.
Roster people_of(const std::vector<Member>& members, Roster roster) {
  roster.entries.resize(members.size());
  for (std::size_t i = 0; i < members.size(); ++i) {
    const Student& student = members[i].student;
    RosterEntry& entry = roster.entries[i];
    entry.name = student.name;
    entry.id = student.id;
    if (!student.id.empty()) entry.aliases.push_back(student.id);
  }
  return roster;
}

void adjust(const CourseRequest& request, std::vector<Member>& members) {
  const Roster people = people_of(members, request.roster);
  const RosterIndex index(people);
  for (const AdjustmentRow& row : request.adjustments) {
    for (const std::size_t i : people_named_in(row, people, index))
      apply_row(row, members[i].student, members[i].timing.own);
  }
  std::map<std::string, std::vector<Member*>> teams;
  for (Member& member : members) teams[team_key(member.student.team)].push_back(&member);
  for (Member& member : members) {
    member.timing.deadline = request.deadline;
    const OwnTimes& own = member.timing.own;
    if (member.student.team.empty() || !(own.is_extended() || own.handed_in)) continue;
    for (Member* mate : teams[team_key(member.student.team)]) {
      mate->timing.is_teammate_extended |= own.is_extended();
      if (!mate->timing.own.handed_in) mate->timing.own.handed_in = own.handed_in;
    }
  }
}

void keep_only(const std::vector<std::string>& wanted, std::vector<Member>& members) {
  const auto goes_by = [](const Student& student, const std::string& name) {
    return name == student.id || name == student.handed_in_as ||
           folded(name) == folded(student.name);
  };
  for (const std::string& name : wanted) {
    if (std::ranges::any_of(members,
                            [&](const Member& member) { return goes_by(member.student, name); }))
      continue;
    std::vector<std::string> names;
    names.reserve(members.size());
    for (const Member& member : members) names.push_back(member.student.name);
    throw UsageError(fmt::format("there is no student \"{}\"; {}", name, suggestion(name, names)));
  }
  std::erase_if(members, [&](const Member& member) {
    return std::ranges::none_of(
        wanted, [&](const std::string& name) { return goes_by(member.student, name); });
  });
}

// The students whose names a file bears, as "ann_sum_final.c" does.
class Namesakes {
 public:
  explicit Namesakes(Course& course) {
    for (Student& student : course.students) {
      for (const std::string& name : {student.name, student.handed_in_as})
        by_name_[folded(name)].insert(&student);
    }
  }

  std::set<Student*> of(const fs::path& file) const {
    const std::vector<std::string> words = folded_words(file.stem().native());
    std::set<Student*> named;
    for (auto start = words.begin(); start != words.end(); ++start) {
      for (auto end = words.end(); end != start; --end) {
        if (const auto found = by_name_.find(join({start, end}, "")); found != by_name_.end())
          named.insert(found->second.begin(), found->second.end());
      }
    }
    return named;
  }

 private:
  std::map<std::string, std::set<Student*>> by_name_;
};

// A solution that bears nobody's name may be of anyone who lacks one.
void doubt_those_without(const std::vector<std::string>& files, const ProblemNames& names,
                         Course& course) {
  for (std::size_t i = 0; i < course.problems.size(); ++i) {
    const auto file = std::ranges::find_if(files, [&](const fs::path& path) {
      const std::vector<std::string> ids = names.mentioned_in(path.stem().native());
      return ids.empty() || std::ranges::count(ids, course.problems[i].id) > 0;
    });
    if (file == files.end()) continue;
    for (Student& student : course.students) {
      if (student.work[i].attempts.empty() && !student.needs_check)
        doubt(student, *file + " is nobody's, and may be theirs; rename or remove it");
    }
  }
}

void note_files_of_unsure_owners(const HandIns& found, const ProblemNames& names, Course& course) {
  const Namesakes namesakes(course);
  std::vector<std::string> nameless;
  for (const IgnoredFile& file : course.ignored) {
    const std::set<Student*> named = namesakes.of(file.path);
    for (Student* student : named) {
      student->notes.push_back(file.path + " is not scored, and may be theirs");
      student->needs_check |= !is_accessory(file.path) || student->handed_in_as.empty();
    }
    if (named.empty() && found.unowned_work.contains(file.path) &&
        !course.starter.contains(file.path))
      nameless.push_back(file.path);
  }
  doubt_those_without(nameless, names, course);
  for (const std::string& helper : found.helpers) {
    for (Student* student : namesakes.of(helper)) {
      if (student->handed_in_as.empty())
        doubt(*student, helper + " may be theirs, but another's program uses it");
    }
  }
}

// The hand-in is read once, and each member of a team gets the same attempts.
void give_work(const HandIn& hand_in, const std::vector<std::size_t>& authors, Matcher& matcher,
               Course& course) {
  Student read{.name = hand_in.name, .work = std::vector<Work>(course.problems.size())};
  matcher.match(hand_in, read, course.problems);
  for (const auto& [problem, note] : hand_in.doubts) {
    const auto graded = std::ranges::find(course.problems, problem, &CourseProblem::id);
    if (graded == course.problems.end()) continue;
    read.work[graded - course.problems.begin()].has_rival = true;
    read.notes.push_back(note);
  }
  for (const std::size_t author : authors) {
    Student& student = course.students[author];
    student.is_late |= read.is_late;
    student.needs_check |= read.needs_check;
    student.work = read.work;
    student.unmatched = read.unmatched;
    student.replaced = read.replaced;
    student.notes.insert(student.notes.end(), read.notes.begin(), read.notes.end());
  }
}

void add_starter(const FolderEntry& entry, const Languages& languages,
                 std::map<std::string, std::string>& texts) {
  if (language_of_entry(entry, languages) ||
      (is_header(entry.name) && !entry.is_folder && entry.fault.empty()))
    texts[entry.shown] = read_file(entry.path, 16 * mebibyte);
  for (const FolderEntry& child : entry.children) add_starter(child, languages, texts);
}

std::map<std::string, std::string> read_starter(const std::vector<fs::path>& paths,
                                                const Languages& languages) {
  std::map<std::string, std::string> texts;
  for (const fs::path& path : paths) {
    std::map<std::string, std::string> more;
    // It is the teacher's own, so its link may lead anywhere.
    const std::vector<fs::path> named{fs::is_symlink(path) ? fs::weakly_canonical(path) : path};
    Walker walker(named, languages);
    add_starter(read_downloads(named, walker).front(), languages, more);
    if (more.empty())
      throw UsageError(fmt::format("--starter {} holds no source file", path.native()));
    texts.merge(more);
  }
  return texts;
}

[[noreturn]] void refuse_empty_class(const CourseRequest& request, const HandIns& found) {
  std::vector<std::string> lines{
      "found no student in " + join({request.paths.begin(), request.paths.end()}, ", ") +
      "; expected a download from Moodle or Canvas, or a folder or an archive for each student "
      "(if it is all one student's work, add --one-student)"};
  for (const IgnoredFile& file : found.ignored)
    lines.push_back(fmt::format("  {}: {}", file.path, file.reason));
  throw UsageError(head_of(join(lines, "\n"), 10, 2000));
}

}  // namespace

Course read_course(const CourseRequest& request, const std::vector<Problem>& problems,
                   const ProblemNames& names, const Languages& languages) {
  Walker walker(request.paths, languages);
  const std::vector<FolderEntry> downloads = read_downloads(request.paths, walker);
  const HandIns found = request.is_one_student ? one_students_hand_in(downloads)
                                               : find_hand_ins(downloads, names, languages);
  if (found.students.empty()) refuse_empty_class(request, found);
  std::vector<Member> members = members_of(found.students, request.roster);
  adjust(request, members);
  if (!request.students.empty()) keep_only(request.students, members);

  Course course{
      {}, {}, found.ignored, request.roster.layout, read_starter(request.starter, languages)};
  course.late_penalty = request.late_penalty;
  const auto has_files = [](const HandIn& hand_in) { return !hand_in.files.empty(); };
  course.ranking.has_times = std::ranges::none_of(found.students, has_files);
  course.is_partial = !request.students.empty();
  for (const Problem& problem : problems) course.problems.push_back({problem.id});
  Matcher matcher(found.students, problems, names, languages, request.keep);
  // In the order of the download, so that a new roster does not change a batch.
  std::map<const HandIn*, std::vector<std::size_t>> authors;
  for (Member& member : members) {
    if (member.hand_in != nullptr) authors[member.hand_in].push_back(course.students.size());
    course.students.emplace_back(std::move(member.student)).work.resize(problems.size());
  }
  for (const auto& [hand_in, team] : authors) give_work(*hand_in, team, matcher, course);
  for (std::size_t i = 0; i < members.size(); ++i) {
    const Timing& timing = members[i].timing;
    const bool is_timed =
        timing.deadline || request.late_penalty.amount > 0 || timing.own.is_extended();
    if (is_timed && members[i].hand_in != nullptr)
      time_attempts(timing, *members[i].hand_in, course.roster, course.students[i]);
  }
  note_files_of_unsure_owners(found, names, course);
  return course;
}

}  // namespace judge
