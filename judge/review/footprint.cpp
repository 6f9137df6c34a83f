#include "judge/review/footprint.h"

#include "judge/base/error.h"
#include "judge/formats/common/unused_files.h"
#include "judge/run/toolchain/gathering.h"
#include "judge/run/toolchain/sources.h"

namespace judge {
namespace {

class Tracer {
 public:
  Tracer(const Problem& problem, const fs::path& copy, const std::set<std::string>& changed,
         const Languages& languages)
      : problem_(problem), top_(copy.native() + "/"), changed_(changed), languages_(languages) {}

  void add_file(const fs::path& file, std::set<std::string>& found) const {
    if (file.empty()) return;
    std::error_code unreachable;
    for (const fs::path& form :
         {file.lexically_normal(), fs::weakly_canonical(file, unreachable)}) {
      if (!form.native().starts_with(top_)) continue;
      const std::string path = form.native().substr(top_.size());
      // One of its folders may be a link that has changed, and it may be a folder itself.
      for (fs::path above = path; !above.empty(); above = above.parent_path()) {
        if (changed_.contains(above)) found.insert(above);
      }
      for (auto below = changed_.lower_bound(path + "/");
           below != changed_.end() && below->starts_with(path + "/"); ++below)
        found.insert(*below);
    }
  }

  void add_program(const ProgramPath& program, std::set<std::string>& found) const {
    if (program.path.empty()) return;
    add_file(program.path, found);
    if (program.surroundings) {
      for (const auto& file : program.surroundings->files) add_file(file.second, found);
    }
    try {
      const Source source = load_own_source(program, problem_.source_rules(), languages_);
      for (const auto& file : source.files) add_file(source.folder / file.first, found);
    } catch (const UsageError&) {
      return;  // Running it will say what is wrong with it.
    }
  }

  void add_test(const TestSpec& test, std::set<std::string>& found) const {
    for (const fs::path& file : test.stored_files()) add_file(file, found);
  }

 private:
  const Problem& problem_;
  std::string top_;
  const std::set<std::string>& changed_;
  const Languages& languages_;
};

// Those that make or check the tests, each once.
std::map<fs::path, ProgramPath> tools_of(const Problem& problem) {
  std::map<fs::path, ProgramPath> tools;
  for (const Recipe& recipe : problem.data.recipes) {
    if (recipe.generator) tools[recipe.generator->path] = *recipe.generator;
  }
  for (const ProgramPath& validator : problem.data.validators) tools[validator.path] = validator;
  for (const ProgramPath* program : problem.task.programs()) tools[program->path] = *program;
  for (const TestSpec& test : problem.data.tests) {
    if (test.answer && !problem.policy.checks_tests) continue;
    const ProgramPath answerer =
        test.solution ? ProgramPath{*test.solution} : problem.jury.reference;
    tools[answerer.path] = answerer;
  }
  return tools;
}

}  // namespace

bool is_document(const fs::path& file) {
  return is_accessory(file) && !is_header(file) && extension_of(file) != ".ini" &&
         !is_test_extension(extension_of(file));
}

void Footprint::add(const Problem& problem, const fs::path& copy,
                    const std::set<std::string>& changed, const Languages& languages) {
  const Tracer tracer(problem, copy, changed, languages);
  for (const TestSpec& test : problem.data.tests) tracer.add_test(test, of_problem);
  for (const ToolTest& example : problem.data.tool_tests) {
    tracer.add_test(example.test, of_problem);
    tracer.add_file(example.output, of_problem);
  }
  for (const auto& tool : tools_of(problem)) tracer.add_program(tool.second, of_problem);
  for (const auto& [language, files] : problem.hand_in.included_files) {
    for (const auto& file : files) tracer.add_file(file.second, of_problem);
  }
  for (const fs::path& file : problem.remarks.settings_files) tracer.add_file(file, of_problem);
  for (const Solution& solution : problem.jury.solutions) {
    std::set<std::string> files;
    tracer.add_program(solution.program, files);
    if (!files.empty()) of_solutions[solution.name].merge(files);
  }
}

}  // namespace judge
