#include "judge/formats/library_checker/task_md.h"

#include <array>

#include "judge/base/error.h"
#include "judge/base/saved_text.h"
#include "judge/base/text.h"
#include "judge/formats/common/package_files.h"

namespace judge {
namespace {

std::string task_command(const std::string& command, const std::string& language) {
  static const std::map<std::string, std::array<const char*, 2>> keywords{
      {"keyword.statement", {"Problem statement", "問題文"}},
      {"keyword.constraints", {"Constraints", "制約"}},
      {"keyword.input", {"Input", "入力"}},
      {"keyword.output", {"Output", "出力"}},
      {"keyword.sample", {"Examples", "入出力例"}}};
  if (keywords.contains(command)) return keywords.at(command)[language == "ja" ? 1 : 0];
  const std::string name = command.substr(command.find('.') + 1);
  if (command.starts_with("example.")) return "{{sample " + name + "}}";
  return "{{" + (command.starts_with("param.") ? name : command) + "}}";
}

std::string task_in_language(const std::string& task, const std::string& language) {
  std::string text;
  bool is_shown = true;
  bool is_in_block = false;
  for (std::string_view line : lines_of(task)) {
    const std::string_view bare = trimmed(line);
    if (bare.starts_with("@{lang.") && bare.ends_with('}')) {
      is_shown = bare == "@{lang.end}" || bare == "@{lang." + language + "}";
    } else if (is_shown && (bare == "```" || bare == "~~~")) {
      // Its blocks of code may have formulas.
      is_in_block = !is_in_block;
      text.append(bare).append(is_in_block ? "format" : "");
    } else if (is_shown) {
      for (std::size_t start = 0, end = 0; (start = line.find("@{")) != std::string::npos &&
                                           (end = line.find('}', start)) != std::string::npos;
           line.remove_prefix(end + 1))
        text.append(line.substr(0, start))
            .append(task_command(std::string(line.substr(start + 2, end - start - 2)), language));
      text += line;
    }
    text += '\n';
  }
  return text;
}

}  // namespace

void read_task_md(Problem& problem, const ConfigNode& params) {
  for (const ConfigNode& param : params.members()) {
    if (param.is_text()) {
      problem.statement.constants[param.key()] = param.text();
    } else {
      problem.statement.constants[param.key()] = param.exact_number();
    }
  }
  try {
    const std::string task = read_text(package_file(problem, "task.md"), 512 * kibibyte);
    for (const std::string language : {"en", "ja"}) {
      if (language == "en" || task.find("@{lang." + language) != std::string::npos)
        problem.statement.translations.push_back(
            {language, problem.statement.path, problem.title, task_in_language(task, language)});
    }
  } catch (const UsageError&) {
    // Grading needs no statement. Whatever does need it will meet the same error.
    problem.statement.translations.clear();
  }
}

}  // namespace judge
