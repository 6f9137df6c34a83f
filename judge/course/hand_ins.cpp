#include "judge/course/hand_ins.h"

#include <map>
#include <set>

#include "judge/base/archive.h"
#include "judge/base/text.h"
#include "judge/course/folder_layout.h"
#include "judge/course/listed_download.h"
#include "judge/course/loose_files.h"
#include "judge/run/toolchain/gathering.h"

namespace judge {
namespace {

// GitHub Classroom names each repository "assignment-login".
void drop_shared_prefix(std::vector<HandIn>& students) {
  if (students.size() < 2) return;
  std::string prefix = students.front().name;
  for (const HandIn& student : students)
    prefix.erase(std::ranges::mismatch(prefix, student.name).in1, prefix.end());
  prefix.resize(prefix.rfind('-') + 1);
  const auto needs_it = [&](const HandIn& student) {
    const std::string rest = student.name.substr(prefix.size());
    return !student.id.empty() || rest.empty() || is_number(rest);
  };
  if (std::ranges::any_of(students, needs_it)) return;
  for (HandIn& student : students) student.name.erase(0, prefix.size());
}

// A download of resubmissions has mostly known names. In another section, a known name is more
// likely a namesake's.
void doubt_namesakes_across_downloads(std::vector<HandIn>& students) {
  std::map<std::size_t, std::size_t> sizes;
  std::map<std::size_t, std::vector<HandIn*>> known;
  for (HandIn& student : students) {
    std::set<std::size_t> downloads;
    for (const HandInFile& file : student.files) downloads.insert(file.delivery.download);
    for (const std::size_t download : downloads) {
      ++sizes[download];
      if (student.id.empty() && download != *downloads.begin()) known[download].push_back(&student);
    }
  }
  for (const auto& [download, repeated] : known) {
    for (HandIn* student : repeated)
      student->may_be_several |= 2 * repeated.size() <= sizes[download];
  }
}

void add_files(HandIn& hand_in, const FolderEntry& entry, const fs::path& relative,
               const Delivery& delivery) {
  if (!entry.is_folder || !entry.fault.empty()) {
    const fs::path name = relative.has_filename()
                              ? fs::path(relative) += archive_extension(entry.name)
                              : relative / entry.name;
    return hand_in.files.push_back({&entry, name, delivery});
  }
  for (const FolderEntry& child : entry.children)
    add_files(hand_in, child, relative / without_archive_extension(child.name), delivery);
}

class HandInFinder {
 public:
  HandInFinder(const ProblemNames& problems, const Languages& languages)
      : problems_(problems), languages_(languages), layout_(problems, languages) {}

  // One path is a whole class, unless it is plainly one student's. Of several paths, each is one
  // student's, unless it is plainly a class.
  void add_named(const FolderEntry& entry, bool is_alone) {
    if (add_if_listed(entry)) return;
    const FolderEntry& inner = layout_.unwrapped(entry);
    const bool is_class =
        layout_.is_surely_class(entry, is_alone) ||
        (entry.is_folder && !parse_platform_name(entry.name) && !layout_.is_one_students(entry) &&
         (is_alone || layout_.holds_many(inner) || holds_known_student(inner)));
    const std::string problem = layout_.problem_of_folder(entry);
    if (!is_class || !problem.empty()) return add_member(entry, "", problem);
    ++download_;
    add_download(entry);
    ++download_;
  }

  // Before any of them is added. `problem` is the one whose folder they are in, if any.
  void look_for_helpers(const std::vector<FolderEntry>& entries, const std::string& problem) {
    std::vector<LooseFile> files;
    for (const FolderEntry& entry : entries) {
      if (!entry.is_folder && entry.fault.empty() && !platform_name_of(entry))
        files.push_back(read_loose_name(entry, problem));
    }
    for (auto& [program, helpers] : find_helpers(files, languages_)) {
      for (const auto& file : helpers.files) found_.helpers.insert(file.first->shown);
      helpers_[program] = std::move(helpers);
    }
  }

  HandIns found() && {
    // A browser numbers its copies from 1, after one without a number. Else people chose the names.
    for (const auto& [place, numbers] : copies_) {
      found_.students[place.first].may_be_several |=
          numbers.size() > 1 && *numbers.rbegin() >= std::ssize(numbers);
    }
    doubt_namesakes_across_downloads(found_.students);
    drop_shared_prefix(found_.students);
    return std::move(found_);
  }

 private:
  // Zipping a folder adds a level.
  bool add_if_listed(const FolderEntry& folder) {
    const std::optional<ListedDownload> download = read_listed_download(folder);
    if (!download) return folder.children.size() == 1 && add_if_listed(folder.children.front());
    ++download_;
    std::set<const FolderEntry*> explained{download->list};
    for (const ListedWork& work : download->students) {
      add_listed(work, *download);
      explained.insert(work.folder);
    }
    for (const FolderEntry& entry : folder.children) {
      if (!explained.contains(&entry))
        ignore(entry, download->list->name + " does not say whose it is");
    }
    ++download_;
    return true;
  }

  void add_listed(const ListedWork& work, const ListedDownload& download) {
    HandIn& hand_in = found_.students[student_named(work.name, work.id)];
    // Only a later download replaces work.
    hand_in.may_be_several |=
        !hand_in.files.empty() && hand_in.files.back().delivery.download == download_;
    hand_in.platform = download.platform;
    hand_in.time = work.time;
    hand_in.team = work.team;
    if (work.folder == nullptr) {
      hand_in.open_questions.insert(download.list->name +
                                    " has a submission that is not in the download");
      return;
    }
    std::set<std::string> sent;
    for (const SentWork& one : work.sent) {
      if (one.entry == nullptr) {
        hand_in.open_questions.insert(one.relative.native() + " is not in the download");
      } else {
        sent.insert(without_archive_extension(*one.relative.begin()));
        hand_in.sent.push_back(one);
      }
    }
    add_files(hand_in, *work.folder, "", {download_, 0, 0, work.is_late});
    std::erase_if(hand_in.files, [&](const HandInFile& file) {
      return download.added_files.contains(file.relative) ||
             (file.delivery.download == download_ &&
              sent.contains(without_archive_extension(*file.relative.begin())));
    });
  }

  // Then it is a student's, as in "class/ann/stack.py", and not a class of one who is named
  // "stack".
  bool holds_one_program(const FolderEntry& folder) const {
    std::vector<LooseFile> files;
    if (!gather_own_files(folder, files)) return false;
    std::set<const FolderEntry*> programs;
    for (LooseFile& file : files) {
      file.owner = folder.name;  // So that none is held back as a classmate's.
      if (language_of_entry(*file.entry, languages_)) programs.insert(file.entry);
    }
    for (const auto& program : find_helpers(files, languages_)) {
      for (const auto& helper : program.second.files) programs.erase(helper.first);
    }
    return programs.size() == 1 ||
           (programs.empty() && std::ranges::any_of(files, [](const LooseFile& file) {
              return is_header(file.entry->name);
            }));
  }

  // False if anything there may bear a student's name: a folder, an archive, or "ann_sum.c".
  bool gather_own_files(const FolderEntry& folder, std::vector<LooseFile>& files) const {
    return std::ranges::all_of(folder.children, [&](const FolderEntry& entry) {
      if (entry.may_hold_work() || platform_name_of(entry)) return false;
      if (!entry.fault.empty()) return true;
      if (entry.is_folder) return is_part_of_project(entry) && gather_own_files(entry, files);
      return !files.emplace_back(read_loose_name(entry, "")).names_problem;
    });
  }

  void add_download(const FolderEntry& folder) {
    const FolderEntry* const inner = layout_.wrapped_in(folder);
    if (inner != nullptr && holds_one_program(*inner)) return add_class(folder, "");
    const bool has_sections = inner == nullptr && layout_.holds_sections(folder);
    if (inner == nullptr && !has_sections) return add_class(folder, "");
    std::set<std::size_t> in_a_section;
    for (const FolderEntry& entry : folder.children) {
      if (&entry == inner) {
        add_download(entry);
      } else if (has_sections && layout_.holds_many(entry)) {
        met_.clear();
        add_class(entry, "");
        for (const std::size_t student : met_)
          found_.students[student].may_be_several |= !in_a_section.insert(student).second;
      } else {
        add_member(entry, "", "");
      }
    }
  }

  // `problem` is the one whose folder this is in, if any.
  void add_class(const FolderEntry& folder, const std::string& problem) {
    const bool has_students = std::ranges::any_of(folder.children, [&](const FolderEntry& entry) {
      return layout_.problem_named(entry.name).empty() && layout_.is_one_students(entry);
    });
    const auto own_problem = [&](const FolderEntry& entry) {
      const bool is_student = !problem.empty() || (has_students && layout_.is_one_students(entry));
      return is_student ? "" : layout_.problem_of_folder(entry);
    };
    const auto of_problems = std::ranges::count_if(
        folder.children, [&](const FolderEntry& entry) { return !own_problem(entry).empty(); });
    const bool is_by_problem =
        !has_students &&
        2 * of_problems > std::ranges::count_if(folder.children, &FolderEntry::is_folder);
    look_for_helpers(folder.children, problem);
    for (const FolderEntry& entry : folder.children) {
      const bool is_misnamed = is_by_problem && own_problem(entry).empty() &&
                               entry.children.size() > 1 && !platform_name_of(entry);
      if (!is_misnamed) {
        add_member(entry, problem, own_problem(entry));
        continue;
      }
      for (const FolderEntry& child : entry.children)
        ignore(child, "its folder is named after no problem");
    }
  }

  void add_member(const FolderEntry& entry, const std::string& problem,
                  const std::string& own_problem) {
    if (const std::optional<PlatformName> name = platform_name_of(entry)) {
      const std::size_t student = student_named(name->student, name->id);
      found_.students[student].platform =
          name->is_from_moodle ? Platform::moodle : Platform::canvas;
      add_files(found_.students[student], entry,
                fs::path(problem) / without_archive_extension(name->file),
                {download_, 0, name->upload, name->is_late});
    } else if (!own_problem.empty()) {
      const bool is_wrapped = entry.children.size() == 1 &&
                              layout_.problem_of_folder(entry.children.front()) == own_problem;
      add_class(is_wrapped ? entry.children.front() : entry, own_problem);
    } else if (layout_.holds_platform_names(entry)) {
      add_class(entry, problem);
    } else if (!entry.fault.empty() && !entry.may_hold_work()) {
      found_.ignored.push_back({entry.shown, entry.fault});
    } else if (entry.is_folder || entry.may_hold_work()) {
      const std::string owner = without_archive_extension(entry.name);
      add_files(owner_of(owner, problem), entry, problem,
                {download_, split_version(owner, false).version});
    } else {
      add_lone_file(entry, problem);
    }
  }

  void ignore(const FolderEntry& entry, const std::string& reason) {
    found_.ignored.push_back({entry.shown, reason});
    if (entry.is_folder || language_of_entry(entry, languages_))
      found_.unowned_work.insert(entry.shown);
  }

  // Such as "ann_sum.c", "sum/ann.c", or "ann.c" if there is only one problem.
  LooseFile read_loose_name(const FolderEntry& entry, const std::string& folders_problem) const {
    std::string owner = source_name_of(entry.name, languages_).stem();
    const auto [stem, version] = split_version(owner, false);
    std::string problem = folders_problem;
    for (std::size_t gap = 1; problem.empty() && gap + 1 < stem.size(); ++gap) {
      if (name_gaps.find(stem[gap]) == std::string_view::npos) continue;
      const std::string before = stem.substr(0, gap);
      const std::string after = stem.substr(gap + 1);
      problem = problem_of_part(after);
      if (!problem.empty()) {
        owner = before;
      } else if (problem = problem_of_part(before); !problem.empty()) {
        owner = after;
      }
    }
    const bool names_problem = problem != folders_problem;
    if (problem.empty() && layout_.problem_named(stem).empty()) problem = problems_.only_graded();
    return {&entry, owner, language_of_entry(entry, languages_) ? problem : "", version,
            names_problem};
  }

  void add_lone_file(const FolderEntry& entry, const std::string& folders_problem) {
    if (found_.helpers.contains(entry.shown)) return;
    const LooseFile loose = read_loose_name(entry, folders_problem);
    if (loose.problem.empty()) return ignore(entry, "it is not clear whose it is");
    // It keeps its name: as "queue.py" it would hide Python's own module.
    const fs::path folder = folders_problem;
    HandIn& owner = owner_of(loose.owner, loose.problem);
    owner.files.push_back({&entry, folder / entry.name, {download_, loose.version}, loose.problem});
    const Helpers& helpers = helpers_[&entry];
    for (const auto& [file, name] : helpers.files) {
      if (std::ranges::count(owner.files, file, &HandInFile::entry) == 0)
        owner.files.push_back({file, folder / name, {download_}});
    }
    for (const std::string& doubt : helpers.doubts) owner.doubts.emplace(loose.problem, doubt);
    owner.open_questions.insert(helpers.open_questions.begin(), helpers.open_questions.end());
  }

  // By its name, or by a pattern that fits one word, as "q1*" fits the end of "ann_q1".
  std::string problem_of_part(const std::string& part) const {
    std::vector<std::string> ids = problems_.named_by(part);
    const bool is_word = part.find_first_of(name_gaps) == std::string::npos;
    if (ids.empty() && is_word) ids = problems_.chosen_for({part});
    if (ids.empty() && is_word) ids = problems_.configured_for({part});
    return ids.size() == 1 ? ids.front() : "";
  }

  // The name may have a version, as "ann (1)" has.
  HandIn& owner_of(const std::string& name, const std::string& problem) {
    const Versioned versioned = split_version(name, false);
    const std::size_t student = student_named(versioned.name, "");
    if (versioned.name == name || name.ends_with(')'))
      copies_[{student, problem}].insert(versioned.version);
    return found_.students[student];
  }

  std::size_t student_named(const std::string& name, const std::string& id) {
    const auto [known, is_new] = numbers_.try_emplace(
        {id.empty() ? lower_case(name) : folded(name), id}, found_.students.size());
    if (is_new) found_.students.push_back({name, id, name});
    met_.insert(known->second);
    return known->second;
  }

  // A later download may have just one student.
  bool holds_known_student(const FolderEntry& folder) const {
    return std::ranges::any_of(folder.children, [&](const FolderEntry& child) {
      return child.is_folder &&
             numbers_.contains({lower_case(without_archive_extension(child.name)), ""});
    });
  }

  const ProblemNames& problems_;
  const Languages& languages_;
  const FolderLayout layout_;
  std::size_t download_ = 0;
  std::map<std::pair<std::string, std::string>, std::size_t> numbers_;  // By name and id.
  std::set<std::size_t> met_;  // The students of the current section.
  // By student and problem: the numbers in names such as "ann (1)".
  std::map<std::pair<std::size_t, std::string>, std::set<int>> copies_;
  std::map<const FolderEntry*, Helpers> helpers_;  // By the loose program that uses them.
  HandIns found_;
};

}  // namespace

HandIns find_hand_ins(const std::vector<FolderEntry>& named, const ProblemNames& problems,
                      const Languages& languages) {
  HandInFinder finder(problems, languages);
  finder.look_for_helpers(named, "");
  for (const FolderEntry& entry : named) finder.add_named(entry, named.size() == 1);
  return std::move(finder).found();
}

HandIns one_students_hand_in(const std::vector<FolderEntry>& named) {
  const std::string name = without_archive_extension(named.front().name);
  HandIns found;
  HandIn& hand_in = found.students.emplace_back(HandIn{name, "", name});
  for (const FolderEntry& entry : named) add_files(hand_in, entry, "", {});
  return found;
}

}  // namespace judge
