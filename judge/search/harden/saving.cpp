#include "judge/search/harden/saving.h"

#include <fmt/format.h>

#include <iomanip>
#include <sstream>

#include "judge/base/saved_text.h"
#include "judge/base/text.h"
#include "judge/search/new_tests.h"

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

}  // namespace

std::vector<std::string> save_proposals(const Problem& problem, const Suite& suite,
                                        const std::vector<ProposedTest>& proposals) {
  const fs::path file = recipes_file(problem);
  std::string recipes = fs::exists(file) ? read_text(file, 16 * mebibyte) : "";
  if (!recipes.empty() && !recipes.ends_with('\n')) recipes += '\n';
  const std::size_t old_size = recipes.size();
  std::vector<std::string> names;
  for (const ProposedTest& proposal : proposals) {
    if (proposal.recipe.empty()) {
      names.push_back(save_tests(problem.origin.workspace.value(), suite, "harden",
                                 {{proposal.input, proposal.reason}})
                          .front());
      continue;
    }
    std::string name = "harden-" + proposal.hash.substr(0, 6);
    while (recipes.find(name + " ") != std::string::npos) name += "x";
    recipes += fmt::format("{}# {}\n{}\n", recipes.empty() ? "" : "\n", printable(proposal.reason),
                           recipe_line(name, proposal.recipe));
    names.push_back("generated/" + name);
  }
  if (recipes.size() > old_size) replace_file(file, recipes);
  return names;
}

}  // namespace judge
