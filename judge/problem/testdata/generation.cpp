#include "judge/problem/testdata/generation.h"

#include <fmt/format.h>

#include "judge/base/hash.h"
#include "judge/base/text.h"

namespace judge {

std::uint64_t seed_of(const std::string& test_name) {
  return std::stoull(sha256(test_name).substr(0, 16), nullptr, 16) >> 1;
}

std::uint64_t seed_of(const Recipe& recipe, const std::string& test) {
  constexpr std::string_view folder = "generated/";
  return recipe.seed.value_or(seed_of(test.substr(test.starts_with(folder) ? folder.size() : 0)));
}

Action Generator::action(const Recipe& recipe, std::uint64_t seed, bool variation) const {
  std::vector<std::string> arguments = recipe.arguments;
  for (std::string& argument : arguments)
    argument = replace_all(argument, "{seed}", std::to_string(seed));
  if (protocol_ == Protocol::testlib && variation && arguments == recipe.arguments) {
    arguments.push_back(std::to_string(seed));
  }
  Action action{
      .program = program_, .command = program_.command(limits_, arguments), .files = files_};
  action.command.environment.push_back(fmt::format("JUDGE_SEED={}", seed));
  if (!recipe.output_file.empty()) action.kept_files = {recipe.output_file};
  if (!recipe.optional_files.empty()) {
    for (const char* const ending : {".in", ".ans", ".yaml"})
      action.kept_files.push_back(recipe.optional_files + ending);
  }
  action.may_reuse = [](const ActionResult& run) { return run.outcome.exited_with(0); };
  return action;
}

std::string recipe_text(const Recipe& recipe) {
  std::string text = recipe.generator ? recipe.generator->path.stem() : Recipe::composer;
  for (const std::string& argument : recipe.arguments) text += " " + shell_quoted(argument);
  return text;
}

}  // namespace judge
