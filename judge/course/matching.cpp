#include "judge/course/matching.h"

#include <fmt/format.h>

#include "judge/base/interrupt.h"
#include "judge/base/text.h"
#include "judge/course/main_files.h"
#include "judge/course/whole_programs.h"
#include "judge/run/toolchain/gathering.h"
#include "judge/scoring/outputs.h"

namespace judge {
namespace {

constexpr std::size_t max_sources_of_a_student = 500;

std::vector<StudentFile> describe_files(const HandIn& hand_in, const ProblemNames& names,
                                        const Languages& languages) {
  std::vector<StudentFile> files;
  for (const HandInFile& file : hand_in.files)
    files.push_back(describe_file(file, names, languages));
  // With one problem, any name will do, unless the hand-in is plainly for more than that one.
  const std::string only = names.only_graded();
  const auto is_for_another = [&](const StudentFile& file) {
    return !file.language.empty() && !file.problems.empty() && !file.is_for(only);
  };
  if (only.empty() || std::ranges::any_of(files, is_for_another)) return files;
  for (StudentFile& file : files) {
    if (file.problems.empty()) file.problems = {only};
  }
  return files;
}

FilePaths paths_of(const StudentFile& file) { return {file.entry->shown, file.relative}; }

bool may_hold_code(const fs::path& file) {
  static const std::set<std::string> extensions{".doc", ".docx", ".gz", ".ipynb",
                                                ".odt", ".rtf",  ".txt"};
  return extensions.contains(extension_of(file));
}

std::pair<std::string, std::uintmax_t> name_and_size(const FolderEntry& file,
                                                     const fs::path& folder = {}) {
  std::error_code not_a_file;
  return {folder.filename() / file.name, fs::file_size(file.path, not_a_file)};
}

// The longest folder that holds them all.
fs::path top_folder_of(const ProgramFiles& program) {
  fs::path top = program.top;
  for (const auto& file : program.files) {
    while (!top.empty() && !is_within(file.first, top)) top = top.parent_path();
  }
  return top;
}

}  // namespace

class Matcher::OneStudent {
 public:
  OneStudent(Matcher& matcher, fs::path author, const std::vector<StudentFile>& files,
             Student& student)
      : matcher_(matcher),
        author_(std::move(author)),
        files_(files),
        code_(files),
        student_(student) {}

  void match(const Problem& problem, Work& work, std::vector<Submission>& submissions) {
    const auto add = [&](Submission submission, const StudentFile& main, bool is_late) {
      submission.source.name = author_ / main.relative;
      for (const auto& file : submission.source.files)
        matcher_.budget_.count_source(file.second.size());
      work.attempts.push_back({submissions.size(), paths_of(main), is_late});
      submissions.push_back(std::move(submission));
    };
    if (problem.task.is_output_only()) {
      const StudentFiles outputs = outputs_for(problem);
      const auto is_late = [](const StudentFile* file) { return file->delivery.is_late; };
      if (!outputs.empty())
        add(read_as_outputs(outputs, problem), *outputs.front(),
            std::ranges::any_of(outputs, is_late));
      return;
    }
    std::vector<ProgramFiles> programs = programs_for(problem);
    if (programs.size() > 1 && matcher_.keep_ == Keep::last) {
      work.is_ambiguous = true;
      for (const ProgramFiles& program : programs)
        reasons_[program.main] =
            fmt::format("one of {} programs for {}", programs.size(), problem.id);
      return;
    }
    for (const ProgramFiles& program : programs) {
      const auto is_late = [](const auto& file) { return file.second->delivery.is_late; };
      add(read_program(program, problem), *program.main,
          std::ranges::any_of(program.files, is_late));
    }
    if (!programs.empty()) latest_[problem.id] = programs.back();
  }

  void list_the_rest() {
    for (std::size_t i = 0; i < student_.work.size(); ++i) {
      const Problem& problem = matcher_.problems_[i];
      if (latest_.contains(problem.id))
        look_for_rivals(latest_.at(problem.id), problem, student_.work[i]);
    }
    const auto is_missing = [](const Work& work) { return work.attempts.empty(); };
    const bool lacks_some = std::ranges::any_of(student_.work, is_missing);
    const bool lacks_all = std::ranges::all_of(student_.work, is_missing);
    student_.needs_check |= std::ranges::any_of(student_.work, &Work::is_ambiguous);
    for (const StudentFile& file : files_) {
      if (used_.contains(&file)) continue;
      if (const StudentFile* const later = replacement_of(file)) {
        const bool has_same_name = later->relative == file.relative;
        student_.replaced.push_back(
            {paths_of(file),
             "replaced by " + (has_same_name ? "a later hand-in" : later->relative.native())});
        continue;
      }
      student_.unmatched.push_back({paths_of(file), reason_against(file)});
      student_.is_late |= lacks_all && file.delivery.is_late;
      student_.needs_check |=
          file.entry->may_hold_work() || (lacks_some && may_be_missing_work(file, lacks_all));
    }
  }

 private:
  // Oldest first, and each once, though it may be both in an archive and beside it.
  std::vector<ProgramFiles> programs_for(const Problem& problem) {
    for (const StudentFile& file : files_) {
      if (is_supplied_by(problem, file)) reasons_[&file] = "the problem supplies its own";
    }
    const StudentFiles mains = main_files_for(problem, files_, code_, matcher_.keep_ == Keep::best);
    std::multimap<std::ptrdiff_t, const StudentFile*> by_age;
    for (const StudentFile* file : mains) {
      const auto is_later = [&](const StudentFile* other) { return replaces(*other, *file); };
      const std::ptrdiff_t later_ones = std::ranges::count_if(mains, is_later);
      if (later_ones == 0 || matcher_.keep_ == Keep::best) by_age.emplace(-later_ones, file);
    }
    std::vector<ProgramFiles> programs;
    for (const auto& [age, file] : by_age) {
      throw_if_interrupted();
      ProgramFiles program = whole_program(*file, problem, files_, code_, matcher_.languages_);
      const auto is_same = [&](const ProgramFiles& other) {
        return is_same_program(program, other);
      };
      if (const auto twin = std::ranges::find_if(programs, is_same); twin != programs.end()) {
        reasons_[file] = "the same as " + twin->main->relative.native();
      } else {
        programs.push_back(std::move(program));
      }
    }
    return programs;
  }

  // The scored file may be a stub, or an older version than one that has lost its problem's name.
  bool is_rival(const StudentFile& file, const StudentFile& main, const Problem& problem) const {
    if (!(file.problems.empty() || file.is_for(problem.id)) || matcher_.is_given_to_all(file))
      return false;
    if (file.language.empty()) return file.has_problems_name && may_hold_code(file.path);
    // A student may have worked in starter/. But a test of the solution is no solution.
    if (file.is_aside || file.is_in_aside_folder)
      return !file.problems.empty() && code_.starts_program(file) &&
             !code_.is_same_text(file, main) && !code_.program_from(file).files.contains(main.path);
    return code_.starts_solution(file, problem) || file.has_problems_name;
  }

  void look_for_rivals(const ProgramFiles& program, const Problem& problem, Work& work) {
    const StudentFile& main = *program.main;
    const bool is_chosen = main.basis == StudentFile::Basis::choice;
    for (const StudentFile& file : files_) {
      if (!file.entry->fault.empty() || used_.contains(&file) || reasons_.contains(&file) ||
          replaces(main, file) || replacement_of(file) != nullptr)
        continue;
      if (!is_chosen && is_rival(file, main, problem)) {
        work.has_rival = true;
        rivals_.insert(&file);
      } else if (code_.may_lack(program, file)) {
        work.has_rival = true;
        possible_parts_.emplace(&file, main.relative);
      }
    }
    for (const fs::path& part : program.unnamed) {
      work.has_rival = true;
      student_.notes.push_back(fmt::format("{} is built with {}, which it may not need",
                                           main.relative.native(), part.native()));
    }
    if (program.is_misnamed) {
      work.has_rival = true;
      student_.notes.push_back(
          fmt::format(R"(the tests of {} import no {}; to take any name, set "solution_name")",
                      problem.id, main.relative.native()));
    }
    if (is_chosen) return;
    // check.py may import solution.py only to try it.
    for (const auto& [path, part] : program.files) {
      if (!part->is_script || !is_named_main(*part) || is_likely_main(main)) continue;
      work.has_rival = true;
      student_.notes.push_back(fmt::format("{} starts at {}, and not at {}", problem.id,
                                           main.relative.native(), part->relative.native()));
    }
  }

  bool is_same_program(const ProgramFiles& a, const ProgramFiles& b) const {
    return a.main->language == b.main->language &&
           std::ranges::equal(a.files, b.files, [&](const auto& one, const auto& other) {
             return code_.is_same_text(*one.second, *other.second);
           });
  }

  // The toolchain reads a program from a folder of its own, under the names that the code expects.
  fs::path stage(const std::map<fs::path, const StudentFile*>& files) {
    fs::path folder = matcher_.staging_.path() / "submission";
    fs::remove_all(folder);
    for (const auto& [path, file] : files) {
      fs::create_directories((folder / path).parent_path());
      fs::copy_file(file->entry->path, folder / path);
    }
    for (const auto& file : files) used_.insert(file.second);
    return folder;
  }

  Submission read_program(const ProgramFiles& program, const Problem& problem) {
    if (!program.real_folder.empty()) {
      for (const auto& file : program.files) used_.insert(file.second);
      return read_strangers_program({program.real_folder, program.main->language},
                                    program.main->path.filename(), problem, matcher_.languages_);
    }
    const fs::path top = top_folder_of(program);
    const auto below_top = [&](const fs::path& path) {
      return top.empty() ? path : path.lexically_relative(top);
    };
    std::map<fs::path, const StudentFile*> files;
    for (const auto& [path, file] : program.files) files[below_top(path)] = file;
    const StudentFile& main = *program.main;
    ProgramPath staged{stage(files), main.language};
    if (files.size() == 1 && !files.begin()->first.has_parent_path())
      staged.path /= files.begin()->first;
    if (problem.hand_in.included_files.empty())
      staged.entry = program.entry == main.path ? below_top(main.path).native() : program.entry;
    Submission submission =
        read_strangers_program(staged, main.path.filename(), problem, matcher_.languages_);
    std::vector<std::string>& units = submission.source.units;
    if (problem.hand_in.included_files.empty())
      std::stable_partition(units.begin(), units.end(),
                            [&](const std::string& unit) { return unit == below_top(main.path); });
    for (const fs::path& path : program.included) std::erase(units, below_top(path));
    return submission;
  }

  // Tests of several problems may have the same names, so an output needs its problem's folder.
  StudentFiles outputs_for(const Problem& problem) const {
    const OutputNames names(problem);
    StudentFiles outputs;
    for (const StudentFile& file : files_) {
      if (file.entry->fault.empty() && file.is_for(problem.id) && names.is_output(file.own_name))
        outputs.push_back(&file);
    }
    std::erase_if(outputs, [all = outputs](const StudentFile* file) {
      return std::ranges::any_of(all, [&](const StudentFile* other) {
        return other->path == file->path && replaces(*other, *file);
      });
    });
    return outputs;
  }

  Submission read_as_outputs(const StudentFiles& outputs, const Problem& problem) {
    std::map<fs::path, const StudentFile*> files;
    for (const StudentFile* file : outputs) files[file->relative] = file;
    std::vector<fs::path> unused;
    return read_outputs(stage(files), problem.id, OutputNames(problem), unused, true);
  }

  const StudentFile* replacement_of(const StudentFile& file) const {
    if (!file.entry->fault.empty()) return nullptr;
    for (const StudentFile* other : used_) {
      const bool is_alike =
          other->path == file.path ||
          (!file.language.empty() && !file.problems.empty() && other->problems == file.problems);
      if (is_alike && replaces(*other, file)) return other;
    }
    return nullptr;
  }

  std::string reason_against(const StudentFile& file) const {
    if (!file.entry->fault.empty()) return file.entry->fault;
    if (const auto known = reasons_.find(&file); known != reasons_.end()) return known->second;
    if (const auto part = possible_parts_.find(&file); part != possible_parts_.end())
      return fmt::format("not given to {}, which may need it", part->second);
    if (is_header(file.path)) return "no scored program includes it";
    if (file.language.empty()) return "not in a known language";
    if (file.is_aside) return "named like a test or an old copy";
    if (file.problems.empty()) return "named after no problem";
    if (rivals_.contains(&file)) return "another program that may be for " + file.problems.front();
    if (file.problems.size() > 1) return "named after " + join(file.problems, " and ");
    const std::string& problem = file.problems.front();
    if (!matcher_.names_.is_graded(problem))
      return fmt::format("for {}, which is not being graded", problem);
    return "not a part of what is scored for " + problem;
  }

  bool may_be_missing_work(const StudentFile& file, bool lacks_all) const {
    if (!file.entry->fault.empty()) return false;
    if (file.problems.empty() && (!file.language.empty() || lacks_all)) return true;
    for (std::size_t i = 0; i < student_.work.size(); ++i) {
      const Problem& problem = matcher_.problems_[i];
      if (student_.work[i].attempts.empty() && (std::ranges::count(file.problems, problem.id) > 0 ||
                                                OutputNames(problem).is_output(file.own_name)))
        return true;
    }
    return false;
  }

  Matcher& matcher_;
  fs::path author_;
  const std::vector<StudentFile>& files_;
  const StudentCode code_;
  Student& student_;
  std::set<const StudentFile*> used_;
  std::map<const StudentFile*, std::string> reasons_;
  std::set<const StudentFile*> rivals_;
  std::map<const StudentFile*, std::string> possible_parts_;  // With the main file's name.
  std::map<std::string, ProgramFiles> latest_;                // By the problem's id.
};

Matcher::Matcher(const std::vector<HandIn>& hand_ins, const std::vector<Problem>& problems,
                 const ProblemNames& names, const Languages& languages, Keep keep)
    : problems_(problems),
      names_(names),
      languages_(languages),
      keep_(keep),
      class_size_(hand_ins.size()) {
  for (const HandIn& hand_in : hand_ins) {
    for (const HandInFile& file : hand_in.files) {
      const auto [name, size] = name_and_size(*file.entry);
      ++owners_[{name, size}];
      if (file.relative.has_parent_path())
        ++owners_[{file.relative.parent_path().filename() / name, size}];
    }
  }
}

// starter/sum.py may well be as long as others' own sum.py.
bool Matcher::is_given_to_all(const StudentFile& file) const {
  const fs::path folder = file.is_in_aside_folder ? file.relative.parent_path() : "";
  return owners_.at(name_and_size(*file.entry, folder)) > std::max<std::size_t>(class_size_ / 2, 2);
}

void Matcher::match_sent(const HandIn& hand_in, Student& student,
                         std::vector<CourseProblem>& graded) {
  for (auto one = hand_in.sent.begin(); one != hand_in.sent.end(); ++one) {
    const FilePaths file{one->entry->shown, one->relative};
    // An exported problem's id may be spelt differently.
    const std::vector<std::string> ids = names_.named_by(one->problem);
    const auto problem =
        std::ranges::find(problems_, ids.size() == 1 ? ids.front() : one->problem, &Problem::id);
    if (problem == problems_.end()) {
      student.unmatched.push_back({file, "for " + one->problem + ", which is not being graded"});
      student.needs_check |= ids.size() != 1;  // It may be one that has been renamed.
    } else if (keep_ == Keep::last && std::ranges::count(one + 1, hand_in.sent.end(), one->problem,
                                                         &SentWork::problem) > 0) {
      student.replaced.push_back({file, "replaced by a later submission"});
    } else {
      const fs::path& path = one->entry->path;
      std::vector<std::string> unused;
      Submission submission = one->language.empty()
                                  ? read_upload(path, one->relative, *problem, languages_, unused)
                                  : read_strangers_program({path, one->language}, path.filename(),
                                                           *problem, languages_);
      submission.source.name = hand_in.name / one->relative;
      for (const auto& part : submission.source.files) budget_.count_source(part.second.size());
      std::ranges::move(unused, std::back_inserter(student.notes));
      const std::size_t place = problem - problems_.begin();
      student.work[place].attempts.push_back(
          {.submission = graded[place].submissions.size(), .file = file, .minute = one->minute});
      graded[place].submissions.push_back(std::move(submission));
    }
  }
}

void Matcher::match(const HandIn& hand_in, Student& student, std::vector<CourseProblem>& graded) {
  match_sent(hand_in, student, graded);
  const std::vector<StudentFile> files = describe_files(hand_in, names_, languages_);
  const auto is_source = [](const StudentFile& file) {
    return !file.language.empty() || is_header(file.path);
  };
  if (static_cast<std::size_t>(std::ranges::count_if(files, is_source)) >
      max_sources_of_a_student) {
    student.needs_check = true;
    student.notes.push_back(fmt::format("handed in more than {} source files, so none is scored",
                                        max_sources_of_a_student));
    return;
  }
  OneStudent one(*this, hand_in.name, files, student);
  for (std::size_t i = 0; i < problems_.size(); ++i) {
    try {
      one.match(problems_[i], student.work[i], graded[i].submissions);
    } catch (const fs::filesystem_error& error) {
      // Such as "a.c" beside "a.c.zip". It must not cost the others their marks.
      student.needs_check = true;
      student.notes.push_back(fmt::format("the files for {} cannot be put together: {}",
                                          problems_[i].id, error.code().message()));
    }
  }
  one.list_the_rest();
}

}  // namespace judge
