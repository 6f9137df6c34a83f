#include "judge/search/new_tests.h"

#include <fmt/format.h>

#include <iomanip>
#include <set>
#include <sstream>

#include "judge/base/hash.h"
#include "judge/base/saved_text.h"
#include "judge/base/text.h"

namespace judge {
namespace {

// "u, v: a path; w = -5" gives u, v and path, and then w, minus and 5.
std::vector<std::string> telling_words(std::string_view clause) {
  std::vector<std::string> words;
  for (std::size_t at = 0; at < clause.size(); ++at) {
    const auto is_plain = [&](std::size_t i) {
      return i < clause.size() && std::isalnum(static_cast<unsigned char>(clause[i])) != 0;
    };
    if (clause[at] == '-' && at > 0 && clause[at - 1] == ' ' && is_plain(at + 1))
      words.emplace_back("minus");
    const std::size_t start = at;
    while (is_plain(at)) ++at;
    std::string word = lower_case(clause.substr(start, at - start));
    const bool is_name = clause.substr(at).starts_with(" =") ||
                         clause.substr(at).starts_with(':') || clause.substr(at).starts_with(',') ||
                         at == clause.size();
    if (!word.empty() && (is_name || !is_listed(word, "a an the has of is that which were with")))
      words.push_back(std::move(word));
  }
  return words;
}

// As many whole clauses as fit, or else the start of the first.
std::string stem_of(const std::string& title) {
  constexpr std::size_t max_length = 40;
  std::string stem;
  const std::string clauses = replace_all(title, "; ", "\n");
  for (const std::string_view clause : lines_of(clauses)) {
    const std::string words = "-" + join(telling_words(clause), "-");
    if (stem.size() + words.size() > max_length)
      return stem.empty() ? words.substr(0, std::max(words.rfind('-', max_length), max_length / 4))
                          : stem;
    if (words.size() > 1) stem += words;
  }
  return stem;
}

// How many of the groups' patterns the name would match.
std::size_t matches_in(const Group& group, const std::string& name) {
  std::size_t count = 0;
  for (const std::string& pattern : group.name_patterns)
    count += matches_glob(pattern, name) ? 1 : 0;
  for (const auto& weight : group.weight_patterns)
    count += matches_glob(weight.first, name) ? 1 : 0;
  for (const Group& member : group.groups) count += matches_in(member, name);
  return count;
}

bool is_tidy(const std::string& input) {
  const TempDir folder;
  write_file(folder.path() / "input", input);
  const Fd tidied = cleaned_copy(folder.path() / "input", Cleaning::white_space);
  return read_at(tidied, 0, std::ssize(input) + 1) == input;
}

// A word such as "small" must not put the test into a subtask, or change its weight.
std::string name_for(const NewTest& test, const std::string& prefix, const Problem& problem,
                     const std::set<std::string>& taken) {
  constexpr std::size_t tries = 3;
  const bool is_raw = test.recipe.empty() && problem.policy.tidies_tests && !is_tidy(test.input);
  std::vector<std::string> names;
  for (const std::string& stem :
       {stem_of(test.title.empty() ? test.description : test.title), std::string("-test")}) {
    const std::size_t end = names.size() + tries;
    for (int copy = 1; names.size() < end; ++copy) {
      std::string name =
          fmt::format("{}{}{}{}", prefix, stem, copy > 1 ? fmt::format("-no{}", copy) : "",
                      is_raw ? raw_test_ending : "");
      if (!taken.contains(name)) names.push_back(std::move(name));
    }
  }
  return std::ranges::min(names, {}, [&](const std::string& name) {
    return matches_in(problem.scoring, (test.recipe.empty() ? "manual/" : "generated/") + name);
  });
}

fs::path recipes_file(const Problem& problem) {
  const fs::path folder = problem.origin.root / "generators" / problem.id;
  for (const fs::path& file : list_folder(folder)) {
    if (lower_case(file.filename().native()) == "recipes.txt") return file;
  }
  return folder / "recipes.txt";
}

std::string description_of(const NewTest& test) {
  return printable(test.description) +
         (test.is_unvalidated ? " (No validator has checked it.)" : "");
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

std::string save_recipe(const Problem& problem, const std::string& name, const NewTest& test) {
  const fs::path file = recipes_file(problem);
  std::string recipes = fs::exists(file) ? read_text(file, 16 * mebibyte) : "";
  if (!recipes.empty()) recipes += recipes.ends_with('\n') ? "\n" : "\n\n";
  replace_file(file, fmt::format("{}# {}\n{}\n", recipes, description_of(test),
                                 recipe_line(name, test.recipe)));
  return "generated/" + name;
}

std::string save_input(const Workspace& workspace, std::string name, const NewTest& test) {
  name.insert(0, "manual/");
  replace_file(workspace.folder / (name + ".desc"), description_of(test) + "\n");
  replace_file(workspace.folder / (name + ".in"), test.input);
  return name;
}

}  // namespace

std::vector<std::string> save_tests(const Problem& problem, const Suite& suite,
                                    const std::string& prefix, const std::vector<NewTest>& tests) {
  std::map<std::string, std::string> names_by_hash;
  std::set<std::string> taken;
  for (const TestCase& test : suite.tests) {
    names_by_hash.emplace(test.input.hash, test.label.name);
    taken.insert(lower_case(fs::path(test.label.name).filename().native()));
  }
  // A stray answer under its name would become a new test's.
  const Workspace& workspace = problem.origin.workspace.value();
  for (const fs::path& file : list_folder(workspace.folder / "manual"))
    taken.insert(lower_case(file.stem().native()));
  std::vector<std::string> names;
  for (const NewTest& test : tests) {
    const std::string hash = test.recipe.empty() ? sha256(test.input) : test.hash;
    std::string& name = names_by_hash[hash];
    if (name.empty()) {
      const std::string& stem = *taken.insert(name_for(test, prefix, problem, taken)).first;
      name = test.recipe.empty() ? save_input(workspace, stem, test)
                                 : save_recipe(problem, stem, test);
    }
    names.push_back(name);
  }
  return names;
}

}  // namespace judge
