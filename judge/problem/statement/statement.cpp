#include "judge/problem/statement/statement.h"

#include <fmt/format.h>

#include <algorithm>

#include "judge/base/error.h"
#include "judge/base/text.h"
#include "judge/config/yaml.h"
#include "judge/problem/statement/formulas.h"
#include "judge/problem/statement/latex.h"
#include "judge/problem/statement/markdown.h"
#include "judge/problem/statement/outline.h"
#include "judge/problem/statement/own_file.h"
#include "judge/problem/statement/subtasks.h"
#include "judge/problem/statement/tools.h"

namespace judge {
namespace {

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
        R"(judge has no words in "{}", so labels such as "Time limit" are English; a Markdown statement can give its own under "words")",
        language));
  return words;
}

std::vector<Statement::Limit> limits_of(const Problem& problem, const Limits& limits,
                                        const StatementWords& words) {
  if (problem.task.is_output_only()) return {};
  std::vector<Statement::Limit> shown_limits;
  // A default of ours is no promise to contestants.
  if (!problem.limits.lacks_time)
    shown_limits.push_back(
        {"time_limit",
         with_decimal_mark(fmt::format("{:g} ", limits.time_s), words) + words.at("seconds")});
  if (!problem.limits.lacks_memory)
    shown_limits.push_back(
        {"memory_limit", fmt::format("{} {}", limits.memory_mib, words.at("mebibytes"))});
  if (const Standard* const files = problem.task.standard()) {
    if (!files->input_file.empty()) shown_limits.push_back({"input", printable(files->input_file)});
    if (!files->output_file.empty())
      shown_limits.push_back({"output", printable(files->output_file)});
  }
  return shown_limits;
}

// Where the author seems to describe them, this warns of the points that may be missing or wrong.
bool lacks_subtasks(const Elements& blocks, const std::set<std::string>& group_values,
                    Reading& reading) {
  const Problem& problem = reading.problem;
  const std::vector<const Group*> subtasks = subtasks_of(problem);
  // A package's statement is finished, and its groups do not say what they stand for.
  if (!problem.origin.workspace || !problem.origin.is_trusted || subtasks.size() < 2) return false;
  if (group_values.empty() && !lists_subtasks(blocks, reading.words)) return true;
  std::vector<std::string> missing;
  for (const Group* const subtask : subtasks) {
    if (!group_values.contains(subtask->name + ".points"))
      missing.push_back("{{" + subtask->name + ".points}}");
  }
  if (!missing.empty())
    reading.faults.warn(
        "it seems to describe the subtasks itself, and gets no table of them; insert " +
        join(missing, ", ") + ", or {{subtasks}} for the table");
  return false;
}

// Plain text, in which only formulas count.
Elements with_formulas(const std::string& title, Marks& marks) {
  const auto mark = [&](const Match& math) { return marks.add(formula(math[1])); };
  return marks.restored(
      rewritten(printable(title), {{R"(\$ (?!\s) ([^$]+) (?<!\s) \$ (?!\d))", mark}}));
}

void require_only_one(const Problem& problem, const Translation& translation) {
  for (const Translation& other : problem.statement.translations) {
    if (other.language == translation.language && other.file != translation.file)
      throw UsageError(fmt::format(
          "{} and {} are both in the language \"{}\"; rename one, as in statement.it.md",
          shown(translation.file), shown(other.file), other.language));
  }
}

// One translation on its way, in two steps. The first needs no pandoc.
class Composer {
 public:
  Composer(const Problem& problem, const Suite& suite, const Translation& translation,
           Engine& engine, StatementFaults& faults)
      : translation_(translation),
        reading_{problem, suite, engine, translation.file.parent_path(), faults} {}

  void fill_in() {
    StatementFaults& faults = reading_.faults;
    require_only_one(reading_.problem, translation_);
    std::string text = translation_.is_markdown() ? own_text(reading_.problem, translation_) : "";
    const ConfigNode settings = take_front_matter(text, translation_.file);
    for (const std::string& complaint : settings.unknown_keys({"title", "words"}))
      faults.warnings.push_back(complaint);
    reading_.words = words_for(translation_.language, settings["words"], faults);
    title_ = settings["title"] ? settings["title"].text() : translation_.title;
    if (translation_.is_markdown()) {
      markdown_ = marked_markdown(text, {1}, reading_);
    } else {
      latex_ = marked_latex(gather_latex(reading_.problem, translation_), reading_);
    }
    group_values_ = reading_.names.group_values();
    descriptions_ = marked_descriptions(translation_.language, reading_);
  }

  Statement typeset() try {
    const StatementWords& words = reading_.words;
    Statement statement{translation_.language, words};
    statement.limits = limits_of(reading_.problem, reading_.suite.limits, words);
    statement.files = latex_.source.files;
    Elements blocks = translation_.is_markdown() ? read_markdown(markdown_, reading_)
                                                 : read_latex(latex_.source, reading_);
    check_slots(blocks, reading_.faults);
    Element title{"h1", take_own_title(blocks)};
    level_headings(blocks);
    add_tables(blocks);

    blocks.push_back(std::move(title));
    statement.pictures = load_pictures(blocks, reading_);
    typeset_formulas(blocks, reading_);
    statement.title = title_.empty() ? text_of(blocks.back()) : printable(title_);
    statement.formatted_title = std::move(blocks.back().children);
    blocks.pop_back();
    statement.blocks = std::move(blocks);
    for (const Picture& picture : statement.pictures) statement.files.insert(picture.source);
    return statement;
  } catch (const PandocError& error) {
    throw UsageError(reading_.faults.placed(error.what()));
  }

 private:
  // A title from elsewhere replaces Markdown's heading. But \problemname is the typeset form of it.
  Elements take_own_title(Elements& blocks) {
    const bool is_latex = !translation_.is_markdown();
    if (is_latex)
      std::stable_partition(blocks.begin(), blocks.end(),
                            [](const Element& block) { return block.tag == "h1"; });
    const std::optional<Element> heading =
        take_title(blocks, is_latex || reading_.problem.origin.workspace);
    if (heading && (title_.empty() || is_latex)) return heading->children;
    return with_formulas(title_.empty() ? reading_.problem.title : title_, reading_.marks);
  }

  // Of the subtasks and the samples.
  void add_tables(Elements& blocks) {
    const StatementWords& words = reading_.words;
    const auto notes = std::stable_partition(
        blocks.begin(), blocks.end(),
        [](const Element& block) { return block.attribute("class") != "footnote"; });
    const Elements footnotes(notes, blocks.end());
    blocks.erase(notes, blocks.end());
    if (has_subtask_slot(blocks) || lacks_subtasks(blocks, group_values_, reading_))
      place_subtasks(blocks, subtask_table(descriptions_, reading_), words);
    // A sample of its own whose slot is gone was hidden.
    std::vector<SampleFiles> samples = latex_.samples;
    std::erase_if(samples, [&](const SampleFiles& sample) {
      return std::ranges::none_of(blocks, [&](const Element& block) {
        return block.attribute("name") == "sample " + sample.name;
      });
    });
    if (latex_.samples.empty()) samples = find_sample_files(reading_.problem, reading_.suite);
    place_samples(blocks, shown_samples(samples, reading_), words, reading_.faults);
    drop_repeated_captions(blocks, words);
    append(blocks, footnotes);
  }

  const Translation& translation_;
  Reading reading_;
  std::string title_;  // If it is given apart from the text.
  std::string markdown_;
  MarkedLatex latex_;
  std::set<std::string> group_values_;  // That the text itself has.
  std::map<std::string, std::string> descriptions_;
};

}  // namespace

Statement read_statement(const Problem& problem, const Suite& suite, const Translation& translation,
                         Engine& engine) {
  StatementFaults faults{shown(translation.file)};
  Composer composer(problem, suite, translation, engine, faults);
  composer.fill_in();
  Statement statement = composer.typeset();
  if (!faults.errors.empty()) throw UsageError(join(faults.errors, "\n"));
  statement.warnings = std::move(faults.warnings);
  return statement;
}

Statement finished_statement(const Problem& problem, const Translation& translation) {
  Statement statement{translation.language, words_in(translation.language)};
  statement.title = printable(translation.title.empty() ? problem.title : translation.title);
  statement.formatted_title = {text_node(statement.title)};
  statement.limits = limits_of(problem, problem.limits.run, statement.words);
  statement.pdf = read_file(own_file(problem, translation.pdf), 64 * mebibyte);
  if (statement.pdf.substr(0, kibibyte).find("%PDF") == std::string::npos)
    throw UsageError(shown(translation.pdf) + " is not a PDF");
  return statement;
}

StatementFaults find_faults(const Problem& problem, const Suite& suite,
                            const Translation& translation, Engine& engine) {
  StatementFaults faults{shown(translation.file)};
  try {
    Composer composer(problem, suite, translation, engine, faults);
    composer.fill_in();
    if (!missing_pandoc()) composer.typeset();
  } catch (const UsageError& error) {
    faults.errors.emplace_back(error.what());
  } catch (const ToolError& error) {
    faults.warn(fmt::format("only its names are checked: {}", error.what()));
  }
  return faults;
}

}  // namespace judge
