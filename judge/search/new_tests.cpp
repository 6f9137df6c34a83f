#include "judge/search/new_tests.h"

#include <fmt/format.h>

#include <iomanip>
#include <sstream>

#include "judge/base/hash.h"
#include "judge/base/saved_text.h"
#include "judge/base/text.h"

namespace judge {
namespace {

fs::path recipes_file(const Problem& problem) {
  const fs::path folder = problem.origin.root / "generators" / problem.id;
  for (const fs::path& file : list_folder(folder)) {
    if (lower_case(file.filename().native()) == "recipes.txt") return file;
  }
  return folder / "recipes.txt";
}

std::string recipe_line(const std::string& name, const std::vector<std::string>& arguments) {
  std::ostringstream line;
  line << name << ' ' << Recipe::composer;
  for (const std::string& word : arguments) {
    const bool is_plain = !word.empty() && word.find_first_of(" \t\"#") == std::string::npos;
    is_plain ? line << ' ' << word : line << ' ' << std::quoted(word);
  }
  // An argument for the validator could be taken for a count.
  if (std::ranges::count(arguments, "--") > 0) line << " x1";
  return line.str();
}

std::string save_recipe(const Problem& problem, std::string name, const NewTest& test) {
  const fs::path file = recipes_file(problem);
  std::string recipes = fs::exists(file) ? read_text(file, 16 * mebibyte) : "";
  if (!recipes.empty()) recipes += recipes.ends_with('\n') ? "\n" : "\n\n";
  while (recipes.find(name + " ") != std::string::npos) name += "x";
  replace_file(file, fmt::format("{}# {}\n{}\n", recipes, printable(test.description),
                                 recipe_line(name, test.recipe)));
  return "generated/" + name;
}

std::string save_input(const Workspace& workspace, std::string name, const NewTest& test) {
  name.insert(0, "manual/");
  while (fs::exists(workspace.folder / (name + ".in"))) name += "x";
  replace_file(workspace.folder / (name + ".desc"), printable(test.description) + "\n");
  replace_file(workspace.folder / (name + ".in"), test.input);
  return name;
}

}  // namespace

std::vector<std::string> save_tests(const Problem& problem, const Suite& suite,
                                    const std::string& prefix, const std::vector<NewTest>& tests) {
  std::map<std::string, std::string> names_by_hash;
  for (const TestCase& test : suite.tests) names_by_hash.emplace(test.input.hash, test.label.name);
  std::vector<std::string> names;
  for (const NewTest& test : tests) {
    const std::string hash = test.recipe.empty() ? sha256(test.input) : test.hash;
    std::string& name = names_by_hash[hash];
    if (name.empty()) {
      const std::string stem = fmt::format("{}-{}", prefix, hash.substr(0, 6));
      name = test.recipe.empty() ? save_input(problem.origin.workspace.value(), stem, test)
                                 : save_recipe(problem, stem, test);
    }
    names.push_back(name);
  }
  return names;
}

}  // namespace judge
