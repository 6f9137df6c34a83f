#include "judge/problem/statement/statement.h"

#include <fmt/format.h>
#include <utf8.h>

#include <algorithm>

#include "judge/base/error.h"
#include "judge/base/saved_text.h"
#include "judge/base/text.h"
#include "judge/config/yaml.h"
#include "judge/problem/statement/filling.h"
#include "judge/problem/statement/outline.h"
#include "judge/problem/statement/own_file.h"
#include "judge/problem/statement/subtasks.h"

namespace judge {
namespace {

constexpr std::int64_t max_statement_bytes = 512 * kibibyte;

void require_plain_utf8(std::string_view text, const std::string& file) {
  std::size_t line = 1;
  const char* const end = utf8::find_invalid(text.begin(), text.end());
  for (const char* at = text.begin(); at != end;) {
    const char32_t code = utf8::unchecked::next(at);
    line += code == '\n' ? 1 : 0;
    if ((code < ' ' && code != '\n' && code != '\t') || code == 0xFDD0 || code == 0xFFFE ||
        code == 0xFFFF)
      throw UsageError(fmt::format("{}:{}: it has the control code U+{:04X}; remove it", file, line,
                                   static_cast<unsigned>(code)));
  }
  if (end != text.end())
    throw UsageError(
        fmt::format("{}:{}: this is not UTF-8; save the file in that encoding", file, line));
}

// Reads the YAML between two "---" at the top, and leaves empty lines in its place.
ConfigNode take_front_matter(std::string& text, const fs::path& file) {
  const std::size_t end = text.starts_with("---\n") ? text.find("\n---\n") : std::string::npos;
  if (end == std::string::npos || text.find(':') > text.find_first_of(" \n", 4)) return {};
  const std::string yaml = text.substr(0, end + 1);
  text.replace(0, end + 4, std::ranges::count(yaml, '\n'), '\n');
  return read_yaml(file, [&](const std::string& /*whole*/) { return std::string(yaml); });
}

StatementWords words_for(const std::string& language, const ConfigNode& own,
                         StatementFaults& faults) {
  StatementWords words = words_in(language);
  std::vector<std::string> keys;
  for (const auto& word : words) keys.push_back(word.first);
  own.expect_keys(keys);
  for (const ConfigNode& word : own.members()) words[word.key()] = printable(word.text());
  if (!own && !has_words_in(language))
    faults.warn(fmt::format(
        R"(judge has no words in "{}", so labels such as "Time limit" are English; give yours under "words" in the front matter)",
        language));
  return words;
}

std::vector<Statement::Limit> limits_of(const Problem& problem, const Limits& limits) {
  if (problem.task.is_output_only()) return {};
  std::vector<Statement::Limit> shown_limits;
  // A default of ours is no promise to contestants.
  if (!problem.limits.lacks_time)
    shown_limits.push_back({"time_limit", fmt::format("{:g} s", limits.time_s)});
  if (!problem.limits.lacks_memory)
    shown_limits.push_back({"memory_limit", fmt::format("{} MiB", limits.memory_mib)});
  if (const Standard* const files = problem.task.standard()) {
    if (!files->input_file.empty()) shown_limits.push_back({"input", printable(files->input_file)});
    if (!files->output_file.empty())
      shown_limits.push_back({"output", printable(files->output_file)});
  }
  return shown_limits;
}

// Where the author seems to describe them, this warns of the points that may be missing or wrong.
bool lacks_subtasks(const Problem& problem, const Elements& blocks,
                    const std::set<std::string>& group_values, const StatementWords& words,
                    StatementFaults& faults) {
  const std::vector<const Group*> subtasks = subtasks_of(problem);
  // A package's statement is finished, and its groups do not say what they stand for.
  if (!problem.origin.workspace || !problem.origin.is_trusted || subtasks.size() < 2) return false;
  if (group_values.empty() && !lists_subtasks(blocks, words)) return true;
  std::vector<std::string> missing;
  for (const Group* const subtask : subtasks) {
    if (!group_values.contains(subtask->name + ".points"))
      missing.push_back("{{" + subtask->name + ".points}}");
  }
  if (!missing.empty())
    faults.warn("it seems to describe the subtasks itself, and gets no table of them; insert " +
                join(missing, ", ") + ", or {{subtasks}} for the table");
  return false;
}

Statement compose(const Problem& problem, const Suite& suite, const Translation& translation,
                  StatementFaults& faults) {
  faults.file = shown(translation.file);
  if (!translation.is_markdown())
    throw UsageError(faults.file + " is not Markdown, and judge typesets nothing else");
  for (const Translation& other : problem.statement.translations) {
    if (other.language == translation.language && other.file != translation.file)
      throw UsageError(fmt::format(
          "{} and {} are both in the language \"{}\"; rename one, as in statement.it.md",
          faults.file, shown(other.file), other.language));
  }
  own_file(problem, translation.file);
  std::string text =
      translation.text ? *translation.text : read_text(translation.file, max_statement_bytes);
  std::ranges::replace_if(
      text, [](char c) { return c == '\r' || c == '\v' || c == '\f'; }, '\n');
  require_plain_utf8(text, faults.file);
  const ConfigNode settings = take_front_matter(text, translation.file);
  for (const std::string& complaint : settings.unknown_keys({"title", "words"}))
    faults.warnings.push_back(complaint);

  Statement statement{translation.language,
                      words_for(translation.language, settings["words"], faults)};
  const StatementWords& words = statement.words;
  auto [blocks, group_values] = fill_in(text, named_values(problem, suite), faults);
  statement.pictures = load_pictures(blocks, problem, translation.file.parent_path(), faults);
  lift_slots(blocks, faults);

  const std::optional<Element> heading = take_title(blocks, problem.origin.workspace.has_value());
  const std::string& given = settings["title"] ? settings["title"].text() : translation.title;
  statement.formatted_title =
      heading && given.empty()
          ? heading->children
          : with_formulas(printable(given.empty() ? problem.title : given), faults);
  statement.title = text_of({"h1", statement.formatted_title});
  statement.limits = limits_of(problem, suite.limits);
  level_headings(blocks);

  const auto notes = std::stable_partition(blocks.begin(), blocks.end(), [](const Element& block) {
    return block.attribute("class") != "footnote";
  });
  const Elements footnotes(notes, blocks.end());
  blocks.erase(notes, blocks.end());
  if (has_subtask_slot(blocks) || lacks_subtasks(problem, blocks, group_values, words, faults))
    place_subtasks(blocks, subtask_table(problem, suite, words, faults), words);
  place_samples(blocks, shown_samples(problem, suite, words, faults), words, faults);
  append(blocks, footnotes);
  statement.blocks = std::move(blocks);
  return statement;
}

}  // namespace

Statement read_statement(const Problem& problem, const Suite& suite,
                         const Translation& translation) {
  StatementFaults faults;
  Statement statement = compose(problem, suite, translation, faults);
  if (!faults.errors.empty()) throw UsageError(join(faults.errors, "\n"));
  statement.warnings = std::move(faults.warnings);
  return statement;
}

StatementFaults find_faults(const Problem& problem, const Suite& suite,
                            const Translation& translation) {
  StatementFaults faults;
  try {
    compose(problem, suite, translation, faults);
  } catch (const UsageError& error) {
    faults.errors.emplace_back(error.what());
  }
  return faults;
}

}  // namespace judge
