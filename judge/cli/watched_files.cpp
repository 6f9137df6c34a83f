#include "judge/cli/watched_files.h"

#include <spdlog/spdlog.h>

#include "judge/formats/catalog/catalog.h"
#include "judge/formats/common/test_pairs.h"
#include "judge/run/toolchain/gathering.h"
#include "judge/run/toolchain/read_paths.h"
#include "judge/run/toolchain/references.h"
#include "judge/run/toolchain/sources.h"

namespace judge {
namespace {

class FileFinder {
 public:
  explicit FileFinder(const WatchedPaths& paths)
      : paths_(paths), root_(Project::find_root(fs::current_path())) {
    for (const std::string& output : paths.outputs)
      outputs_.insert((fs::current_path() / output).lexically_normal());
    std::error_code none;
    for (const char* stream : {"/proc/self/fd/1", "/proc/self/fd/2"})
      outputs_.insert(fs::read_symlink(stream, none));
  }

  WatchedFiles find() && {
    if (root_) add_file(*root_ / config_file_name);
    for (const std::string& file : paths_.files) add_file(fs::absolute(file));
    attempt([&] { add_libraries(); });
    std::vector<std::string> problems = paths_.problems;
    if (paths_.loose_programs.empty()) {
      attempt([&] { problems = catalog_.problem_arguments(problems); });
    } else {
      add_loose_files();
    }
    for (const std::string& problem : problems) {
      attempt([&] { add_folders_of(problem); });
      attempt([&] { add_programs_of(catalog_.problem(problem)); });
    }
    for (const std::string& submission : paths_.submissions) {
      // It may go on into an archive.
      fs::path path = fs::absolute(submission).lexically_normal();
      attempt([&] {
        for (fs::path above = path; above.has_relative_path(); above = above.parent_path()) {
          if (fs::is_regular_file(above)) path = above;
        }
        add_tree(path);
        add_headers_in(path.parent_path());
      });
    }
    return std::move(found_);
  }

 private:
  static void attempt(const std::function<void()>& step) {
    try {
      step();
    } catch (const std::exception& error) {
      spdlog::trace("while looking for files to watch: {}", error.what());
    }
  }

  // Those that the project offers through "read". An installed one may hold very many folders.
  void add_libraries() {
    for (const Language& language : catalog_.languages()) {
      for (const std::string& path : read_paths_of(language)) {
        if (root_ && is_within(path, *root_) && path.find("site-packages") == std::string::npos)
          add_tree(path);
      }
    }
  }

  void add_folders_of(const std::string& problem) {
    if (is_problem_path(problem) || !root_) {
      const fs::path package = fs::absolute(problem).lexically_normal();
      if (fs::is_directory(package)) add_file(package / ".timelimit");
      return add_tree(package);
    }
    const Workspace workspace{*root_ / "testdata" / problem};
    outputs_.insert(workspace.generated());
    add_tree(workspace.folder);
    for (const char* part : {"generators", "checkers"}) {
      add_tree(*root_ / part / problem);
      add_headers_in(*root_ / part);
    }
    add_headers_in(*root_);
    if (paths_.runs_solutions) add_tree(*root_ / "solutions" / problem);
  }

  // Not all of the folder, which may hold anything.
  void add_loose_files() {
    for (const std::string& program : paths_.loose_programs) add_file(fs::absolute(program));
    const std::vector<fs::path> named = paths_.loose_tests.value_or(std::vector<fs::path>());
    for (const fs::path& path : named) attempt([&] { add_tree(fs::absolute(path)); });
    attempt([&] {
      Problem problem = problem_around(paths_.loose_programs.front(), named);
      for (const std::string& program : paths_.loose_programs)
        problem.jury.solutions.push_back({program, {fs::absolute(program)}});
      add_programs_of(problem);
      if (!paths_.loose_tests) return;
      for (const TestSpec& test : problem.data.tests) {
        add_file(std::get<fs::path>(test.input));
        add_file(test.answer.value_or(""));
      }
    });
    attempt([&] {
      const fs::path folder = fs::absolute(paths_.loose_programs.front()).parent_path();
      for (const fs::path& file : files_near_tests(folder))
        found_.folders.insert(file.parent_path());
      for (const fs::path& entry : list_folder(folder)) {
        if (fs::is_directory(entry)) found_.folders.insert(entry);
      }
    });
  }

  // Their headers and modules may be anywhere.
  void add_programs_of(const Problem& problem) {
    if (problem.origin.unpacked) return;
    const auto add_source = [&](const Source& source) {
      for (const auto& [name, text] : source.files) {
        const fs::path file = source.folder / name;
        add_file(file);
        // Also those that are not there yet.
        for (const FileReference& other : referenced_files(file, text, source.folder)) {
          if (other.looks_beside) add_file((file.parent_path() / other.path).lexically_normal());
        }
      }
    };
    std::vector<ProgramPath> programs = problem.data.validators;
    for (const fs::path& generator : problem.data.generators) programs.push_back({generator});
    for (const ProgramPath* program : problem.task.programs()) programs.push_back(*program);
    if (!problem.jury.reference.path.empty()) programs.push_back(problem.jury.reference);
    for (const Solution& solution : problem.jury.solutions) {
      if (paths_.runs_solutions || problem.jury.reference.path.empty())
        programs.push_back(solution.program);
    }
    const Languages languages = catalog_.languages();
    for (const ProgramPath& program : programs) {
      add_tree(program.path);
      attempt([&] { add_source(load_own_source(program, problem.source_rules(), languages)); });
    }
    for (const std::string& path : paths_.submissions) {
      if (fs::is_directory(path)) continue;
      attempt([&] {
        add_source(load_strangers_source({fs::absolute(path)}, problem.source_rules(), languages));
      });
    }
  }

  void add_headers_in(const fs::path& folder) {
    for (const fs::path& file : list_folder(folder)) {
      if (is_header(file)) add_file(file);
    }
  }

  void add_tree(const fs::path& path, int depth = 0) {
    const std::string name = path.filename();
    const bool is_editors = is_backup(path) || name == "4913" || name == "__pycache__";
    if (is_editors || outputs_.contains(path) || depth > 32) return;
    if (!fs::is_directory(path)) return add_file(path);
    found_.folders.insert({path, path.parent_path()});
    for (const fs::path& entry : list_folder(path)) {
      // Each linked folder once, since links may form a loop.
      if (!fs::is_symlink(entry) || !fs::is_directory(entry) ||
          linked_.insert(fs::canonical(entry)).second)
        add_tree(entry, depth + 1);
    }
  }

  void add_file(const fs::path& file) {
    if (const std::optional<FileStamp> stamp = stamp_of(file)) found_.stamps[file] = stamp->text();
    std::error_code missing;
    if (fs::is_symlink(file, missing))
      found_.folders.insert(fs::weakly_canonical(file, missing).parent_path());
    fs::path folder = file.parent_path();
    while (!found_.folders.contains(folder) && !fs::exists(folder, missing))
      folder = folder.parent_path();
    found_.folders.insert(folder);
  }

  const WatchedPaths& paths_;
  std::optional<fs::path> root_;
  Catalog catalog_;
  std::set<fs::path> outputs_;
  std::set<fs::path> linked_;
  WatchedFiles found_;
};

}  // namespace

WatchedFiles find_watched_files(const WatchedPaths& paths) { return FileFinder(paths).find(); }

}  // namespace judge
