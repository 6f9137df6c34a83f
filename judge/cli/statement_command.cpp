#include <fmt/format.h>

#include <algorithm>
#include <set>

#include "judge/base/error.h"
#include "judge/base/text.h"
#include "judge/cli/commands.h"
#include "judge/cli/each_problem.h"
#include "judge/formats/common/kit.h"
#include "judge/formats/common/translations.h"
#include "judge/problem/statement/render.h"
#include "judge/problem/statement/tools.h"
#include "judge/problem/testdata/prepare.h"

namespace judge {
namespace {

struct StatementArguments {
  std::vector<std::string> problems;
  std::string folder;
  bool wants_pdf = false;
  bool wants_kit = false;
  std::vector<std::string> languages;
  std::string title;
  std::string paper = "a4";
};

// One problem's statements, the main one first.
struct ProblemStatements {
  std::string id;
  std::string argument;
  std::string main_language{};
  std::vector<Statement> statements{};
  std::map<std::string, std::string> files{};  // To write.
  std::vector<std::string> warnings{};         // Besides the statements' own.
};

// A package's other tests may take minutes to make, and say nothing that a statement shows.
Suite suite_for_statement(Problem problem, Engine& engine) {
  if (!problem.origin.workspace) {
    std::erase_if(problem.data.tests, [](const TestSpec& test) { return !test.is_sample; });
    problem.scoring = {};
    problem.limits.lacks_time = problem.limits.lacks_memory = false;  // No default is shown.
    problem.data.validators.clear();
    if (std::ranges::all_of(problem.data.tests, [](const TestSpec& test) {
          return std::holds_alternative<fs::path>(test.input);
        }))
      problem.data.recipes.clear();
    if (problem.task.interactor() == nullptr && problem.task.max_passes == 1)
      problem.task.checker.reset();
  }
  return prepare(problem, engine,
                 {.mode = PrepareOptions::Mode::check,
                  .validates = problem.origin.workspace.has_value(),
                  .allows_empty_groups = true,
                  .warns_of_repairs = false,
                  .needs_tests = false})
      .suite;
}

void require_not_own(const Problem& problem, const fs::path& file) {
  std::vector<fs::path> own = problem.statement.attachments;
  for (const Translation& translation : problem.statement.translations)
    own.insert(own.end(), {translation.file, translation.pdf});
  std::error_code missing;
  if (std::ranges::any_of(own,
                          [&](const fs::path& one) { return fs::equivalent(one, file, missing); }))
    throw UsageError(shown(file) + " is one of the problem's own files; name another --out");
}

class StatementRun {
 public:
  StatementRun(Session& session, StatementArguments arguments)
      : session_(session),
        arguments_(std::move(arguments)),
        paper_(arguments_.paper == "a4" ? Paper::a4 : Paper::letter) {
    for (std::string& language : arguments_.languages) {
      const std::optional<std::string> code = language_code(language);
      if (!code)
        throw UsageError(fmt::format("--lang: \"{}\" is not a code such as en or pt-BR", language));
      language = *code;
    }
    if (fs::exists(arguments_.folder) && !fs::is_directory(arguments_.folder))
      throw UsageError(fmt::format("--out: {} is not a folder", arguments_.folder));
    if (const auto complaint = missing_typst(); complaint && arguments_.wants_pdf)
      throw ToolError(*complaint);
  }

  Exit run() {
    session_.need_only_samples();
    if (arguments_.wants_pdf) contest_ = session_.contest(arguments_.problems);
    if (!arguments_.title.empty()) contest_.title = arguments_.title;
    std::vector<Failure> failures =
        for_each_problem(session_, arguments_.problems, [&](const Problem& problem) {
          return [this, made = std::make_shared<ProblemStatements>(make(problem))] {
            write(std::move(*made));
          };
        });
    for (const std::string& warning : std::exchange(new_warnings_, {}))
      session_.progress().warn(warning);
    if (arguments_.wants_pdf && failures.empty()) write_booklets();
    if (arguments_.wants_pdf && !failures.empty())
      session_.progress().warn("no booklet was written, since a problem would be missing from it");
    if (session_.options().json) {
      session_.print_json(
          with_failures({{"problems", problems_json_}, {"booklets", booklets_}}, failures));
    }
    return worst_of(Exit::success, failures);
  }

 private:
  bool is_wanted(const std::string& language) const {
    return arguments_.languages.empty() || std::ranges::count(arguments_.languages, language) > 0;
  }

  ProblemStatements make(Problem problem) const {
    // A limit that is measured differs from one machine to the next, and takes every test.
    problem.limits.lacks_time |= std::exchange(problem.limits.infers_time, false);
    ProblemStatements made{problem.id, problem.origin.argument};
    // Packages of one name go by their paths.
    const std::string stem = replace_all(problem.id, "/", "-");
    if (arguments_.wants_kit) add_kit(problem, stem + ".kit.zip", made);
    if (!arguments_.wants_kit || arguments_.wants_pdf || !problem.statement.translations.empty()) {
      add_statements(problem, stem, made);
    } else {
      made.warnings.push_back(problem.id + " has no statement");
    }
    for (const auto& file : made.files)
      require_not_own(problem, arguments_.folder / fs::path(file.first));
    return made;
  }

  void add_kit(const Problem& problem, const std::string& name, ProblemStatements& made) const {
    // Where outputs are handed in, it needs the hidden tests' inputs too.
    const Problem whole =
        problem.task.is_output_only() ? Catalog().problem(problem.origin.argument) : Problem();
    const Suite suite = problem.task.is_output_only()
                            ? prepare(whole, session_.engine()).suite
                            : suite_for_statement(problem, session_.engine());
    const auto kit = kit_of(problem, suite, [&](const fs::path& file, const std::string& cause) {
      made.warnings.push_back(fmt::format("{} is left out of the kit: {}", shown(file), cause));
    });
    made.files[name] = zip_of(kit);
    if (kit.empty()) made.warnings.push_back(name + " is empty: there is no sample or attachment");
  }

  void add_statements(const Problem& problem, const std::string& stem,
                      ProblemStatements& made) const {
    if (problem.statement.translations.empty())
      throw UsageError(problem.origin.workspace
                           ? "there is no statement; write " + shown(problem.statement.path)
                           : problem.origin.argument + " has no statement");
    std::vector<Translation> chosen = problem.statement.translations;
    std::erase_if(chosen, [&](const Translation& each) { return !is_wanted(each.language); });
    if (chosen.empty())
      throw UsageError(
          fmt::format("{} has no statement in {}", problem.id, join(arguments_.languages, " or ")));
    if (!chosen.front().is_source() && chosen.front().pdf.empty())
      throw UsageError(shown(chosen.front().file) + " is not Markdown, LaTeX or a PDF");
    if (stem == "booklet" && arguments_.wants_pdf)
      throw UsageError("its PDF would have the booklet's name; give it another id");

    const Suite suite =
        chosen.front().is_source() ? suite_for_statement(problem, session_.engine()) : Suite{};
    made.main_language = problem.statement.translations.front().language;
    for (const Translation& translation : chosen) {
      const std::string name =
          stem + (translation.language == made.main_language ? "" : "." + translation.language);
      if (translation.is_source()) {
        const Statement& statement = made.statements.emplace_back(
            read_statement(problem, suite, translation, session_.engine()));
        made.files[name + ".html"] = html_page(statement);
        if (arguments_.wants_pdf)
          made.files[name + ".pdf"] = pdf_document(statement, paper_, session_.engine());
      } else if (!translation.pdf.empty()) {
        made.files[name + ".pdf"] =
            made.statements.emplace_back(finished_statement(problem, translation)).pdf;
      } else {
        made.statements.front().warnings.push_back(
            shown(translation.file) + " is left out: it is not Markdown, LaTeX or a PDF");
      }
    }
    if (problem.limits.lacks_time && chosen.front().is_source())
      made.statements.front().warnings.push_back(
          problem.origin.argument +
          " states no time limit, so its statement has none; give --time-limit, which `judge "
          "verify` can suggest");
  }

  std::string save(const std::string& name, const std::string& content) const {
    const fs::path path = fs::path(arguments_.folder) / name;
    replace_file(path, content);
    return path;
  }

  void tell(const std::string& subject, const std::vector<std::string>& paths) const {
    Terminal& terminal = session_.terminal();
    if (!session_.options().json)
      terminal.out << fmt::format("{}: wrote {}\n", paint(terminal, Tone::bold, subject),
                                  printable(join(paths, ", ")));
  }

  void write(ProblemStatements made) {
    std::vector<std::string> paths;
    for (const auto& [name, content] : std::exchange(made.files, {}))
      paths.push_back(save(name, content));
    std::vector<std::string> languages;
    std::vector<std::string> warnings = made.warnings;
    for (const Statement& statement : made.statements) {
      languages.push_back(statement.language);
      warnings.insert(warnings.end(), statement.warnings.begin(), statement.warnings.end());
    }
    tell(made.id, paths);
    problems_json_.push_back(
        {{"problem", made.id}, {"languages", languages}, {"files", paths}, {"warnings", warnings}});
    new_warnings_.insert(new_warnings_.end(), warnings.begin(), warnings.end());
    if (arguments_.wants_pdf) made_.push_back(std::move(made));
  }

  // booklet.pdf has each problem's main statement, and every other language gets a booklet too.
  void write_booklets() {
    std::vector<ProblemStatements> all = std::exchange(made_, {});
    for (const std::string& argument : arguments_of(contest_))
      made_.push_back(std::move(*std::ranges::find(all, argument, &ProblemStatements::argument)));
    std::set<std::string> languages;
    for (const ProblemStatements& problem : made_) {
      for (const Statement& statement : problem.statements)
        languages.insert(statement.language == problem.main_language ? "" : statement.language);
    }
    for (const std::string& language : languages) {
      const std::string name =
          language.empty() ? "booklet.pdf" : fmt::format("booklet.{}.pdf", language);
      Booklet booklet{contest_, language.empty() ? made_.front().main_language : language};
      for (const ProblemStatements& problem : made_) {
        const std::string& wanted = language.empty() ? problem.main_language : language;
        const auto found = std::ranges::find(problem.statements, wanted, &Statement::language);
        booklet.statements.push_back(
            found != problem.statements.end() ? &*found : &problem.statements.front());
        if (found == problem.statements.end())
          session_.progress().warn(fmt::format("{} has {} in \"{}\", for lack of a translation",
                                               name, problem.id,
                                               problem.statements.front().language));
      }
      booklets_.push_back(save(name, pdf_booklet(booklet, paper_, session_.engine())));
    }
    if (!booklets_.empty()) tell("booklet", booklets_);
  }

  Session& session_;
  StatementArguments arguments_;
  Paper paper_;
  Contest contest_;
  std::vector<ProblemStatements> made_;
  std::vector<std::string> new_warnings_;
  std::vector<std::string> booklets_;
  nlohmann::ordered_json problems_json_ = nlohmann::ordered_json::array();
};

}  // namespace

CliCommand statement_command() {
  auto arguments = std::make_shared<StatementArguments>();
  return {
      .name = "statement",
      .summary = "Write statements as web pages, PDFs and a booklet",
      .examples = {"judge statement office --out handouts",
                   "judge statement --out handouts --pdf --title \"Spring Contest\""},
      .parameters = {{"PROBLEM", &arguments->problems, "Ids, packages or a contest (default: all)"},
                     {"--out", &arguments->folder, "The folder to write to", "DIR", true},
                     {"--pdf", &arguments->wants_pdf,
                      "Also write PDFs and booklet.pdf; needs typst"},
                     {"--kit", &arguments->wants_kit,
                      "Also write ID.kit.zip, with the samples and the public files"},
                     {"--lang", &arguments->languages,
                      "Only this translation, such as en; can be repeated", "CODE"},
                     {"--title", &arguments->title, "The booklet's title (default: the contest's)",
                      "TEXT"},
                     {"--paper",
                      &arguments->paper,
                      "a4 (the default) or letter",
                      "SIZE",
                      false,
                      {"a4", "letter"}}},
      .run = [arguments](Session& session) { return StatementRun(session, *arguments).run(); }};
}

}  // namespace judge
