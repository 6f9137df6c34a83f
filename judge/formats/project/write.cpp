#include "judge/formats/project/write.h"

#include <fmt/format.h>
#include <algorithm>
#include <set>
#include "judge/base/error.h"
#include "judge/base/text.h"
#include "judge/formats/common/attribution.h"
#include "judge/formats/common/inlined.h"
#include "judge/formats/common/same_totals.h"
#include "judge/formats/project/write_statement.h"
#include "judge/scoring/result_json.h"

namespace judge {
namespace {

using nlohmann::ordered_json;

std::string untaken(const std::string& wanted, std::set<std::string>& taken) {
  std::string name = wanted;
  for (int copy = 2; !taken.insert(name).second; ++copy) name = fmt::format("{}_{}", wanted, copy);
  return name;
}

class Importer {
 public:
  Importer(const Problem& problem, const Suite& suite, std::string id, fs::path root)
      : problem_(problem), suite_(suite), id_(std::move(id)), root_(std::move(root)) {}

  ImportedProblem write(const ImportedPrograms& programs) && {
    entry_ = {{"title", problem_.title},
              {"time_limit_s", score_to_json(suite_.limits.time_s)},
              {"memory_limit_mib", suite_.limits.memory_mib},
              {"output_limit_mib", suite_.limits.output_mib},
              {"source_limit_kib", problem_.hand_in.source_limit_kib},
              {"tool_time_limit_s", score_to_json(suite_.tool_limits.time_s)},
              {"as_published", true}};
    if (suite_.scoring.lower_is_better) refuse("its least score is the best");
    if (!problem_.hand_in.allowed_languages.empty()) refuse("it takes only some languages");
    write_attribution(problem_.statement.attribution, entry_);
    write_tests();
    write_task();
    write_included_files();
    if (!problem_.hand_in.macros.empty()) entry_["macros"] = problem_.hand_in.macros;
    const ProgramRules& rules = problem_.build.rules;
    if (!rules.cpp_standard.empty()) entry_["cpp_standard"] = rules.cpp_standard;
    if (rules.is_in_working_folder) entry_["sources_in_working_folder"] = true;
    if (!suite_.task.may_write_files) entry_["may_write_files"] = false;
    if (!programs.validators.empty()) {
      entry_["validator"] = write_tool(programs.validators.front(), "generators", "validator");
    }
    if (const std::size_t left =
            problem_.data.validators.size() - (programs.validators.empty() ? 0 : 1);
        left > 0)
      imported_.warnings.push_back(count_of(left, "validator") +
                                   " left out: a project has one, which needs no arguments");
    for (const auto& [solution, source] : programs.solutions) write_solution(*solution, source);
    if (!problem_.data.tool_tests.empty())
      imported_.warnings.emplace_back("the examples of valid and invalid files are left out");
    if (!problem_.data.recipes.empty())
      imported_.warnings.emplace_back(
          "the generators are left out, and the tests that they made are files in manual/");
    for (std::string& warning : import_statements(problem_, root_ / "testdata" / id_))
      imported_.warnings.push_back(std::move(warning));
    const ordered_json whole{{"name", "full"}, {"points", score_to_json(suite_.scoring.points)}};
    imported_.scorings = {flat_groups(), ordered_json::array({whole})};
    return std::move(imported_);
  }

 private:
  [[noreturn]] void refuse(const std::string& reason) const {
    throw UsageError(fmt::format("a project cannot hold {}, since {}; use it where it is",
                                 problem_.origin.argument, reason));
  }

  std::string content_of(const fs::path& file) const {
    const auto derived = problem_.build.derived_files.find(file);
    return derived != problem_.build.derived_files.end() ? derived->second : read_file(file);
  }

  void write_tests() {
    std::set<std::string> taken;
    for (const TestCase& test : suite_.tests) {
      if (!test.arguments.empty() || !test.files.empty())
        refuse("its tests have arguments or files of their own");
      if (test.checker_options.words() != suite_.tests.front().checker_options.words())
        refuse("its tests give the checker different arguments");
      std::string stem = test.label.name;
      if (stem.starts_with("sample/") || stem.starts_with("secret/"))
        stem.erase(0, stem.find('/') + 1);
      std::ranges::replace_if(
          stem, [](char c) { return c == '.' || !is_name_character(c); }, '_');
      const std::string name =
          untaken((test.label.is_sample ? "sample/" : "manual/") + stem, taken);
      save_file(root_ / "testdata" / id_ / (name + ".in"), test.input.open());
      save_file(root_ / "testdata" / id_ / (name + ".ans"), test.answer.open());
      imported_.test_names.push_back(name);
    }
  }

  // Returns its name in the folder.
  static std::string write_program(const Source& source, const fs::path& folder,
                                   const std::string& stem) {
    const FileTexts files = portable_files(source);
    const fs::path only = files.begin()->first;
    if (files.size() > 1 || source.language == script_language || only.extension() == ".java") {
      write_folder(folder / stem, files);
      return stem;
    }
    write_file(folder / (stem + only.extension().native()), files.begin()->second);
    return stem + only.extension().native();
  }

  ordered_json write_tool(const Tool& tool, const char* part, const std::string& stem) const {
    if (tool.source.language == python2_language || tool.source.language == shell_language)
      refuse(tool.source.name + " is in Python 2 or a shell script");
    ordered_json fields{{"program", write_program(tool.source, root_ / part / id_, stem)},
                        {"protocol", protocol_names.at(static_cast<std::size_t>(tool.protocol))}};
    if (tool.credit.kind)
      fields["credit"] = credit_names.at(static_cast<std::size_t>(*tool.credit.kind));
    if (tool.credit.full_points != 1)
      fields["full_points"] = score_to_json(tool.credit.full_points);
    return fields;
  }

  void write_task() {
    const Task<Tool>& task = suite_.task;
    const std::vector<std::string> arguments = suite_.tests.front().checker_options.words();
    if (task.checker) entry_["checker"] = write_tool(*task.checker, "checkers", "checker");
    const char* const judge = task.communication() != nullptr ? "manager"
                              : task.interactor() != nullptr  ? "interactor"
                                                              : "checker";
    if (task.interactor() != nullptr)
      entry_[judge] = write_tool(*task.interactor(), "checkers", judge);
    if (const auto* const talk = task.communication()) {
      entry_[judge].erase("protocol");
      entry_[judge].update(
          {{"copies", talk->copies}, {"connection", talk->uses_fifos ? "fifos" : "pipes"}});
    }
    if (!task.uses_builtin_checker() && !arguments.empty()) entry_[judge]["arguments"] = arguments;
    for (std::size_t i = 0; task.uses_builtin_checker() && i < arguments.size(); ++i) {
      ordered_json& value = entry_[judge][arguments[i]];
      value = arguments[i].starts_with("float") ? ordered_json(std::stod(arguments.at(++i)))
                                                : ordered_json(true);
    }
    if (const Standard* const files = task.standard()) {
      if (!files->input_file.empty()) entry_["input_file"] = files->input_file;
      if (!files->output_file.empty()) entry_["output_file"] = files->output_file;
    }
    if (task.is_output_only()) entry_["output_only"] = true;
    if (task.max_passes > 1) entry_["passes"] = task.max_passes;
    if (task.max_processes > 1) entry_["max_processes"] = task.max_processes;
    if (task.group_grader)
      entry_["group_grader"] = write_tool(*task.group_grader, "checkers", "grader")["program"];
  }

  void write_included_files() {
    if (problem_.hand_in.included_files.empty() || suite_.task.is_output_only()) return;
    const bool has_stubs = !problem_.hand_in.solution_stem.empty();
    const char* const key = has_stubs ? "stubs" : "include";
    entry_[key] = key;
    if (has_stubs) entry_["solution_name"] = problem_.hand_in.solution_stem;
    for (const auto& [language, files] : problem_.hand_in.included_files) {
      for (const auto& [name, file] : files) {
        write_file(root_ / "checkers" / id_ / key / (has_stubs ? "" : language) / name,
                   content_of(file));
      }
    }
  }

  void write_solution(const Solution& solution, Source source) {
    // The project adds the included files itself.
    std::erase_if(source.units, [&](const std::string& unit) { return source.is_included(unit); });
    std::erase_if(source.files, [&](const auto& file) { return source.is_included(file.first); });
    if (source.units.empty())
      return imported_.warnings.push_back(solution.name +
                                          " is left out: included files replace all of it");
    const std::string folder = promised_folder(solution, problem_);
    if (folder == "other" && !solution.expectations.empty())
      imported_.warnings.push_back(solution.name +
                                   " goes to other/: no folder says what it should get");
    const std::string stem =
        untaken(folder + "/" + solution.program.path.stem().native(), solution_names_);
    const std::string name = write_program(source, root_ / "solutions" / id_, stem);
    if (solution.program.path == problem_.jury.reference.path) entry_["reference"] = name;
  }

  void add_groups(const Group& group, ordered_json& list) const {
    if (!group.counts) return;
    for (const Group& subgroup : group.groups) add_groups(subgroup, list);
    if (group.tests.empty()) return;
    const auto is_sample = [&](std::size_t test) { return suite_.tests[test].label.is_sample; };
    ordered_json fields{{"name", group.name.empty() ? "tests" : group.name},
                        {"points", score_to_json(group.points)},
                        {"samples", std::ranges::any_of(group.tests, is_sample)}};
    const bool is_whole = group.aggregate == Aggregate::whole ||
                          (group.aggregate == Aggregate::min && !group.is_custom);
    if (!is_whole)
      fields["scoring"] = group.is_custom ? "custom"
                                          : std::array{"min", "sum", "average", "max"}.at(
                                                static_cast<std::size_t>(group.aggregate));
    if (group.aggregate != Aggregate::whole &&
        (group.test_points != group.points || group.aggregate == Aggregate::sum))
      fields["test_points"] = score_to_json(group.test_points);
    if (group.is_custom) fields["grader_arguments"] = group.grader_arguments;
    if (!group.needs.empty()) fields["needs"] = group.needs;
    for (std::size_t i = 0; i < group.tests.size(); ++i) {
      const std::string& name = imported_.test_names[group.tests[i]];
      if (group.tests.size() < suite_.tests.size()) fields["tests"].push_back(name);
      if (!group.weights.empty()) fields["weights"][name] = score_to_json(group.weights[i]);
    }
    list.push_back(std::move(fields));
  }

  ordered_json flat_groups() const {
    ordered_json list = ordered_json::array();
    add_groups(suite_.scoring, list);
    return list;
  }

  const Problem& problem_;
  const Suite& suite_;
  std::string id_;
  fs::path root_;
  ImportedProblem imported_;
  ordered_json& entry_ = imported_.entry;
  std::set<std::string> solution_names_;
};

}  // namespace

// As `expectation_of_folder` has them, the strictest first.
std::string promised_folder(const Solution& solution, const Problem& problem) {
  if (solution.program.path == problem.jury.reference.path) return "accepted";
  for (const char* folder :
       {"accepted", "partially_accepted", "wrong_answer", "time_limit_exceeded",
        "memory_limit_exceeded", "run_time_error", "brute_force", "rejected"}) {
    const Expectation promised = expectation_of_folder(folder).value();
    const auto is_promise = [&](const Expectation& one) {
      return !one.tests && one.permitted == promised.permitted &&
             one.required == promised.required && one.partial_score == promised.partial_score;
    };
    if (solution.name.starts_with(folder + std::string("/")) ||
        std::ranges::any_of(solution.expectations, is_promise))
      return folder;
  }
  return "other";
}

ImportedProblem write_imported(const Problem& problem, const Suite& suite,
                               const ImportedPrograms& programs, const std::string& id,
                               const fs::path& root) {
  return Importer(problem, suite, id, root).write(programs);
}

bool scores_alike(const Suite& original, const Suite& copy, const std::vector<std::string>& names) {
  std::map<std::string, std::size_t> places;
  for (const std::string& name : names) places.emplace(name, places.size());
  ScoringCopy scoring{copy.scoring};
  for (const TestCase& test : copy.tests) scoring.origins.push_back(places.at(test.label.name));
  const std::vector<const Tool*> tools = original.task.programs();
  const bool gives_credit =
      original.scoring.aggregate != Aggregate::whole && !original.task.uses_builtin_checker();
  const bool gives_points = gives_credit && tools.front()->credit.kind == Credit::points;
  return give_same_totals(original,
                          gives_points   ? Credit::points
                          : gives_credit ? Credit::share
                                         : Credit::none,
                          scoring);
}

}  // namespace judge
