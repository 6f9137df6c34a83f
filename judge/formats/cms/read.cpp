#include <algorithm>
#include "judge/base/error.h"
#include "judge/base/saved_text.h"
#include "judge/base/text.h"
#include "judge/config/yaml.h"
#include "judge/formats/cms/format.h"
#include "judge/formats/cms/programs.h"
#include "judge/formats/cms/subtasks.h"
#include "judge/formats/cms/tests.h"
#include "judge/formats/common/package_files.h"
#include "judge/formats/common/samples.h"

namespace judge {
namespace {

// CMS takes sol/stub.* with a manager, and otherwise sol/grader.*. task-maker takes either.
std::vector<fs::path> stubs_of(const Problem& problem, bool has_manager) {
  const std::vector<fs::path> usual =
      sources_named(problem, {has_manager ? "sol/stub" : "sol/grader"});
  return usual.empty() ? sources_named(problem, {"sol/stub", "sol/grader"}) : usual;
}

// The file task.yaml.orig is task-maker's, and has other defaults.
void read_cms_task(Problem& problem, const ConfigNode& yaml, bool is_original) {
  if (const auto controller = find_cms_program(problem, {"check/controller", "cor/controller"}))
    throw UsageError(shown(controller->path) +
                     ": judge does not implement controllers, which start solutions on request");
  const bool is_output_only = yaml["output_only"].boolean();
  const auto manager = find_cms_program(problem, {"check/manager", "cor/manager"});
  if (manager && !is_output_only) {
    const bool uses_fifos = yaml["user_io"]
                                ? yaml["user_io"].one_of({"fifo_io", "std_io"}) == "fifo_io"
                                : !is_original && !stubs_of(problem, true).empty();
    const int copies =
        yaml["num_processes"] ? static_cast<int>(yaml["num_processes"].integer(1, 16)) : 1;
    problem.task.kind = Communication<ProgramPath>{*manager, copies, uses_fifos, copies > 1};
    return;
  }
  const auto file_name = [&](const char* key, const char* usual) {
    return yaml[key] || is_original ? plain_file_name(yaml[key]) : usual;
  };
  problem.task.kind =
      Standard{file_name("infile", "input.txt"), file_name("outfile", "output.txt")};
  if (is_output_only) problem.task.kind = OutputOnly{};
  problem.task.checker = find_cms_program(problem, {"check/checker", "cor/correttore"});
  for (const std::string binary :
       {"check/checker", "cor/correttore", "check/manager", "cor/manager", "check/controller"}) {
    const bool has_source =
        problem.task.checker && (binary.ends_with("checker") || binary.ends_with("correttore"));
    if (!has_source && find_in_package(problem, binary))
      throw UsageError(shown(problem.origin.root / binary) +
                       " has no source beside it, and judge runs only what it has built");
  }
  if (problem.task.checker) return;
  problem.checker_options.comparison = {.case_sensitive = true, .line_sensitive = true};
}

// CMS has no samples. Those of a first subtask without points are public if its name says so, or if
// contestants get the same file with the statement or the attachments.
void mark_samples(Problem& problem, const Group& subtask) {
  std::multimap<std::uintmax_t, fs::path> handed_out;
  for (const fs::path& folder : {problem.statement.path, problem.origin.root / "att"}) {
    for (const fs::path& file : list_files_below(folder)) {
      if (fs::is_regular_file(file)) handed_out.emplace(fs::file_size(file), file);
    }
  }
  const auto is_handed_out = [&](const fs::path& input) {
    const auto [first, last] = handed_out.equal_range(fs::file_size(input));
    return std::any_of(
        first, last, [&](const auto& file) { return read_file(file.second) == read_file(input); });
  };
  for (const std::size_t index : subtask.tests) {
    TestSpec& test = problem.data.tests[index];
    const auto* const input = std::get_if<fs::path>(&test.input);
    test.is_sample = is_named_as_sample(subtask.name, "") ||
                     (input != nullptr && fs::is_regular_file(*input) && is_handed_out(*input));
  }
}

// From comments such as "@check-wrong-answer: st-1 st-2".
std::vector<Expectation> checks_in(const fs::path& file, const Problem& problem) {
  using enum Verdict;
  static const std::map<std::string, Expectation> checks{
      {"@check-accepted:", {.permitted = {accepted}}},
      {"@check-partial-score:", {.permitted = {accepted}}},
      {"@check-zero:", {.score = Range{0, 0}}},
      {"@check-wrong-answer:", {.required = {wrong_answer}}},
      {"@check-time-limit-exceeded:", {.required = {time_limit}}},
      {"@check-wall-time-limit-exceeded:", {.required = {time_limit}}},
      {"@check-memory-limit-exceeded:", {.required = {memory_limit}}},
      {"@check-runtime-error:", {.required = {runtime_error}}}};
  std::vector<Expectation> found;
  const std::string text = read_file(file, 16 * mebibyte);
  for (const std::string_view line : lines_of(text)) {
    const std::vector<std::string> words =
        words_of(line.substr(std::min(line.find("@check-"), line.size())));
    if (words.empty() || !checks.contains(words.front())) continue;
    for (const Group& group : problem.scoring.groups) {
      const auto names_it = [&](const std::string& pattern) {
        return matches_glob(pattern, group.name);
      };
      if (std::none_of(words.begin() + 1, words.end(), names_it)) continue;
      Expectation& expected = found.emplace_back(checks.at(words.front()));
      expected.group = group.name;
      if (words.front() == "@check-accepted:") expected.score = Range{group.points, group.points};
      std::set<std::string>& names = expected.tests.emplace();
      for (const std::size_t test : group.tests) names.insert(problem.data.tests[test].name);
    }
  }
  return found;
}

// Such as the Pascal unit graderlib.pas.
bool is_cms_header(const fs::path& file) {
  return extension_of(file) == ".h" || extension_of(file) == ".hpp" ||
         file.native().ends_with("lib.pas");
}

void read_cms_stubs(Problem& problem, const std::string& name) {
  const bool has_manager = problem.task.communication() != nullptr;
  const std::vector<fs::path> stubs = stubs_of(problem, has_manager);
  for (const fs::path& file : stubs)
    problem.hand_in.included_files["default"][file.filename()] = file;
  if (!stubs.empty()) problem.hand_in.solution_stem = name;
  if (stubs.empty() && !has_manager) return;
  for (const fs::path& file : list_folder(problem.origin.root / "sol")) {
    if (!is_cms_header(file) || (stubs.empty() && extension_of(file) == ".pas")) continue;
    if (fs::exists(file) && problem.origin.may_reach(fs::canonical(file))) {
      problem.hand_in.included_files["default"][file.filename()] = file;
    } else {
      problem.remarks.warnings.push_back(shown(file) + " is not used: it leads out of the package");
    }
  }
}

void read_cms_solutions(Problem& problem) {
  for (const fs::path& file : sources_in(problem, "sol")) {
    const std::string stem = lower_case(file.stem().native());
    if (file == problem.jury.reference.path) {
      problem.jury.solutions.push_back({file.lexically_relative(problem.origin.root),
                                        problem.jury.reference,
                                        {{.permitted = {Verdict::accepted}}},
                                        TimeRole::fast_enough});
    } else if (stem != "grader" && stem != "stub" && !stem.starts_with("template") &&
               !is_cms_header(file)) {
      problem.jury.solutions.push_back({file.lexically_relative(problem.origin.root),
                                        cms_program(problem, file), checks_in(file, problem)});
    }
  }
}

}  // namespace

void load_cms(Problem& problem) {
  const std::optional<fs::path> original = find_in_package(problem, "task.yaml.orig");
  const ConfigNode yaml = read_yaml(original ? *original : package_file(problem, "task.yaml"));
  warn_of_unknown_keys(
      problem, yaml,
      "name nome_breve title nome time_limit timeout memory_limit memlimit infile outfile "
      "output_only num_processes user_io n_input score_type "
      "score_type_parameters total_value score_mode score_precision primary_language difficulty "
      "diff syllabuslevel public_testcases risultati "
      "version viz_testcases feedback_level token_mode token_max_number token_min_interval "
      "token_gen_initial token_gen_number token_gen_interval token_gen_max "
      "max_submission_number max_user_test_number min_submission_interval min_user_test_interval");
  refuse_keys(yaml, "output_only_testcases output_optional_testcases");
  const auto either = [&](const char* key, const char* older) {
    return yaml[key] ? yaml[key] : yaml[older];
  };
  problem.title = either("title", "nome").text();
  problem.statement.path =
      problem.origin.root / (fs::exists(problem.origin.root / "testo") ? "testo" : "statement");
  problem.limits.lacks_time = !either("time_limit", "timeout");
  problem.limits.lacks_memory = !either("memory_limit", "memlimit");
  if (!problem.limits.lacks_time)
    problem.limits.run.time_s = either("time_limit", "timeout").number(0.001, 3600);
  if (!problem.limits.lacks_memory)
    problem.limits.run.memory_mib = either("memory_limit", "memlimit").integer(1, mebibyte);
  problem.limits.run.output_mib = problem.limits.tools.output_mib;
  problem.hand_in.macros = {"EVAL"};
  problem.build.rules.defines_online_judge = false;
  problem.statement.attachments = list_folder(problem.origin.root / "att");
  read_cms_task(problem, yaml, original.has_value());
  problem.jury.reference =
      preferred_cms_program(problem, {"sol/solution", "sol/soluzione"}).value_or(ProgramPath{});

  std::vector<Group> subtasks =
      cms_subtasks(problem, yaml, read_cms_tests(problem), original.has_value());
  if (!subtasks.empty() && subtasks.front().points == 0) mark_samples(problem, subtasks.front());
  problem.scoring = sum_of(std::move(subtasks));
  // task-maker names a task after its folder.
  const ConfigNode name = either("name", "nome_breve");
  read_cms_stubs(problem, name && !original ? plain_file_name(name) : problem.id);
  read_cms_solutions(problem);
}

}  // namespace judge
