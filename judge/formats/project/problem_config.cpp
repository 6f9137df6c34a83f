#include "judge/formats/project/problem_config.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <charconv>
#include <span>

#include "checkers/builtin/flags.h"
#include "judge/base/saved_text.h"
#include "judge/base/text.h"
#include "judge/formats/common/attribution.h"
#include "judge/formats/common/package_files.h"
#include "judge/formats/project/expected_scores.h"
#include "judge/formats/project/statement_config.h"
#include "judge/run/task/calls.h"

namespace judge {
namespace {

constexpr double max_points = 1e9;

Range parse_condition(const ConfigNode& node) {
  if (!node.is_map()) {
    const Number value =
        node.is_boolean() ? static_cast<Number>(node.boolean()) : node.exact_number();
    return {value, value};
  }
  node.expect_keys({"min", "max"});
  Range range;
  if (const auto min = node["min"]) range.low = min.exact_number();
  if (const auto max = node["max"]) range.high = max.exact_number();
  if (node.members().empty()) node.refuse(R"(expected "min", "max" or both)");
  if (range.low > range.high) node.refuse(R"("min" is above "max")");
  return range;
}

Group parse_group(const ConfigNode& node) {
  node.expect_keys({"name", "points", "when", "validator_arguments", "tests", "samples", "needs",
                    "scoring", "weights", "test_points", "grader_arguments", "description"});
  Group group{.name = node.at("name").text(), .points = node.at("points").number(0, max_points)};
  group.test_points = group.points;
  if (trimmed(group.name).empty()) node.at("name").refuse("a group needs a name");
  for (const ConfigNode& condition : node["when"].members())
    group.when[condition.key()] = parse_condition(condition);
  group.validator_arguments = node["validator_arguments"].texts();
  for (const ConfigNode& pattern : node["tests"].as_list())
    group.name_patterns.push_back(pattern.text());
  if (node["tests"] && group.name_patterns.empty())
    node["tests"].refuse("expected at least one name or pattern");
  group.takes_samples = !node["samples"] || node["samples"].boolean();
  for (const ConfigNode& weight : node["weights"].members())
    group.weight_patterns.emplace_back(weight.key(), weight.number(0, max_points));
  group.grader_arguments = node["grader_arguments"].texts();

  const std::string scoring =
      node["scoring"]   ? node["scoring"].one_of({"min", "average", "sum", "max", "custom"})
      : node["weights"] ? "average"
                        : "min";
  if (node["weights"] && scoring != "average" && scoring != "sum")
    node["weights"].refuse(R"(weights need "scoring": "average" or "sum")");
  if (node["test_points"] || scoring == "sum")
    group.test_points = node.at("test_points").number(0, max_points);
  if (node["grader_arguments"] && scoring != "custom")
    node["grader_arguments"].refuse(R"(these need "scoring": "custom")");
  if (scoring != "min")
    let_each_test_count(group, scoring == "sum"   ? Aggregate::sum
                               : scoring == "max" ? Aggregate::max
                                                  : Aggregate::average);
  group.is_custom = scoring == "custom";
  return group;
}

Group default_group(bool is_output_only) {
  Group group{.name = "full", .points = 100, .test_points = 100};
  if (!is_output_only) return group;
  // Each output earns its share, and nobody hands in a sample's.
  let_each_test_count(group, Aggregate::average);
  group.takes_samples = false;
  return group;
}

Group parse_scoring(const ConfigNode& groups, const Task<ProgramPath>& task) {
  Group root{.name = "",
             .aggregate = Aggregate::sum,
             .stops_at_failure = false,
             .scores_when_failed = true};
  if (!groups) root.groups.push_back(default_group(task.is_output_only()));
  std::vector<std::string> earlier;
  for (const ConfigNode& node : groups.items()) {
    Group group = parse_group(node);
    if (std::ranges::count(earlier, group.name) > 0)
      node.refuse(fmt::format("two groups are named \"{}\"", group.name));
    for (const ConfigNode& need : node["needs"].as_list()) {
      if (std::ranges::count(earlier, need.text()) == 0)
        need.refuse(fmt::format("\"{}\" is not an earlier group; {}", need.text(),
                                suggestion(need.text(), earlier)));
      group.needs.push_back(need.text());
    }
    if (group.is_custom && !task.group_grader)
      node["scoring"].refuse(R"(this needs a "group_grader" in the problem)");
    if (task.is_output_only() && !node["samples"]) group.takes_samples = false;
    earlier.push_back(group.name);
    root.groups.push_back(std::move(group));
  }
  if (root.groups.empty()) groups.refuse("expected at least one group");
  for (const Group& group : root.groups) root.points += group.points;
  return root;
}

fs::path parse_path(const ConfigNode& node, const fs::path& folder, const fs::path& root) {
  fs::path path = (folder / replace_all(node.text(), "\\", "/")).lexically_normal();
  if (node.text().empty() || !is_within(path, root))
    node.refuse("expected a path below " + shown(folder));
  return path;
}

template <typename Enum>
Enum named(const ConfigNode& node, std::span<const char* const> names) {
  const std::string name = node.one_of({names.begin(), names.end()});
  return static_cast<Enum>(std::find(names.begin(), names.end(), name) - names.begin());
}

bool has_ignored_credit(const ConfigNode& tool) {
  return tool.is_map() && tool["credit"] &&
         tool["credit"].one_of({"none", "share", "points", "ignored"}) == "ignored";
}

// A file's name, or an object with that and more.
ProgramPath parse_tool(const ConfigNode& node, const fs::path& folder, const fs::path& root) {
  if (node.is_text()) return {parse_path(node, folder, root)};
  node.expect_keys({"program", "protocol", "arguments", "credit", "full_points"});
  ProgramPath tool{parse_path(node.at("program"), folder, root)};
  if (const auto protocol = node["protocol"]) tool.protocol = parse_protocol(protocol);
  if (node["credit"] && !has_ignored_credit(node))
    tool.credit.kind = named<Credit>(node["credit"], credit_names);
  if (const auto points = node["full_points"]) {
    const double full_points = points.number(0, max_points);
    tool.credit.full_points = full_points > 0 ? std::optional(full_points) : std::nullopt;
  }
  return tool;
}

// The shortest digits that give the same double are the ones that the user wrote.
std::string as_written(double tolerance) {
  std::array<char, 32> digits{};
  const bool has_exponent = tolerance < 0.001 || tolerance >= 10;
  char* const end =
      std::to_chars(digits.begin(), digits.end(), tolerance,
                    has_exponent ? std::chars_format::scientific : std::chars_format::fixed)
          .ptr;
  return replace_all({digits.begin(), end}, "e-0", "e-");
}

CheckerOptions parse_builtin_checker(const ConfigNode& node) {
  node.expect_keys({"float_tolerance", "float_absolute_tolerance", "float_relative_tolerance",
                    "case_sensitive", "space_change_sensitive", "line_sensitive", "exact_lines",
                    "trimmed_lines", "program"});
  std::vector<std::string> flags;
  for (const ConfigNode& flag : node.members()) {
    if (flag.key().starts_with("float")) {
      flags.insert(flags.end(), {flag.key(), as_written(flag.number())});
    } else if (flag.boolean()) {
      flags.push_back(flag.key());
    }
  }
  try {
    return CheckerOptions::from_flags(flags);
  } catch (const UsageError& error) {
    node.refuse(error.what());
  }
}

void parse_checking(const ConfigNode& node, Problem& problem) {
  const auto parse_jury = [&](const ConfigNode& jury) {
    if (jury.is_map() && jury["arguments"])
      problem.checker_options.arguments = jury["arguments"].texts();
    return parse_tool(jury, problem.origin.root / "checkers" / problem.id, problem.origin.root);
  };
  if (const auto interactor = node["interactor"])
    problem.task.kind = Interactive{parse_jury(interactor)};
  const auto checker = node["checker"];
  if (!checker || (checker.is_text() && checker.text() == "tokens")) return;
  const bool is_custom = checker.is_text() || checker["program"];
  if (problem.task.interactor() && (!is_custom || (checker.is_map() && checker["arguments"]))) {
    checker.refuse(problem.task.communication() != nullptr
                       ? "beside a manager, a checker must be a program without arguments"
                       : "beside an interactor, a checker must be a program, and gets the "
                         "interactor's arguments");
  }
  if (is_custom) {
    problem.task.checker = parse_jury(checker);
  } else {
    problem.checker_options = parse_builtin_checker(checker);
  }
}

std::string parse_file_name(const ConfigNode& node) {
  const std::string& name = node.text();
  if (node && !is_plain_file_name(name))
    node.refuse(R"(expected a plain name, such as "input.txt")");
  return name;
}

void parse_task(const ConfigNode& node, Problem& problem) {
  refuse_conflicting_task_keys(node);
  const fs::path folder = problem.origin.root / "checkers" / problem.id;
  Task<ProgramPath>& task = problem.task;
  task.kind = parse_named_files(node);
  if (node["output_only"].boolean()) task.kind = OutputOnly{};
  if (node["function"]) task.kind = parse_call(node);
  for (const char* const key : {"prelude", "prelude_file"}) {
    if (node.has_own(key) && !node["function"]) node[key].refuse(R"(this needs "function")");
  }
  if (auto* const call = std::get_if<Call>(&task.kind); call != nullptr && node["prelude_file"]) {
    const fs::path& own = problem.origin.workspace.value().folder;
    const fs::path file = parse_path(node["prelude_file"], own, own);
    if (!fs::is_regular_file(file) || !is_within(fs::canonical(file), fs::canonical(own)))
      node["prelude_file"].refuse("there is no file " + shown(file));
    call->prelude += read_text(file, max_prelude_bytes) + "\n";
  }
  if (const ConfigNode manager = node["manager"]) {
    manager.expect_keys({"program", "copies", "connection", "numbered", "arguments"});
    problem.checker_options.arguments = manager["arguments"].texts();
    task.kind = Communication<ProgramPath>{
        .manager = {.path = parse_path(manager.at("program"), folder, problem.origin.root),
                    .protocol = Protocol::cms},
        .copies = manager["copies"] ? static_cast<int>(manager["copies"].integer(1, 16)) : 1,
        .uses_fifos =
            manager["connection"] && manager["connection"].one_of({"pipes", "fifos"}) == "fifos",
        .numbers_copies = !manager["numbered"] || manager["numbered"].boolean()};
  }
  parse_checking(node, problem);
  if (const ConfigNode checker = node["checker"];
      problem.policy.is_exercise && task.uses_builtin_checker() && task.call() == nullptr &&
      !(checker.is_map() && checker["case_sensitive"]))
    problem.checker_options.comparison.case_sensitive = true;
  if (const ConfigNode passes = node["passes"])
    task.max_passes = static_cast<int>(passes.integer(1, 1000));
  if (task.max_passes > 1 && task.uses_builtin_checker())
    node["passes"].refuse("this needs a checker or an interactor that makes the next pass's input");
  if (const ConfigNode processes = node["max_processes"])
    task.max_processes = static_cast<int>(processes.integer(1, 64));
  if (const ConfigNode grader = node["group_grader"])
    task.group_grader = {parse_path(grader, folder, problem.origin.root)};
  if (const ConfigNode stubs = node["stubs"]) {
    problem.hand_in.stubs_dir = parse_path(stubs, folder, problem.origin.root);
    problem.hand_in.solution_stem = "solution";
  }
  if (node["solution_name"]) problem.hand_in.solution_stem = parse_file_name(node["solution_name"]);
  if (const ConfigNode standard = node["cpp_standard"])
    problem.build.rules.cpp_standard =
        standard.one_of({"gnu++11", "gnu++14", "gnu++17", "gnu++20", "gnu++23"});
  problem.build.rules.is_in_working_folder = node["sources_in_working_folder"].boolean();
  if (const ConfigNode defines = node["online_judge_macro"])
    problem.build.rules.defines_online_judge = defines.boolean();
  if (const ConfigNode writes = node["may_write_files"]) task.may_write_files = writes.boolean();
  if (!task.may_write_files && task.standard() != nullptr && !task.standard()->output_file.empty())
    node["may_write_files"].refuse("solutions must be able to write the output file");
  problem.hand_in.macros = node["macros"].texts();
  if (std::ranges::count(problem.hand_in.macros, "") > 0)
    node["macros"].refuse("a macro needs a name");
  if (node["include"])
    problem.hand_in.stubs_dir = parse_path(node["include"], folder, problem.origin.root);
  problem.statement.has_public_stubs = node["public_stubs"].boolean();
  if (node.has_own("public_stubs") && problem.hand_in.stubs_dir.empty())
    node["public_stubs"].refuse(R"(this needs "stubs" or "include")");
}

void parse_limits(const ConfigNode& node, Problem& problem) {
  if (problem.policy.is_exercise) problem.limits.run = assumed_limits;
  if (!problem.policy.is_exercise || node["time_limit_s"])
    problem.limits.run.time_s = node.at("time_limit_s").number(0.001, 3600);
  if (!problem.policy.is_exercise || node["memory_limit_mib"])
    problem.limits.run.memory_mib = node.at("memory_limit_mib").integer(1, 1 << 20);
  if (const auto limit = node["output_limit_mib"])
    problem.limits.run.output_mib = limit.integer(1, 1024);
  if (const auto limit = node["source_limit_kib"])
    problem.hand_in.source_limit_kib = limit.integer(1, 1 << 16);
  if (const auto limit = node["tool_time_limit_s"])
    problem.limits.tools.time_s = limit.number(0.1, 3600);
}

}  // namespace

void refuse_conflicting_task_keys(const ConfigNode& node) {
  static const std::map<std::string, std::string> conflicts{
      {"output_only", "interactor manager input_file output_file stubs passes max_processes"},
      {"function", "output_only manager interactor input_file output_file stubs passes"},
      {"manager", "interactor input_file output_file passes"},
      {"interactor", "input_file output_file"},
      {"stubs", "include"}};
  for (const auto& [key, others] : conflicts) {
    if (!node[key] || (node[key].is_boolean() && !node[key].boolean())) continue;
    for (const std::string& other : words_of(others)) {
      if (node[other])
        node[other].refuse(fmt::format("this does not go with \"{}\"; remove one", key));
    }
  }
}

Standard parse_named_files(const ConfigNode& node) {
  if (node["input_file"] && node["input_file"].text() == node["output_file"].text())
    node["output_file"].refuse("the two files need different names");
  return {parse_file_name(node["input_file"]), parse_file_name(node["output_file"])};
}

Protocol parse_protocol(const ConfigNode& node) { return named<Protocol>(node, protocol_names); }

void expect_problem_keys(const ConfigNode& node) {
  static const std::vector<std::string> keys = words_of(
      "title time_limit_s memory_limit_mib output_limit_mib source_limit_kib tool_time_limit_s "
      "cpp_standard sources_in_working_folder may_write_files reference validator checker "
      "interactor groups constants expected_scores stubs passes output_only input_file output_file "
      "manager function prelude prelude_file max_processes group_grader solution_name include "
      "public_stubs "
      "macros "
      "online_judge_macro hand_ins credits source license rights_owner uuid as_published exercise "
      "marks visible flags languages exact_spacing prompts memory_checks make");
  node.expect_keys(keys);
}

ProblemConfig parse_problem_config(const ConfigNode& node, const fs::path& root) {
  if (const auto fault = fault_in_problem_id(node.key())) node.refuse(*fault);
  expect_problem_keys(node);
  ProblemConfig config{node, {}, {}};
  Problem& problem = config.problem;
  problem.id = problem.origin.argument = node.key();
  problem.origin.root = root;
  problem.origin.workspace = {root / "testdata" / problem.id};
  problem.origin.solutions_dir = root / "solutions" / problem.id;
  problem.statement.path = problem.origin.workspace->folder / "statement.md";
  problem.build.include_dirs = {root / "generators", root / "checkers", root};
  if (const auto reference = node["reference"])
    problem.jury.reference = {parse_path(reference, problem.origin.solutions_dir, root)};
  if (node["as_published"].boolean()) {
    problem.origin.is_trusted = false;
    problem.policy = Policy::for_packages();
    problem.policy.assigns_groups = true;
  }
  if (node["exercise"].boolean()) {
    problem.origin.is_trusted = false;
    problem.policy = Policy::for_exercises();
  }
  parse_limits(node, problem);
  parse_task(node, problem);
  problem.scoring = parse_scoring(node["groups"], problem.task);
  for (Group& group : problem.scoring.groups)
    group.ignores_scores =
        has_ignored_credit(node["checker"]) || has_ignored_credit(node["interactor"]);
  if (problem.task.group_grader && std::ranges::none_of(problem.scoring.groups, &Group::is_custom))
    node["group_grader"].refuse(R"(no group uses it; give one "scoring": "custom")");
  problem.title = node["title"].text();
  problem.statement.attribution = read_attribution(node);
  parse_statement_config(node, problem.statement);
  for (const ConfigNode& pattern : node["hand_ins"].as_list())
    problem.hand_in.patterns.push_back(pattern.text());
  if (const auto validator = node["validator"]) {
    if (validator.is_map()) validator.expect_keys({"program", "protocol"});
    problem.data.validators = {parse_tool(validator, root / "generators" / problem.id, root)};
  }
  for (const ConfigNode& score : node["expected_scores"].members())
    config.expectations[score.key()] = parse_expectations(score, problem.scoring);
  return config;
}

std::optional<std::string> fault_in_problem_id(const std::string& id) {
  constexpr std::size_t longest = 100;
  if (id.empty() || id.size() > longest)
    return fmt::format("a problem's id has 1 to {} bytes", longest);
  if (id.front() == '.' || id.front() == '-') return "a problem's id cannot start with . or -";
  if (id.find_first_of("/\\\"") != std::string::npos || printable(id) != id) {
    return "a problem's id names its folders, so it cannot have slashes, quotes or control codes "
           "in it";
  }
  return std::nullopt;
}

}  // namespace judge
