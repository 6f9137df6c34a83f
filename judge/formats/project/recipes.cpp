#include "judge/formats/project/recipes.h"

#include <fmt/format.h>

#include <algorithm>
#include <iomanip>
#include <sstream>

#include "judge/base/error.h"
#include "judge/base/saved_text.h"
#include "judge/base/text.h"
#include "judge/formats/common/unused_files.h"

namespace judge {
namespace {

[[noreturn]] void refuse_recipe(const Recipe& recipe, const std::string& complaint) {
  throw UsageError(recipe.place + ": " + complaint);
}

// Words, some perhaps in double quotes, up to a comment.
std::vector<std::string> recipe_words(std::string_view line, const Recipe& recipe) {
  std::istringstream stream{std::string(line)};
  std::vector<std::string> words;
  while (!(stream >> std::ws).eof() && stream.peek() != '#') {
    if (!(stream >> std::quoted(words.emplace_back())))
      refuse_recipe(recipe, "a quote is not closed");
  }
  return words;
}

fs::path generator_named(const std::string& name, const std::vector<fs::path>& generators,
                         const fs::path& folder, const Recipe& recipe) {
  std::vector<std::string> stems;
  std::vector<fs::path> fitting;
  for (const fs::path& generator : generators) {
    if (generator.filename() == name) return generator;
    stems.push_back(generator.stem());
    if (lower_case(stems.back()) == lower_case(name)) fitting.push_back(generator);
  }
  if (fitting.empty()) {
    for (const fs::path& file : list_folder(folder)) {
      if (file.has_extension() && (file.stem() == name || file.filename() == name) &&
          !is_accessory(file) && !looks_like_tool(file))
        refuse_recipe(recipe,
                      shown(file) + " is in no known language; add its language to config.json");
    }
    refuse_recipe(recipe,
                  fmt::format("there is no generator \"{}\"; {}", name, suggestion(name, stems)));
  }
  if (fitting.size() > 1)
    refuse_recipe(recipe,
                  fmt::format("several generators are named \"{}\"; add the extension", name));
  return fitting.front();
}

std::optional<long> copies_in(const std::string& word) {
  const bool is_count = word.size() > 1 && (word[0] == 'x' || word[0] == 'X') &&
                        word.find_first_not_of("0123456789", 1) == std::string::npos;
  return is_count ? std::optional(std::strtol(word.c_str() + 1, nullptr, 10)) : std::nullopt;
}

void fill_recipe(Recipe& recipe, std::vector<std::string> words,
                 const std::vector<fs::path>& generators, const fs::path& folder) {
  constexpr std::size_t longest_name = 200;
  if (words.size() < 2) refuse_recipe(recipe, "expected NAME GENERATOR [ARGUMENT…] [xCOUNT]");
  recipe.name = words[0];
  if (recipe.name.empty() || recipe.name.size() > longest_name || recipe.name.starts_with('.') ||
      recipe.name.find('/') != std::string::npos || printable(recipe.name) != recipe.name) {
    refuse_recipe(recipe,
                  fmt::format("\"{}\" cannot be a file's name", head_of(recipe.name, 1, 60)));
  }
  if (words[1] != Recipe::composer)
    recipe.generator = {generator_named(words[1], generators, folder, recipe)};
  if (const auto copies = words.size() > 2 ? copies_in(words.back()) : std::nullopt) {
    if (*copies < 1 || *copies > static_cast<long>(max_tests)) {
      refuse_recipe(recipe, fmt::format("the count must be from 1 to {}", max_tests));
    }
    recipe.count = static_cast<int>(*copies);
    words.pop_back();
  }
  recipe.arguments.assign(words.begin() + 2, words.end());
}

}  // namespace

std::vector<Recipe> read_recipes(const fs::path& file, const std::vector<fs::path>& generators) {
  const std::string text = read_text(file, 16 * mebibyte);
  const std::string file_name = shown(file);
  std::vector<Recipe> recipes;
  std::map<std::string, std::size_t> line_of_test;
  std::size_t line_number = 0;
  for (const std::string_view line : lines_of(text)) {
    Recipe recipe;
    recipe.place = fmt::format("{}:{}", file_name, ++line_number);
    std::vector<std::string> words = recipe_words(line, recipe);
    if (words.empty()) continue;
    fill_recipe(recipe, std::move(words), generators, file.parent_path());
    for (int copy = 1; copy <= recipe.count; ++copy) {
      const auto [earlier, is_new] = line_of_test.emplace(test_name(recipe, copy), line_number);
      if (!is_new) {
        refuse_recipe(recipe, fmt::format("line {} already makes a test named \"{}\"",
                                          earlier->second, earlier->first));
      }
    }
    if (line_of_test.size() > max_tests)
      refuse_recipe(recipe, fmt::format("more than {} tests", max_tests));
    recipes.push_back(std::move(recipe));
  }
  return recipes;
}

std::string test_name(const Recipe& recipe, int copy) {
  return copy == 1 ? recipe.name : fmt::format("{}-{}", recipe.name, copy);
}

}  // namespace judge
