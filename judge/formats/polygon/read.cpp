#include <fmt/format.h>
#include <algorithm>
#include <set>
#include "judge/base/error.h"
#include "judge/base/text.h"
#include "judge/config/numbers.h"
#include "judge/config/xml.h"
#include "judge/formats/common/package_files.h"
#include "judge/formats/common/unused_files.h"
#include "judge/formats/polygon/format.h"
#include "judge/formats/polygon/read_statements.h"

namespace judge {
namespace {

// Such as "tests/%02d.a".
std::string numbered_path(const ConfigNode& pattern, std::size_t number) {
  const std::string& text = pattern.text();
  const std::size_t start = text.find('%');
  const std::size_t end = text.find_first_not_of("0123456789", start + 1);
  if (start == std::string::npos || end == std::string::npos || text[end] != 'd' || end - start > 3)
    pattern.refuse("expected a pattern such as tests/%02d");
  return fmt::format("{}{:0{}}{}", text.substr(0, start), number,
                     std::atoi(text.c_str() + start + 1), text.substr(end + 1));
}

std::optional<Expectation> expectation_of_tag(const std::string& tag) {
  using enum Verdict;
  static const std::map<std::string, Expectation> tags{
      {"main", {.permitted = {accepted}}},
      {"presentation-error", {.permitted = {accepted, wrong_answer}, .required = {wrong_answer}}},
      {"time-limit-exceeded-or-accepted", {.permitted = {accepted, time_limit}}},
      {"time-limit-exceeded-or-memory-limit-exceeded",
       {.permitted = {accepted, time_limit, memory_limit},
        .required = {time_limit, memory_limit}}}};
  const auto found = tags.find(tag);
  return found != tags.end() ? found->second : expectation_of_folder(replace_all(tag, "-", "_"));
}

class PolygonLoader {
 public:
  explicit PolygonLoader(Problem& problem)
      : problem_(problem),
        xml_(read_xml(package_file(problem, "problem.xml"))),
        executables_(executables()) {}

  void load() {
    const ConfigNode judging = xml_.at("judging");
    if (judging["run-count"] && judging["run-count"].integer() != 1)
      refuse_keys(judging, "run-count");
    read_polygon_statements(xml_, problem_);
    read_programs(judging);
    const std::vector<ConfigNode> testsets = judging.at("testset").as_list();
    const auto is_main = [](const ConfigNode& testset) {
      return testset["name"].text() == "tests";
    };
    if (std::ranges::count_if(testsets, is_main) != 1)
      judging.refuse(R"(expected one testset named "tests")");
    for (const ConfigNode& testset : testsets) {
      if (is_main(testset)) {
        read_tests(testset);
      } else {
        problem_.remarks.warnings.push_back(
            testset.place() + R"( is not used: only the testset "tests" gives marks)");
      }
    }
  }

 private:
  ProgramPath program(const ConfigNode& node) const {
    const ConfigNode source = node.at("source");
    const std::string type = source["type"].text();
    return {.path = package_file(problem_, source.at("path").text(), source.place()),
            .language = type == "python.2" || type == "python.pypy2" ? python2_language
                        : type.starts_with("python.pypy")            ? "pypy"
                                                                     : ""};
  }

  ProgramPath testlib_program(const ConfigNode& node, const CreditRule& credit = {}) const {
    ProgramPath tool = program(node);
    tool.protocol = Protocol::testlib;
    tool.credit = credit;
    return tool;
  }

  void read_programs(const ConfigNode& judging) {
    const ConfigNode assets = xml_.at("assets");
    warn_of_unknown_keys(problem_, assets,
                         "checker interactor validator validators solutions programs");
    refuse_keys(assets, "scorer");
    problem_.build.include_dirs = {problem_.origin.root / "files"};
    const auto file_name = [&](const char* key) {
      const std::string name = plain_file_name(judging[key]);
      return name == "stdin" || name == "stdout" ? "" : name;
    };
    problem_.task.kind = Standard{file_name("input-file"), file_name("output-file")};
    const CreditRule credit = judging["treat-points-from-checker-as-percent"].boolean()
                                  ? CreditRule{Credit::share, 100}
                                  : CreditRule{.full_points = std::nullopt};
    // Of testlib's own checkers, only those named after points give any.
    const std::string name = assets.at("checker")["name"].text();
    const bool is_pass_fail = name.starts_with("std::") && !name.starts_with("std::points");
    problem_.task.checker =
        testlib_program(assets.at("checker"), is_pass_fail ? CreditRule{Credit::none} : credit);
    if (assets["interactor"])
      problem_.task.kind = Interactive{testlib_program(assets["interactor"], credit)};
    for (const ConfigNode& validator :
         (assets["validators"] ? assets["validators"] : assets)["validator"].as_list())
      problem_.data.validators.push_back(testlib_program(validator));

    for (const ConfigNode& resource : xml_["files"]["resources"]["file"].as_list()) {
      for (const ConfigNode& asset : resource["assets"]["asset"].as_list()) {
        if (asset["name"].text() != "solution") continue;
        const fs::path file = package_file(problem_, resource.at("path").text(), resource.place());
        problem_.hand_in.included_files["default"][file.filename()] = file;
        if (looks_like_source(file)) problem_.hand_in.solution_stem = "solution";
      }
    }
    for (const ConfigNode& node : assets["solutions"]["solution"].as_list()) {
      const std::string tag = node.at("tag").text();
      if (tag == "do-not-run") continue;
      Solution solution{node.at("source").at("path").text(), program(node)};
      // Tags for single groups take the place of the general one there, and are not checked.
      if (const auto expected = expectation_of_tag(tag); expected && !node["extra-tags"])
        solution.expectations = {*expected};
      if (tag == "main" || tag == "accepted") solution.time_role = TimeRole::fast_enough;
      if (tag == "main") problem_.jury.reference = solution.program;
      problem_.jury.solutions.push_back(std::move(solution));
    }
  }

  // By the names that a test's command gives them.
  std::map<std::string, ConfigNode> executables() const {
    std::map<std::string, ConfigNode> nodes;
    for (const ConfigNode& node : xml_["files"]["executables"]["executable"].as_list())
      nodes.emplace(fs::path(node["source"]["path"].text()).stem(), node);
    return nodes;
  }

  Generated generated(const ConfigNode& test, const std::string& name) {
    const std::vector<std::string> words = test.at("cmd").words();
    const auto found =
        words.empty() ? executables_.end() : executables_.find(fs::path(words.front()).stem());
    if (found == executables_.end())
      test.at("cmd").refuse("this names none of the package's executables");
    const ProgramPath generator = program(found->second);
    problem_.data.recipes.push_back({.name = name,
                                     .generator = generator,
                                     .arguments = {words.begin() + 1, words.end()},
                                     .place = test.place(),
                                     .output_file = fs::path(test["from-file"].text()).filename()});
    return {problem_.data.recipes.size() - 1};
  }

  // Older copies of testlib.h take any further argument for a report file, so a checker is told a
  // test's group only if it calls for it.
  bool checker_asks_for_group() const {
    const fs::path& file = problem_.task.checker.value().path;
    const std::string text = fs::is_regular_file(file) ? read_file(file, 16 * mebibyte) : "";
    const bool asks = text.find("checker.group(") != std::string::npos ||
                      text.find("checker.testset(") != std::string::npos;
    if (asks && problem_.task.interactor() != nullptr)
      throw UsageError(shown(file) +
                       " asks for a test's group or testset, which judge does not implement after "
                       "an interactor");
    return asks;
  }

  void read_tests(const ConfigNode& testset) {
    problem_.limits.run.time_s = testset.at("time-limit").number(1, 3.6e6) / 1000;
    problem_.limits.run.memory_mib =
        testset.at("memory-limit").integer(mebibyte, mebibyte * mebibyte) / mebibyte;
    problem_.limits.run.output_mib = problem_.limits.tools.output_mib;
    std::vector<ConfigNode> nodes = testset["tests"]["test"].as_list();
    const auto count =
        static_cast<std::size_t>(testset.at("test-count").integer(0, max_package_tests));
    if (!nodes.empty() && nodes.size() != count)
      testset.at("test-count")
          .refuse(fmt::format("the testset lists {}", count_of(nodes.size(), "test")));
    nodes.resize(count);
    const ConfigNode inputs = testset.at("input-path-pattern");
    const ConfigNode answers = testset.at("answer-path-pattern");
    const bool checker_asks = checker_asks_for_group();
    for (const ConfigNode& node : nodes) {
      const std::size_t number = problem_.data.tests.size() + 1;
      const std::string input = numbered_path(inputs, number);
      TestSpec test{.name = fmt::format("{:02}", number),
                    .input = {},
                    .answer = find_in_package(problem_, numbered_path(answers, number)),
                    .is_sample = node["sample"].boolean()};
      if (node["cmd"] && !find_in_package(problem_, input)) {
        test.input = generated(node, test.name);
      } else {
        test.input = package_file(problem_, input, testset.place());
      }
      std::vector<std::string> words{"--testset", "tests"};
      if (node["group"]) words.insert(words.end(), {"--group", node["group"].text()});
      test.validator_calls = {{.arguments = words}};
      if (checker_asks) test.checker_options = {.arguments = words};
      problem_.data.tests.push_back(std::move(test));
    }
    if (const auto next = find_in_package(problem_, numbered_path(inputs, count + 1)))
      report_unused(problem_, {*next}, "the tests end at the test-count of problem.xml");
    read_scoring(testset, nodes);
  }

  void read_scoring(const ConfigNode& testset, const std::vector<ConfigNode>& tests) {
    Group& root = problem_.scoring = scoring_of(tests, testset["groups"]["group"].as_list());
    const bool gives_points =
        std::ranges::any_of(problem_.task.programs(),
                            [](const ProgramPath* tool) { return !tool->credit.full_points; });
    if (root.points > 0) {
      // Such as samples, on which a checker may give what it gives on the others.
      for (Group& group : root.groups)
        group.zero_stays_zero =
            gives_points && (group.points == 0 || std::ranges::count(group.weights, 0) > 0);
    } else if (gives_points && !tests.empty() && tests.front()["points"]) {
      problem_.remarks.warnings.push_back(
          testset.place() +
          ": every test is worth 0 points, so only the points that the checker gives count");
      root.points = unbounded;
      for (Group& group : root.groups) {
        group.points = unbounded;
        group.checks_scores = false;
      }
    } else {
      // Where tests have no points, a checker's can only be a share.
      root = all_or_nothing(problem_);
      problem_.task = problem_.task.with_programs([](ProgramPath tool) {
        if (!tool.credit.full_points) tool.credit = {};
        return tool;
      });
    }
  }

  Group scoring_of(const std::vector<ConfigNode>& tests,
                   const std::vector<ConfigNode>& declared) const {
    std::vector<Group> groups;
    for (std::size_t i = 0; i < tests.size(); ++i) {
      const std::string name = tests[i]["group"] ? tests[i]["group"].text() : "tests";
      auto group = std::ranges::find(groups, name, &Group::name);
      if (group == groups.end())
        group = groups.insert(group, {.name = name, .test_points = 1, .checks_scores = true});
      if (groups.size() > max_package_groups)
        tests[i].refuse(fmt::format("more than {} groups", max_package_groups));
      group->tests.push_back(i);
      group->points +=
          group->weights.emplace_back(tests[i]["points"] ? tests[i]["points"].number(0, 1e9) : 0);
    }
    for (Group& group : groups) {
      const auto node = std::ranges::find(declared, group.name,
                                          [](const ConfigNode& one) { return one["name"].text(); });
      apply_policy(group, node != declared.end() ? *node : ConfigNode());
    }
    return sum_of(in_order_of_needs(std::move(groups)));
  }

  static void apply_policy(Group& group, const ConfigNode& node) {
    for (const ConfigNode& need : node["dependencies"]["dependency"].as_list())
      group.needs.push_back(need.at("group").text());
    if (!node["points-policy"] ||
        node["points-policy"].one_of({"complete-group", "each-test"}) == "each-test")
      return let_each_test_count(group, Aggregate::sum);
    // The group's points, where it has any, are its tests' points again.
    if (node["points"] && node["points"].number(0, 1e9) > 0) group.points = node["points"].number();
    group.test_points = group.points;
    group.weights.clear();
  }

  std::vector<Group> in_order_of_needs(std::vector<Group> waiting) const {
    std::vector<Group> ordered;
    std::set<std::string> placed;
    const auto is_placed = [&](const std::string& name) { return placed.contains(name); };
    while (!waiting.empty()) {
      const auto next = std::ranges::find_if(
          waiting, [&](const Group& group) { return std::ranges::all_of(group.needs, is_placed); });
      if (next == waiting.end()) {
        const Group& group = waiting.front();
        xml_.refuse(fmt::format("the group {} depends on {}, which has no tests or is in a cycle",
                                group.name, *std::ranges::find_if_not(group.needs, is_placed)));
      }
      placed.insert(next->name);
      ordered.push_back(std::move(*next));
      waiting.erase(next);
    }
    return ordered;
  }

  Problem& problem_;
  ConfigNode xml_;
  std::map<std::string, ConfigNode> executables_;
};

}  // namespace

void load_polygon(Problem& problem) { PolygonLoader(problem).load(); }

}  // namespace judge
