#include "judge/formats/kattis/submissions.h"

#include <algorithm>

#include "judge/base/text.h"
#include "judge/formats/common/unused_files.h"
#include "judge/formats/kattis/contents.h"
#include "judge/formats/kattis/programs.h"
#include "judge/formats/kattis/requirements.h"

namespace judge {
namespace {

std::optional<Expectation> legacy_expectation(const std::string& folder) {
  using enum Verdict;
  if (folder == "time_limit_exceeded") {
    return Expectation{.permitted = {accepted, wrong_answer, time_limit}, .required = {time_limit}};
  }
  if (folder == "run_time_error") return Expectation{.required = {runtime_error}};
  if (folder == "rejected" || folder == "brute_force") return std::nullopt;
  return expectation_of_folder(folder);
}

// Lower for a language that is faster, and more likely to be installed.
std::ptrdiff_t rank_as_reference(const ProgramPath& program) {
  static const std::vector<std::string> endings{".cpp", ".cc",  ".cxx", ".c++", ".c",
                                                ".py",  ".py3", ".rs",  ".java"};
  auto best = endings.end();
  if (program.language == "python2") return best - endings.begin();
  const bool is_folder = fs::is_directory(program.path);
  for (const fs::path& file : is_folder ? list_folder(program.path) : std::vector{program.path}) {
    best = std::find(endings.begin(), best, extension_of(file));
  }
  return best - endings.begin();
}

void choose_reference(Problem& problem) {
  const Solution* best = nullptr;
  for (const Solution& solution : problem.jury.solutions) {
    if (!must_pass_every_test(solution)) continue;
    if (best == nullptr || rank_as_reference(solution.program) < rank_as_reference(best->program)) {
      best = &solution;
    }
  }
  if (best != nullptr) {
    problem.jury.reference = best->program;
  } else if (fs::exists(problem.origin.solutions_dir)) {
    problem.remarks.warnings.push_back(shown(problem.origin.solutions_dir / "accepted") +
                                       " has no solution");
  }
}

// The legacy format times only the accepted submissions and the too slow ones.
TimeRole legacy_time_role(const std::string& folder) {
  if (folder == "accepted") return TimeRole::fast_enough;
  return folder == "time_limit_exceeded" ? TimeRole::too_slow : TimeRole::none;
}

}  // namespace

void read_submissions(const Metadata& metadata, const Dialect& dialect, Problem& problem) {
  const ConfigNode yaml = read_yaml(problem.origin.solutions_dir / "submissions.yaml");
  Requirements requirements(yaml, problem);
  for (const fs::path& folder : package_entries(problem.origin.solutions_dir, problem)) {
    const std::string folder_name = folder.filename();
    if (!fs::is_directory(folder) && folder_name != "submissions.yaml" && !is_accessory(folder)) {
      problem.remarks.warnings.push_back(shown(folder) +
                                         " is not used: a submission belongs in a folder such as "
                                         "accepted/, and rules in submissions.yaml");
    }
    const std::optional<Expectation> promise = dialect.promise_of != nullptr
                                                   ? dialect.promise_of(folder_name)
                                                   : expectation_in(metadata.version, folder_name);
    for (const fs::path& path : package_entries(folder, problem)) {
      Solution solution{folder_name + "/" + path.filename().native(), package_program(path)};
      requirements.apply(solution, promise);
      if (metadata.version == FormatVersion::legacy && !yaml) {
        solution.time_role = legacy_time_role(folder_name);
      }
      problem.jury.solutions.push_back(std::move(solution));
    }
  }
  requirements.add_warnings(problem.remarks.warnings);
  choose_reference(problem);
}

std::optional<Expectation> expectation_in(FormatVersion version, const std::string& folder) {
  if (folder == "memory_limit_exceeded") return std::nullopt;
  if (version == FormatVersion::legacy) return legacy_expectation(folder);
  if (version == FormatVersion::v2025_09 && folder == "partially_accepted") return std::nullopt;
  return expectation_of_folder(folder);
}

}  // namespace judge
