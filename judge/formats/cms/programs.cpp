#include "judge/formats/cms/programs.h"

#include <fmt/format.h>

#include <algorithm>

#include "judge/base/text.h"
#include "judge/formats/common/package_files.h"

namespace judge {
namespace {

std::optional<std::string> script_in_place_of(const fs::path& link) {
  std::error_code none;
  const fs::path target = fs::read_symlink(link, none);
  if (target.parent_path() != "/bin" && target.parent_path() != "/usr/bin") return std::nullopt;
  if (target.filename() == "echo") return "echo \"$@\"\n";
  return target.filename() == "true" ? std::optional("true\n") : std::nullopt;
}

std::optional<ProgramPath> linked_script(Problem& problem, const std::vector<fs::path>& stems) {
  for (const fs::path& stem : stems) {
    const fs::path script = stem.native() + ".sh";
    if (script_in_place_of(problem.origin.root / script)) return cms_program(problem, script);
  }
  return std::nullopt;
}

}  // namespace

ProgramPath cms_program(Problem& problem, const fs::path& name, const std::string& place) {
  ProgramPath program{.path = (problem.origin.root / name).lexically_normal(),
                      .language = shell_language,
                      .protocol = Protocol::cms};
  if (const auto script = is_within(program.path, problem.origin.root)
                              ? script_in_place_of(program.path)
                              : std::nullopt) {
    problem.build.derived_files[program.path] = *script;
    return program;
  }
  const std::string start = read_at(open_for_reading(package_file(problem, name, place)), 0, 100);
  const std::string line(trimmed(start.starts_with("#!") ? start.substr(0, start.find('\n')) : ""));
  if (line.ends_with("pypy") || line.find("python2") != std::string::npos ||
      line.find("pypy2") != std::string::npos) {
    program.language = python2_language;
  } else if (extension_of(name) != ".sh") {
    program.language.clear();
  }
  return program;
}

std::optional<ProgramPath> find_cms_program(Problem& problem, const std::vector<fs::path>& stems) {
  if (auto script = linked_script(problem, stems)) return script;
  const std::optional<fs::path> file = source_named(problem, stems);
  return file ? std::optional(cms_program(problem, *file)) : std::nullopt;
}

std::optional<ProgramPath> preferred_cms_program(Problem& problem,
                                                 const std::vector<fs::path>& stems) {
  if (auto script = linked_script(problem, stems)) return script;
  const std::vector<fs::path> files = sources_named(problem, stems);
  for (const char* const extension : {".cpp", ".c"}) {
    const auto found = std::ranges::find(files, extension, extension_of);
    if (found != files.end()) return cms_program(problem, *found);
  }
  return files.empty() ? std::nullopt : std::optional(cms_program(problem, files.front()));
}

std::shared_ptr<const Surroundings> cms_surroundings(Problem& problem) {
  for (const fs::path& file : list_files_below(package_file(problem, "gen"))) {
    if (!fs::is_symlink(file) || script_in_place_of(file)) continue;
    std::error_code missing;
    const fs::path real = fs::canonical(file, missing);
    if (!missing && problem.origin.may_reach(real)) continue;
    problem.remarks.warnings.push_back(fmt::format(
        "{} is not used: it is a link to no visible file of the task or of the git repository "
        "around it; put a copy there",
        shown(file)));
  }
  // The tests are made from the rest, and a change to a solution should not make them all anew.
  return surroundings_in(problem, "", problem.origin.boundary, {"input", "output", "bin", "sol"});
}

}  // namespace judge
