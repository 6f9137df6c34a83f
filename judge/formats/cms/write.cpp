#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <nlohmann/json.hpp>

#include "judge/base/text.h"
#include "judge/config/yaml.h"
#include "judge/formats/cms/write.h"
#include "judge/formats/writing/adapters.h"
#include "judge/formats/writing/solutions.h"
#include "judge/formats/writing/statements.h"
#include "judge/formats/writing/subtasks.h"

// CMS's italy_yaml format.
namespace judge {
namespace {

void require_cms_task(const PackageDraft& draft) {
  const Task<Tool>& task = draft.suite.task;
  if (task.communication() && !draft.common_arguments().empty())
    draft.refuse("CMS gives a manager no arguments");
  for (const Group& subtask : draft.subtasks) require_no_needs(draft, subtask);
}

// A manager gets only the input, so an interactor's answer must travel in it.
bool packs_answers(const PackageDraft& draft) {
  const Task<Tool>& task = draft.suite.task;
  return task.interactor() && !task.communication() &&
         std::ranges::any_of(draft.suite.tests,
                             [](const TestCase& test) { return test.answer.size > 0; });
}

// CMS takes an executable file, and runs it where only the system's own libraries are.
void write_executable(const PackageDraft& draft, const std::string& name, const ProgramFile& file) {
  const fs::path path = draft.root / "check" / name;
  const std::string source = name + file.extension;
  write_file(path.parent_path() / source, file.text);
  if (file.extension == ".py") {
    write_file(path, "#!/usr/bin/python3\n" + file.text);
  } else {
    const Program program =
        draft.engine.build_tool({.name = "the exported check/" + source,
                                 .language = file.language,
                                 .files = {{source, file.text}},
                                 .units = {source},
                                 .rules = draft.problem.build.rules,
                                 .is_trusted = draft.problem.origin.is_trusted});
    if (program.language().run != std::vector<std::string>{"{program}"})
      draft.refuse(fmt::format("CMS needs the {} as one executable file, which {} does not make",
                               name, file.language));
    write_file(path, read_file(program.command({}).arguments.front()));
  }
  make_executable(path);
}

void write_cms_judge(PackageDraft& draft) {
  const Task<Tool>& task = draft.suite.task;
  const std::vector<std::string> arguments = draft.common_arguments();
  const std::set<std::string> flags(arguments.begin(), arguments.end());
  if (task.uses_builtin_checker() &&
      flags == std::set<std::string>{"case_sensitive", "line_sensitive"})
    return;
  const Tool& tool = task.interactor() ? *task.interactor() : checker_or_comparer(draft);
  const bool is_native = task.communication() || (tool.protocol == Protocol::cms &&
                                                  !task.interactor() && arguments.empty());
  write_executable(draft, task.interactor() ? "manager" : "checker",
                   is_native ? as_one_file(draft, tool.source)
                             : adapted(draft, tool,
                                       {.role = task.interactor() ? "interactor" : "checker",
                                        .called_as = Protocol::cms,
                                        .arguments = arguments,
                                        .has_packed_input = packs_answers(draft)}));
}

void write_cms_solutions(PackageDraft& draft) {
  fs::create_directories(draft.root / "sol");  // CMS looks into it even if it is empty.
  const Stubs stubs = stubs_for(draft, {.solution = draft.short_name(),
                                        .name = draft.suite.task.interactor() ? "stub" : "grader",
                                        .main = {}});
  for (const auto& stub : stubs.by_language) write_folder(draft.root / "sol", stub.second);
  for (const auto& [name, text] : stubs.shared) {
    if (stubs.by_language.empty() || extension_of(name) != ".h" || fs::path(name).has_parent_path())
      draft.refuse(name + " would not reach submissions: CMS adds only a stub and its .h files");
    draft.write("sol/" + name, text);
  }
  std::set<std::string> taken{"grader", "stub", "solution", "soluzione"};
  for (const ExportedSolution& solution : solutions_for(draft, &stubs))
    write_as_one_file(draft, solution, "sol", taken, solution.is_reference ? "solution" : "");
}

// CMS finds a translation by its language's name, and has only these.
std::optional<std::string> cms_language(const std::string& code) {
  static const std::vector<std::string> codes = words_of(
      "af ar az be bg bs ca cs da de el en es et fa fi fil fr ga he hi hr hu hy id is it ja ka kk "
      "ko ky lb lt lv mk mn ms nl no pl pt ro ru si sk sr sv ta tg th tk tr uk ur uz vi zh");
  if (code == "bn" || code == "sl") return code == "bn" ? "bengali" : "slovene";
  return std::ranges::count(codes, code) > 0 ? std::optional(language_name(code)) : std::nullopt;
}

// Returns the primary language.
std::string write_cms_statements(PackageDraft& draft) {
  const std::vector<ExportedStatement> statements = statements_of(draft, has_pdf);
  std::string primary;
  for (const ExportedStatement& statement : statements) {
    const std::optional<std::string> pdf = as_pdf(draft, statement);
    if (!pdf) continue;
    const std::string& language = statement.translation.language;
    const std::string code = language.substr(0, language.find('-'));
    const std::optional<std::string> name =
        statements.size() == 1 ? "statement" : cms_language(code);
    const fs::path file = "statement/" + name.value_or("") + ".pdf";
    if (name && !fs::exists(draft.root / file)) {
      draft.write(file, *pdf);
      if (primary.empty()) primary = code;
    } else {
      draft.write("att/statement." + language + ".pdf", *pdf);
      draft.warn(shown(statement.translation.file) +
                 " is an attachment, since the format has no name for its language");
    }
  }
  if (primary.empty()) draft.warn("without a PDF, cmsImportTask needs --no-statement");
  return primary.empty() ? "en" : primary;
}

class CmsTests {
 public:
  explicit CmsTests(PackageDraft& draft) : draft_(draft), packs_answers_(packs_answers(draft)) {}

  // Returns the keys of task.yaml that say how they score.
  nlohmann::ordered_json write() {
    const std::vector<std::size_t> samples = draft_.samples();
    hand_out(samples);
    const bool joins_subtasks =
        draft_.ranking.value_or(Ranking::best_subtasks) == Ranking::best_subtasks;
    // Nobody hands in a sample's output.
    if (!samples.empty() && !draft_.suite.task.is_output_only()) add_subtask(0, samples);
    for (const Group& subtask : draft_.subtasks) {
      if (!adds_tests_up(subtask)) {
        if (subtask.points > 0 || subtask.tests != samples)
          add_subtask(subtask.points, subtask.tests);
        continue;
      }
      if (draft_.ranking == Ranking::best_subtasks)
        draft_.warn("CMS will keep the best score of each test of " + subtask.name +
                    ", and not of the whole group");
      const std::vector<double> points = points_of_tests(subtask);
      for (std::size_t i = 0; i < points.size(); ++i) add_subtask(points[i], {subtask.tests[i]});
    }
    for (std::size_t i = 0; i < draft_.suite.tests.size(); ++i) {
      const TestLabel& label = draft_.suite.tests[i].label;
      if (!numbers_.contains(i) && !label.is_sample)
        draft_.leave_out(label.name, "it counts in no group");
    }
    return {{"n_input", numbers_.size()},
            {"public_testcases", "all"},
            {"score_mode", joins_subtasks ? "max_subtask" : "max"},
            {"score_precision", has_fractions_ || draft_.credit != Credit::none ? 2 : 0},
            {"score_type", "GroupMin"},
            {"score_type_parameters", parameters_}};
  }

 private:
  void hand_out(const std::vector<std::size_t>& samples) const {
    for (std::size_t i = 0; i < samples.size() && draft_.suite.task.has_one_output(); ++i) {
      const TestCase& test = draft_.suite.tests[samples[i]];
      save_file(draft_.root / fmt::format("att/sample{}.in", i + 1), test.input.open());
      save_file(draft_.root / fmt::format("att/sample{}.out", i + 1), test.answer.open());
    }
    draft_.write_interactions("att");
  }

  // A subtask names its tests with a regular expression, so a test may be in several.
  void add_subtask(double points, const std::vector<std::size_t>& tests) {
    std::vector<std::string> names;
    for (const std::size_t test : tests) {
      const auto [number, is_new] = numbers_.emplace(test, numbers_.size());
      if (is_new) write_test(test, number->second);
      names.push_back(fmt::format("{:03}", number->second));
    }
    has_fractions_ |= points != std::floor(points);
    parameters_.push_back({points, fmt::format("^({})$", join(names, "|"))});
  }

  void write_test(std::size_t index, std::size_t number) const {
    const std::string input = fmt::format("input/input{}.txt", number);
    draft_.write_test(index, input, fmt::format("output/output{}.txt", number));
    const TestCase& test = draft_.suite.tests[index];
    if (packs_answers_)
      draft_.write(input,
                   fmt::format("{}\n{}{}", test.input.size, test.input.text(), test.answer.text()));
  }

  PackageDraft& draft_;
  bool packs_answers_;
  bool has_fractions_ = false;
  std::map<std::size_t, std::size_t> numbers_;  // Of the suite's tests, in the package.
  nlohmann::ordered_json parameters_;
};

nlohmann::ordered_json cms_task_yaml(const PackageDraft& draft, const std::string& language) {
  const Task<Tool>& task = draft.suite.task;
  const Standard files = task.standard() ? *task.standard() : Standard{};
  nlohmann::ordered_json yaml{{"name", draft.short_name()},
                              {"title", draft.problem.title},
                              {"primary_language", language},
                              {"time_limit", draft.suite.limits.time_s},
                              {"memory_limit", draft.suite.limits.memory_mib},
                              {"infile", files.input_file},
                              {"outfile", files.output_file},
                              {"token_mode", "disabled"}};
  if (task.is_output_only()) yaml["output_only"] = true;
  if (const auto* const talk = task.communication(); task.interactor()) {
    yaml["num_processes"] = talk ? talk->copies : 1;
    yaml["user_io"] = talk && talk->uses_fifos ? "fifo_io" : "std_io";
  }
  return yaml;
}

// A package's manager was written for real FIFOs. A project's has only met judge's, which never
// block on opening, and the sandbox lets no program make a real one to try it on.
void warn_of_managers_habits(PackageDraft& draft) {
  const auto* const talk = draft.suite.task.communication();
  if (talk == nullptr) return;
  if (talk->numbers_copies != (talk->copies > 1))
    draft.warn("CMS gives each copy its number as an argument just when there are several");
  if (!draft.problem.origin.workspace) return;
  draft.warn(fmt::format(
      "{} will wait for ever in CMS unless it opens each copy's FIFOs in this order, which judge "
      "cannot check: {}",
      talk->manager.source.name,
      talk->uses_fifos ? "as the stub does" : "the one to the copy, and then the one from it"));
}

void write_cms(PackageDraft& draft) {
  require_cms_task(draft);
  turn_points_into_shares(draft);
  write_cms_judge(draft);
  write_cms_solutions(draft);
  const nlohmann::ordered_json scoring = CmsTests(draft).write();
  nlohmann::ordered_json yaml = cms_task_yaml(draft, write_cms_statements(draft));
  yaml.update(scoring);
  draft.write_attachments("att");
  draft.write("task.yaml", draft.credits_in_comments("# ", "") + yaml_text(yaml));
  for (const Tool& validator : draft.validators)
    draft.leave_out(validator.source.name, "CMS runs no validator");
  warn_of_managers_habits(draft);
}

}  // namespace

Target cms_target() {
  using enum Feature;
  return {.name = "cms",
          .features = {stubs, output_only, named_files, communication},
          .write = write_cms,
          .own_macro = "EVAL",
          .write_contest = write_cms_contest};
}

}  // namespace judge
