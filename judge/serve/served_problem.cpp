#include "judge/serve/served_problem.h"

#include <fmt/format.h>

#include "judge/base/archive.h"
#include "judge/base/hash.h"
#include "judge/base/interrupt.h"
#include "judge/base/saved_text.h"
#include "judge/base/text.h"
#include "judge/config/json.h"
#include "judge/formats/common/kit.h"
#include "judge/problem/statement/render.h"
#include "judge/problem/testdata/prepare.h"
#include "judge/run/debug/diagnose.h"
#include "judge/scoring/batch/file_store.h"
#include "judge/scoring/batch/stored.h"
#include "judge/scoring/own_input.h"
#include "judge/scoring/submissions.h"
#include "judge/scoring/summary.h"

namespace judge {
namespace {

// So many submissions that each keeps the excerpts of its first nine failures.
constexpr std::size_t usual_submissions = 2000;

Suite locked_suite(const Problem& problem, Engine& engine) {
  Prepared prepared = prepare(problem, engine);
  prepared.require_locked();
  return std::move(prepared.suite);
}

std::string tests_key_of(const HandInRules& hand_in, Suite suite) {
  suite.task = with_hashes_for_content(suite.task);
  const SolutionRules& build = hand_in.build;
  std::vector<std::string> parts{
      json_text(to_stored(std::move(suite))), key_of(hand_in.macros), key_of(build.flags),
      fmt::format("{} {} {}", build.checks_memory, build.made_program, hand_in.source_limit_kib)};
  for (const auto& [language, flags] : hand_in.flags) parts.push_back(language + key_of(flags));
  for (const auto& [language, files] : hand_in.included_files) {
    for (const auto& [name, path] : files)
      parts.push_back(key_of({language, name, sha256(open_for_reading(path))}));
  }
  return key_of(parts);
}

Suite samples_of(const Suite& suite) {
  std::vector<TestCase> samples;
  std::ranges::copy_if(suite.tests, std::back_inserter(samples),
                       [](const TestCase& test) { return test.label.is_sample; });
  Suite few = with_only(suite, std::move(samples));
  // A checker's scores are for the groups that the samples really are in.
  few.scoring.groups.front().ignores_scores = true;
  return few;
}

std::vector<const Language*> languages_for(const Problem& problem, Toolchain& toolchain) {
  std::vector<const Language*> languages;
  for (const Language& language : toolchain.submission_languages()) {
    if (obstacle_to(problem, language).empty() && !language.extensions.empty() &&
        toolchain.is_installed(language.id))
      languages.push_back(&language);
  }
  return languages;
}

std::string as_much_as_is_shown(const std::string& text) {
  return text.size() <= max_shown_bytes ? text : head_of(text, max_shown_bytes, max_shown_bytes);
}

// As `judge try --input` cleans it.
DataFile typed_input(const std::string& text) {
  const TempDir folder;
  write_file(folder.path() / "input", text);
  return DataFile::holding(cleaned_copy(folder.path() / "input", Cleaning::line_ends));
}

}  // namespace

ServedProblem::ServedProblem(Problem read, Engine& engine)
    : problem(std::move(read)),
      suite(locked_suite(problem, engine)),
      tests_key(tests_key_of(problem.hand_in, suite)),
      title(problem.title.empty() ? problem.id : problem.title),
      engine_(engine),
      samples_(samples_of(suite)),
      grading_(engine, suite, usual_submissions),
      sampling_(engine, samples_, 1) {
  read_statements();
  const auto files = kit_of(problem, suite, [&](const fs::path& file, const std::string& cause) {
    faults.push_back(fmt::format("its kit lacks {}: {}", shown(file), cause));
  });
  if (!files.empty()) kit = std::make_shared<const std::string>(zip_of(files));
  for (const auto& [name, file] : public_samples(problem, suite)) {
    const fs::path path = name.substr(name.find('/') + 1);
    const std::string sample = path.parent_path() / path.stem();
    if (samples.size() < max_shown_samples || samples.contains(sample))
      samples[sample][path.filename()] = shown_text(file);
  }
  if (problem.task.unit_tests() != nullptr && samples_.tests.size() < suite.tests.size())
    faults.emplace_back(
        "its unit tests run in the submission's process, which can read and quote hidden ones too");
  if (problem.task.is_output_only()) return;
  languages = languages_for(problem, engine.toolchain);
  if (languages.empty())
    throw ToolError(problem.id + " takes no language that is installed; see `judge doctor`");
}

void ServedProblem::read_statements() {
  if (problem.statement.translations.empty()) faults.emplace_back("it has no statement");
  for (const Translation& translation : problem.statement.translations) {
    Text text{translation.language};
    try {
      if (!translation.pdf.empty())
        text.pdf = std::make_shared<const std::string>(read_file(translation.pdf));
      if (translation.is_source()) {
        const Statement statement = read_statement(problem, suite, translation, engine_);
        text.html = html_article(statement);
        if (statements.empty() && !statement.title.empty()) title = statement.title;
        faults.insert(faults.end(), statement.warnings.begin(), statement.warnings.end());
      } else if (!text.pdf) {
        throw UsageError(shown(translation.file) + " is not Markdown, LaTeX or a PDF");
      }
    } catch (const std::runtime_error& error) {
      throw_if_interrupted();
      faults.push_back(fmt::format("its statement in \"{}\" is {}: {}", translation.language,
                                   text.pdf ? "shown only as a PDF" : "not shown", error.what()));
    }
    if (text.pdf || !text.html.empty()) statements.push_back(std::move(text));
  }
}

std::string ServedProblem::usual_file_name() const {
  if (!needs_file_name()) return "submission";
  return problem.hand_in.tested_stems.contains(problem.id) ? problem.id : "";
}

bool ServedProblem::allows(Purpose purpose) const {
  if (purpose == Purpose::score) return true;
  if (suite.task.is_output_only()) return false;
  if (purpose == Purpose::samples) return !samples_.tests.empty();
  return suite.task.has_one_output() &&
         (!samples_.tests.empty() || problem.hand_in.included_files.empty());
}

std::shared_ptr<const ProblemOutline> ServedProblem::outline_for(Purpose purpose) const {
  if (purpose == Purpose::own_input) return nullptr;
  const auto& whole = (purpose == Purpose::score ? grading_ : sampling_).outline();
  if (!hides_sample_data()) return whole;
  return std::make_shared<const ProblemOutline>(ProblemOutline{whole->limits, whole->scoring});
}

Submission ServedProblem::submission_from(const RoundEntry& entry, const SentFiles& files,
                                          std::vector<std::string>& unused) const {
  const Languages& known = engine_.toolchain.languages();
  if (!entry.language.empty())
    return read_sent_program(entry.file_name, files.content, entry.language, problem, known);

  const TempDir folder;
  const fs::path file = folder.path() / entry.file_name;
  write_file(file, files.content);
  const bool is_archive = !archive_extension(file).empty();
  Submission submission =
      read_upload(is_archive ? file : folder.path(), is_archive ? entry.file_name : "upload",
                  problem, known, unused);
  submission.source.name = entry.file_name;
  return submission;
}

JudgedEntry ServedProblem::judge_or_throw(const RoundEntry& entry, const SentFiles& files) const {
  JudgedEntry judged;
  const Submission submission = submission_from(entry, files, judged.unused_files);
  if (entry.purpose == Purpose::score) {
    judged.result = grading_.grade(submission, {});
  } else if (entry.purpose == Purpose::samples) {
    // What does not count must not stop everybody else's judging.
    judged.result = sampling_.grade(submission, {.all_tests = true, .remeasures_alone = false});
  } else {
    const Suite own = with_own_input(samples_, "your input", typed_input(files.input));
    OwnRun run = run_own_input(engine_, own, submission);
    if (run.result.verdict != Verdict::compile_error)
      add_diagnoses(engine_, own, submission.source, DiagnosedTests::samples, run.result);
    judged.result = std::move(run.result);
    judged.output = as_much_as_is_shown(run.output);
    judged.errors = as_much_as_is_shown(run.errors);
  }
  return judged;
}

JudgedEntry ServedProblem::judge(const RoundEntry& entry, const SentFiles& files) const {
  try {
    return judge_or_throw(entry, files);
  } catch (const std::exception& error) {
    Result result = blank_result(suite, labels_of(suite), {entry.file_name, entry.language});
    summarize_refusal(result, suite, Verdict::judge_error, error.what());
    result.is_machine_fault = dynamic_cast<const UsageError*>(&error) == nullptr;
    return {std::move(result)};
  }
}

void ServedProblem::diagnose_samples(const RoundEntry& entry, const SentFiles& files,
                                     Result& result) const {
  std::vector<std::string> unused;
  add_diagnoses(engine_, suite_for(entry.purpose), submission_from(entry, files, unused).source,
                DiagnosedTests::samples, result);
}

}  // namespace judge
