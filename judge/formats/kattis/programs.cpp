#include "judge/formats/kattis/programs.h"

#include "judge/base/error.h"
#include "judge/base/text.h"
#include "judge/formats/common/package_files.h"
#include "judge/formats/common/unused_files.h"
#include "judge/formats/kattis/contents.h"

namespace judge {
namespace {

bool is_python2(const fs::path& file) {
  if (file.extension() == ".py2") return true;
  if (file.extension() != ".py" || !fs::is_regular_file(file)) return false;
  const std::string start = read_at(open_for_reading(file), 0, 200);
  return start.starts_with("#!") && start.find("python2") < start.find('\n');
}

// Notes and headers lie beside programs in real packages.
bool is_program(const fs::path& path) {
  const std::string ending = extension_of(path);
  const bool is_note = lower_case(path.stem().native()) == "readme" || ending == ".md";
  return fs::is_directory(path) || !(is_note || ending == ".h" || ending == ".hpp");
}

bool may_be_source(const fs::path& path) {
  static const std::vector<std::string> endings = words_of(
      ".c .c++ .cc .cpp .cs .cxx .go .hs .java .js .kt .lisp .m .ml .pas .php .pl .py .py2 .py3 "
      ".rb .rs .scala .sh");
  return fs::is_directory(path) || std::ranges::count(endings, extension_of(path)) > 0;
}

std::vector<fs::path> programs_in(const fs::path& folder, Problem& problem) {
  std::vector<fs::path> programs = package_entries(folder, problem);
  std::erase_if(programs, [](const fs::path& path) { return !is_program(path); });
  return programs;
}

void read_validators(Problem& problem) {
  for (const char* const folder : {"input_validators", "input_format_validators"}) {
    for (const fs::path& path : programs_in(problem.origin.root / folder, problem))
      problem.data.validators.push_back(package_program(path));
  }
}

std::optional<fs::path> find_output_validator(Problem& problem) {
  const fs::path single = problem.origin.root / "output_validator";
  const fs::path several = problem.origin.root / "output_validators";
  if (const std::vector<fs::path> inside = programs_in(single, problem); !inside.empty()) {
    for (const fs::path& other : programs_in(several, problem)) {
      if (!is_within(fs::canonical(other), fs::canonical(single)) &&
          !is_within(fs::canonical(single), fs::canonical(other)))
        report_unused(problem, {other}, "output_validator/ takes its place");
    }
    // Packages of the 2023 draft have the program one folder further down.
    return inside.size() == 1 && fs::is_directory(inside.front()) ? inside.front() : single;
  }
  std::vector<fs::path> inside = programs_in(several, problem);
  for (auto file = inside.begin(); inside.size() > 1 && file != inside.end();) {
    const bool is_stray = !may_be_source(*file);
    if (is_stray)
      problem.remarks.warnings.push_back(shown(*file) +
                                         " is not used: it is in no language of the format");
    file = is_stray ? inside.erase(file) : file + 1;
  }
  if (inside.size() > 1) {
    throw UsageError(shown(several) + ": several output validators are not supported; if these " +
                     "files are one program, put them in a folder");
  }
  return inside.empty() ? std::nullopt : std::optional(inside.front());
}

void read_output_validator(const Metadata& metadata, Problem& problem) {
  const std::optional<fs::path> path = find_output_validator(problem);
  const bool is_legacy = metadata.version == FormatVersion::legacy;
  if (!path && metadata.wants_custom_checker) {
    const char* const folder = is_legacy ? "output_validators" : "output_validator";
    throw UsageError(shown(problem.origin.root / folder) +
                     " has no program, but problem.yaml needs one");
  }
  if (!path) return;
  if (is_legacy && !metadata.wants_custom_checker) {
    report_unused(problem, {*path}, "problem.yaml does not say \"validation: custom\"");
    return;
  }
  if (metadata.is_interactive) {
    problem.task.kind = Interactive{package_program(*path)};
  } else {
    problem.task.checker = package_program(*path);
  }
}

void report_misplaced_tools(Problem& problem) {
  for (const fs::path& path : list_folder(problem.origin.root)) {
    const std::string name = path.filename();
    if (name == "answer_validators") {
      problem.remarks.warnings.push_back(shown(path) +
                                         " is not used: judge does not run such programs");
    } else if (looks_like_tool(path) && name != "input_validators" && name != "output_validator" &&
               name != "output_validators") {
      report_unused(problem, {path},
                    "tools are read from input_validators/, and from output_validator/ or "
                    "output_validators/");
    }
  }
}

}  // namespace

void read_tools(const Metadata& metadata, Problem& problem) {
  if (const fs::path folder = problem.origin.root / "static_validator"; fs::exists(folder)) {
    throw UsageError(shown(folder) + ": static validators are not supported");
  }
  read_validators(problem);
  read_output_validator(metadata, problem);
  const std::vector<fs::path> graders = programs_in(problem.origin.root / "graders", problem);
  if (graders.size() > 1)
    throw UsageError(shown(problem.origin.root / "graders") + " may hold only one program");
  if (!graders.empty()) problem.task.group_grader = package_program(graders.front());
  report_misplaced_tools(problem);
  for (const fs::path& folder : package_entries(problem.origin.root / "include", problem)) {
    if (!fs::is_directory(folder)) {
      if (is_program(folder) || extension_of(folder).starts_with(".h"))
        report_unused(problem, {folder},
                      "put it in include/default/, or in the folder of its language");
      continue;
    }
    // The format has no key for this, but the drivers of two-step tasks fork.
    if (folder.filename() != "default") problem.task.max_processes = 16;
    std::map<std::string, fs::path> files = files_by_name(folder);
    std::erase_if(
        files, [&](const auto& file) { return problem.build.passed_over.contains(file.second); });
    // python3/ comes first, and python3numpy/ must not take its place.
    for (const std::string& id : language_ids(folder.filename()))
      problem.hand_in.included_files.try_emplace(id, files);
  }
}

ProgramPath package_program(const fs::path& path) {
  return {
      .path = path, .language = is_python2(path) ? "python2" : "", .protocol = Protocol::kattis};
}

}  // namespace judge
