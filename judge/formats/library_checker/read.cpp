#include <fmt/format.h>
#include <cmath>
#include "judge/base/error.h"
#include "judge/base/text.h"
#include "judge/config/json.h"
#include "judge/config/toml.h"
#include "judge/formats/common/package_files.h"
#include "judge/formats/library_checker/format.h"
#include "judge/formats/library_checker/task_md.h"

namespace judge {
namespace {

std::string params_header(const ConfigNode& params) {
  std::string text;
  for (const ConfigNode& param : params.members()) {
    const long double number = param.is_text() ? 0 : param.exact_number();
    const bool is_whole = number == std::trunc(number) && std::abs(number) <= INT64_MAX;
    text += fmt::format("#define {} {}\n", param.key(),
                        param.is_text() ? '"' + param.text() + '"'
                        : is_whole ? fmt::format("(long long){}", static_cast<std::int64_t>(number))
                                   : fmt::to_string(param.number()));
  }
  return text;
}

void add_numbered_tests(Problem& problem, const ConfigNode& node, const ConfigNode& hashes) {
  const fs::path source = fs::path("gen") / node.at("name").text();
  const auto room = static_cast<std::int64_t>(max_package_tests - problem.data.tests.size());
  for (std::int64_t i = 0, count = node.at("number").integer(0, room); i < count; ++i) {
    TestSpec test{.name = fmt::format("{}_{:02}", source.stem().native(), i),
                  .input = Generated{problem.data.recipes.size()},
                  .is_sample = source.stem() == "example"};
    if (source.extension() == ".in") {
      test.input = package_file(problem, "gen/" + test.name + ".in", node.place());
    } else {
      problem.data.recipes.push_back(
          {.name = test.name,
           .generator = ProgramPath{package_file(problem, source, node.place())},
           .arguments = {std::to_string(i)},
           .place = node.place()});
    }
    test.input_hash = hashes[test.name + ".in"].text();
    test.answer_hash = hashes[test.name + ".out"].text();
    problem.data.tests.push_back(std::move(test));
  }
}

Solution declared_solution(Problem& problem, const ConfigNode& node) {
  using enum Verdict;
  static const std::map<std::string, Verdict> verdicts{
      {"WA", wrong_answer}, {"RE", runtime_error}, {"TLE", time_limit}};
  warn_of_unknown_keys(problem, node, "name expect allow_wa allow_re allow_tle function wrong");
  Solution solution{"sol/" + node.at("name").text(), {}};
  solution.program.path = package_file(problem, solution.name, node.place());
  if (node["function"].boolean())
    solution.program.more_units = {package_file(problem, "grader/grader.cpp", node.place())};
  Expectation expected{.permitted = {accepted}};
  if (node["expect"]) expected.required = {verdicts.at(node["expect"].one_of({"WA", "RE", "TLE"}))};
  for (const auto& [code, verdict] : verdicts) {
    if (expected.required.contains(verdict) || node["allow_" + lower_case(code)].boolean())
      expected.permitted.insert(verdict);
  }
  solution.expectations = {expected};
  if (expected.permitted.size() == 1) solution.time_role = TimeRole::fast_enough;
  return solution;
}

}  // namespace

void load_library_checker(Problem& problem) {
  const ConfigNode info = read_toml(package_file(problem, "info.toml"));
  warn_of_unknown_keys(problem, info,
                       "title timelimit forum tests solutions params checker verifier");
  problem.title = info["title"].text();
  problem.statement.path = problem.origin.root / "task.md";
  read_task_md(problem, info["params"]);
  // The memory is that of the format's own judge.
  problem.limits.run = {.time_s = info.at("timelimit").number(0.001, 3600),
                        .memory_mib = 1024,
                        .output_mib = problem.limits.tools.output_mib};
  problem.build.derived_files[problem.origin.root / "params.h"] = params_header(info["params"]);
  problem.build.include_dirs = {problem.origin.boundary / "common", problem.origin.root / "grader"};

  const auto tool = [&](const char* key) -> ProgramPath {
    return {.path = package_file(problem, info[key] ? info[key].text() : key + std::string(".cpp")),
            .protocol = Protocol::testlib};
  };
  problem.task.checker = tool("checker");
  problem.data.validators = {tool("verifier")};
  problem.jury.reference = {package_file(problem, "sol/correct.cpp")};
  problem.jury.solutions = {{"sol/correct.cpp",
                             problem.jury.reference,
                             {{.permitted = {Verdict::accepted}}},
                             TimeRole::fast_enough}};
  for (const ConfigNode& node : info["solutions"].items()) {
    if (node.at("name").text() != "correct.cpp")
      problem.jury.solutions.push_back(declared_solution(problem, node));
  }

  const std::optional<fs::path> hashes = find_in_package(problem, "hash.json");
  const ConfigNode listed = hashes ? read_json(*hashes, 16 * mebibyte) : ConfigNode();
  for (const ConfigNode& node : info.at("tests").items()) add_numbered_tests(problem, node, listed);
  problem.scoring = all_or_nothing(problem);
}

}  // namespace judge
