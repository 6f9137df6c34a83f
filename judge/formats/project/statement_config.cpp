#include "judge/formats/project/statement_config.h"

#include "judge/base/text.h"
#include "judge/formats/common/constants.h"
#include "judge/formats/common/translations.h"

namespace judge {
namespace {

void parse_constant(const ConfigNode& constant, Presentation& statement) {
  const std::string& name = constant.key();
  if (name.empty() || std::isdigit(static_cast<unsigned char>(name[0])) != 0 ||
      lower_case(name).find_first_not_of("abcdefghijklmnopqrstuvwxyz0123456789_") !=
          std::string::npos)
    constant.refuse("a constant's name has letters, digits and _, and starts with no digit");
  if (is_listed(
          name,
          "time_limit memory_limit points subtasks nextsample remainingsamples float_tolerance "
          "float_absolute_tolerance float_relative_tolerance"))
    constant.refuse("statements have this name already; choose another");
  if (constant.is_text()) {
    statement.constants[name] = constant.text();
  } else {
    statement.constants[name] = constant.exact_number();
  }
}

std::map<std::string, std::string> parse_description(const ConfigNode& description) {
  const auto text_of = [](const ConfigNode& node) {
    if (trimmed(node.text()).empty()) node.refuse("a description needs some text");
    return node.text();
  };
  if (!description.is_map()) return {{"", text_of(description)}};
  std::map<std::string, std::string> texts;
  for (const ConfigNode& text : description.members()) {
    const std::optional<std::string> language = language_code(text.key());
    if (!language) text.refuse("expected a language's code, such as en or pt-BR");
    texts[language.value_or("")] = text_of(text);
  }
  return texts;
}

}  // namespace

void parse_statement_config(const ConfigNode& node, Presentation& statement) {
  for (const ConfigNode& constant : node["constants"].members())
    parse_constant(constant, statement);
  for (const ConfigNode& group : node["groups"].as_list()) {
    if (group["description"])
      statement.group_descriptions[group["name"].text()] = parse_description(group["description"]);
  }
}

void apply_constants(const ConfigNode& constants, Problem& problem) {
  // As they were written: in a program, 2.0 is not 2.
  std::map<std::string, std::string> values;
  for (const ConfigNode& constant : constants.members())
    values[constant.key()] = constant.is_text() || !constant.spelling().empty()
                                 ? constant.spelling()
                                 : format_number(constant.exact_number());
  if (values.empty()) return;
  // A checker may be shared, and lie elsewhere.
  std::vector<fs::path> places{problem.origin.root / "generators" / problem.id,
                               problem.origin.root / "checkers" / problem.id,
                               problem.hand_in.stubs_dir};
  for (const ProgramPath* const program : problem.task.programs()) places.push_back(program->path);
  for (const ProgramPath& validator : problem.data.validators) places.push_back(validator.path);
  std::vector<fs::path> files;
  for (const fs::path& place : places) {
    if (fs::is_regular_file(place)) files.push_back(place);
    if (!fs::is_directory(place)) continue;
    for (const auto& file : files_by_name(place)) files.push_back(file.second);
  }
  Constants(std::move(values)).apply_to(files, problem);
}

}  // namespace judge
