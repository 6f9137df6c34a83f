#include <fmt/format.h>

#include <algorithm>

#include "judge/base/error.h"
#include "judge/base/saved_text.h"
#include "judge/base/text.h"
#include "judge/formats/common/package_files.h"
#include "judge/formats/common/translations.h"
#include "judge/formats/common/unused_files.h"
#include "judge/formats/project/problem_config.h"
#include "judge/formats/project/recipes.h"

namespace judge {
namespace {

bool is_source_or_folder(const fs::path& path, const Languages& languages) {
  const auto takes_it = [&](const Language& language) {
    return std::any_of(
        language.extensions.begin(), language.extensions.end(),
        [&](const std::string& extension) { return lower_case(extension) == extension_of(path); });
  };
  return std::any_of(languages.begin(), languages.end(), takes_it) ||
         (fs::is_directory(path) && path.filename() != "__pycache__");
}

void require_present(const fs::path& path, const ConfigNode& named_by) {
  if (fs::exists(path)) return;
  std::vector<std::string> neighbours;
  for (const fs::path& neighbour : list_folder(path.parent_path()))
    neighbours.push_back(neighbour.filename());
  const std::string hint =
      neighbours.empty() ? "" : "; " + suggestion(path.filename().native(), neighbours);
  named_by.refuse(fmt::format("{} does not exist{}", shown(path), hint));
}

// Stubs lie side by side, and other included files in a folder for each language.
void find_included_files(Problem& problem, const ConfigNode& key, const Languages& languages) {
  require_present(problem.stubs_dir, key);
  if (!fs::is_directory(problem.stubs_dir)) key.refuse("expected a folder");
  if (!problem.solution_stem.empty())
    problem.included_files["default"] = files_by_name(problem.stubs_dir);
  for (const fs::path& path : list_folder(problem.stubs_dir)) {
    if (problem.solution_stem.empty()) {
      if (!fs::is_directory(path))
        key.refuse(shown(path) + " belongs in a folder named default, or after a language's id");
      problem.included_files[path.filename()] = files_by_name(path);
    } else if (lower_case(path.stem().native()) == lower_case(problem.solution_stem) &&
               is_source_or_folder(path, languages)) {
      key.refuse(shown(path) + " would take the place of every submission; move it out");
    }
  }
}

void find_given_tests(Problem& problem, const std::string& folder) {
  const auto name_of = [start = problem.workspace->folder.native().size() +
                                1](const std::string& file) {
    return file.substr(start, file.rfind('.') - start);
  };
  std::map<std::string, fs::path> inputs;
  std::map<std::string, fs::path> answers;
  std::vector<std::string> names;
  for (const fs::path& file : list_files_below(problem.workspace->folder / folder)) {
    const std::string extension = extension_of(file);
    if (!is_test_extension(extension)) continue;
    const auto [other, is_new] =
        (extension == ".in" ? inputs : answers).emplace(name_of(file), file);
    if (!is_new)
      throw UsageError(fmt::format("{} and {} belong to one test; remove one", shown(other->second),
                                   shown(file)));
    if (extension == ".in") names.push_back(other->first);
  }
  for (const std::string& name : names) {
    TestSpec test{.name = name, .input = inputs[name], .is_sample = folder == "sample"};
    if (const auto answer = answers.extract(name)) test.answer = answer.mapped();
    problem.tests.push_back(std::move(test));
  }
  std::vector<fs::path> lone;
  lone.reserve(answers.size());
  for (const auto& answer : answers) lone.push_back(answer.second);
  report_unused(problem, lone, "an answer needs a .in file of the same name beside it");
}

// Returns the file of recipes; empty if there is none.
fs::path find_generators(Problem& problem, const Languages& languages) {
  const fs::path folder = problem.root / "generators" / problem.id;
  const bool validator_is_named = !problem.validators.empty();
  fs::path recipes;
  for (const fs::path& path : list_folder(folder)) {
    if (lower_case(path.filename().native()) == "recipes.txt") recipes = path;
    if (!is_source_or_folder(path, languages)) continue;
    if (lower_case(path.stem().native()) == "validator") {
      if (!validator_is_named) problem.validators.push_back({path});
    } else if (!validator_is_named || path != problem.validators.front().path) {
      problem.generators.push_back(path);
    }
  }
  if (!recipes.empty()) problem.recipes = read_recipes(recipes, problem.generators);
  for (std::size_t recipe = 0; recipe < problem.recipes.size(); ++recipe) {
    for (int copy = 1; copy <= problem.recipes[recipe].count; ++copy) {
      problem.tests.push_back(
          {"generated/" + test_name(problem.recipes[recipe], copy), Generated{recipe, copy}});
    }
  }
  return recipes;
}

Solution solution_at(const fs::path& path, const Problem& problem, const std::string& folder) {
  Solution solution{path.lexically_relative(problem.solutions_dir), {path}};
  if (const auto expectation = expectation_of_folder(folder))
    solution.expectations.push_back(*expectation);
  if (lower_case(folder) == "accepted") solution.time_role = TimeRole::fast_enough;
  if (lower_case(folder) == "time_limit_exceeded") solution.time_role = TimeRole::too_slow;
  return solution;
}

void find_solutions(Problem& problem, const Languages& languages) {
  for (const fs::path& entry : list_folder(problem.solutions_dir)) {
    const bool is_folder = fs::is_directory(entry);
    for (const fs::path& path : is_folder ? list_folder(entry) : std::vector{entry}) {
      if (!is_source_or_folder(path, languages)) {
        if (path.has_extension() && !is_accessory(path) && !looks_like_test(path) &&
            (extension_of(path) != ".txt" || path.stem().has_extension()))
          problem.warnings.push_back(shown(path) + " is not used: it is in no known language");
        continue;
      }
      const std::string folder = is_folder ? entry.filename() : "";
      problem.solutions.push_back(
          solution_at(path, problem, path == problem.reference.path ? "accepted" : folder));
    }
  }
}

void add_expected_scores(Problem& problem, const ProblemConfig& config) {
  std::vector<std::string> names;
  for (const Solution& solution : problem.solutions) names.push_back(solution.name);
  for (const auto& [name, expectations] : config.expectations) {
    const auto found = std::find(names.begin(), names.end(), name);
    if (found == names.end()) {
      config.node.at("expected_scores")
          .refuse(fmt::format("there is no solution \"{}\"; {}", name, suggestion(name, names)));
    }
    std::ranges::copy(expectations,
                      std::back_inserter(problem.solutions[found - names.begin()].expectations));
  }
}

// The statement's first heading.
std::string title_in(const fs::path& statement) {
  if (!fs::is_regular_file(statement)) return "";
  const std::string start = read_at(open_for_reading(statement), 0, 300);
  const std::size_t heading = start.find("# ");
  if (heading == std::string::npos) return "";
  return std::string(trimmed(lines_of(start.substr(heading + 1)).front()));
}

}  // namespace

Problem find_problem_files(const ProblemConfig& config, const Languages& languages) {
  Problem problem = config.problem;
  if (!problem.reference.path.empty())
    require_present(problem.reference.path, config.node.at("reference"));
  if (problem.task.checker) require_present(problem.task.checker->path, config.node.at("checker"));
  if (problem.task.interactor())
    require_present(problem.task.interactor()->path,
                    config.node.at(problem.task.communication() ? "manager" : "interactor"));
  if (problem.task.group_grader)
    require_present(problem.task.group_grader->path, config.node.at("group_grader"));
  if (!problem.stubs_dir.empty())
    find_included_files(problem, config.node[config.node["stubs"] ? "stubs" : "include"],
                        languages);
  problem.policy.expects_full_marks = !fs::exists(problem.workspace->best());
  if (!problem.validators.empty())
    require_present(problem.validators.front().path, config.node.at("validator"));

  problem.attachments = list_folder(problem.workspace->folder / "attachments");
  find_given_tests(problem, "sample");
  find_given_tests(problem, "manual");
  const fs::path recipes = find_generators(problem, languages);
  report_unused_in_project(problem, recipes);
  find_solutions(problem, languages);
  add_expected_scores(problem, config);
  problem.sample_folder = problem.workspace->folder / "sample";
  find_translations(problem);
  if (problem.title.empty()) problem.title = title_in(problem.statement);
  if (problem.title.empty()) problem.title = problem.id;
  return problem;
}

}  // namespace judge
