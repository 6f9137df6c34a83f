#include <fmt/format.h>
#include <algorithm>
#include <set>
#include "judge/base/error.h"
#include "judge/base/saved_text.h"
#include "judge/base/text.h"
#include "judge/config/json.h"
#include "judge/formats/common/package_files.h"
#include "judge/formats/common/unused_files.h"
#include "judge/formats/tps/format.h"

namespace judge {
namespace {

std::optional<Expectation> expectation_of_verdict(const ConfigNode& node, Problem& problem) {
  using enum Verdict;
  static const std::map<std::string, Expectation> verdicts{
      {"model_solution", {.permitted = {accepted}}},
      {"correct", {.permitted = {accepted}}},
      {"partially_correct", {}},
      {"incorrect", {.required = {wrong_answer}}},
      {"time_limit", {.required = {time_limit}}},
      {"memory_limit", {.required = {runtime_error}}},
      {"runtime_error", {.required = {runtime_error}}},
      {"time_limit_and_runtime_error", {.required = {time_limit, runtime_error}}},
      {"failed", {.required = {wrong_answer, time_limit, runtime_error}}}};
  const auto found = verdicts.find(node.text());
  if (found != verdicts.end()) return found->second;
  problem.remarks.warnings.push_back(node.place() +
                                     ": not checked: judge does not know this verdict");
  return std::nullopt;
}

class TpsLoader {
 public:
  explicit TpsLoader(Problem& problem)
      : problem_(problem), config_(json("problem.json")), limit_(shown(problem.origin.root)) {}

  void load() {
    warn_of_unknown_keys(
        problem_, config_,
        "name code title description type time_limit memory_limit has_grader has_manager "
        "has_checker grader_name num_processes user_io score_precision type_params "
        "cpp_enabled java_enabled pascal_enabled python_enabled tps_web_url task_type_params");
    problem_.title = config_["title"].text();
    problem_.statement.path = problem_.origin.root / "statement";
    problem_.limits.run.output_mib = problem_.limits.tools.output_mib;
    problem_.hand_in.macros = {"EVAL"};
    problem_.build.rules.defines_online_judge = false;
    problem_.statement.attachments = list_folder(problem_.origin.root / "public");
    std::erase(problem_.statement.attachments,
               problem_.origin.root / "public/files");  // The list that TPS packs.
    read_task();
    if (find_in_package(problem_, "gen/data")) read_gen_data();
    if (find_in_package(problem_, "tests/mapping")) read_mapping();
    read_subtasks();
    report_unused_tests();
    read_solutions();
  }

 private:
  ConfigNode json(const char* name) const {
    return read_json(package_file(problem_, name), 16 * mebibyte);
  }
  std::string text(const char* name) const {
    return read_text(package_file(problem_, name), 16 * mebibyte);
  }
  bool flag(const char* key, bool otherwise) const {
    return config_[key] ? config_[key].boolean() : otherwise;
  }

  ProgramPath tool(const char* stem) const {
    if (const auto file = source_named(problem_, {stem}))
      return {.path = *file, .protocol = Protocol::cms};
    config_.refuse(fmt::format("this needs {}.cpp", stem));
  }

  // The contest system takes its settings from this JSON in a text.
  ConfigNode cms_parameters() const {
    const ConfigNode text = config_[config_["type_params"] ? "type_params" : "task_type_params"];
    if (!text.is_text() || text.text().empty()) return text.is_map() ? text : ConfigNode();
    return parse_json(text.text(), text.place());
  }

  void read_task() {
    const ConfigNode parameters = cms_parameters();
    refuse_keys(
        parameters,
        "task_type_parameters_Batch_io_0_inputfile task_type_parameters_Batch_io_1_outputfile");

    const std::string type = config_.at("type").one_of({"Batch", "Communication", "OutputOnly"});
    if (type == "OutputOnly") {
      problem_.task.kind = OutputOnly{};
    } else {
      problem_.limits.run.time_s = config_.at("time_limit").number(0.001, 3600);
      problem_.limits.run.memory_mib = config_.at("memory_limit").integer(1, mebibyte);
    }
    const bool has_manager = flag("has_manager", type == "Communication");
    if (has_manager) read_manager(parameters);
    // Scripts from before "has_checker" always run one.
    const std::string settings = script("internal/problem_data.sh");
    const bool must_check = !settings.empty() && settings.find("HAS_CHECKER") == std::string::npos;
    if (flag("has_checker", must_check || type != "Communication")) {
      problem_.task.checker = tool("checker/checker");
    } else if (!has_manager) {
      problem_.checker_options.comparison = {.case_sensitive = true, .line_sensitive = true};
    }
    if (flag("has_grader", type != "OutputOnly")) read_graders();
  }

  // Of the task's own copy of TPS's scripts; empty if it has none.
  std::string script(const std::string& name) const {
    const std::optional<fs::path> file = find_in_package(problem_, "scripts/" + name);
    return file ? read_text(*file, mebibyte) : "";
  }

  // TPS's releases start the programs in different ways, and the task's script says which.
  void read_manager(const ConfigNode& parameters) {
    std::string run = script("templates/run.judge.communication.sh");
    if (run.empty()) run = script("templates/run.judge.sh");
    const auto has = [&](const char* words) { return run.find(words) != std::string::npos; };
    const ConfigNode io = config_["user_io"];
    const ConfigNode copies = config_["num_processes"]
                                  ? config_["num_processes"]
                                  : parameters["task_type_parameters_Communication_num_processes"];
    problem_.task.kind =
        Communication<ProgramPath>{.manager = tool("grader/manager"),
                                   .copies = copies ? static_cast<int>(copies.integer(1, 16)) : 1,
                                   .uses_fifos = io ? io.one_of({"fifo_io", "std_io"}) == "fifo_io"
                                                    : !has(R"(exec.sh" "$i" <)"),
                                   .numbers_copies = !has(R"(exec.sh" "${m2g}" "${g2m}" <)")};
    if (run.empty() || has("manager_log")) problem_.checker_options.arguments = {"manager.log"};
  }

  // Other sources beside a grader, such as its older versions, are not compiled.
  void read_graders() {
    problem_.hand_in.solution_stem = plain_file_name(config_.at("name"));
    const std::string name =
        config_["grader_name"] ? plain_file_name(config_["grader_name"]) : "grader";
    for (const char* folder : {"grader/cpp", "grader/java", "grader/pas", "grader/py"}) {
      for (const auto& [path, file] :
           files_by_name(find_in_package(problem_, folder).value_or(""))) {
        if (!looks_like_source(file) || file.stem() == name || path == name + "lib.pas")
          problem_.hand_in.included_files["default"][path] = package_file(problem_, file);
      }
    }
    if (problem_.hand_in.included_files.empty())
      config_.refuse(
          fmt::format(R"(grader/cpp/{}.cpp is missing, and "has_grader" is not false)", name));
  }

  void add_member(const std::string& set, const std::string& test) {
    limit_.count(test);
    members_[set].insert(test);
  }

  // Names the tests as the format's scripts do.
  void read_gen_data() {
    const std::string content = text("gen/data");
    std::string set;
    std::string prefix;
    int subtasks = 0;
    int in_set = 0;
    int line_number = 0;
    for (const std::string_view line : lines_of(content)) {
      const std::string place =
          fmt::format("{}:{}", shown(problem_.origin.root / "gen/data"), ++line_number);
      const std::vector<std::string> words = words_of(line);
      if (words.empty() || words[0].starts_with('#')) continue;
      if ((words[0] == "@subtask" || words[0] == "@testset") && words.size() == 2) {
        set = words[1];
        members_.try_emplace(set);
        prefix = words[0] == "@subtask" ? std::to_string(subtasks++) : set;
        in_set = 0;
      } else if (words[0].starts_with('@') && words[0] != "@include") {
        throw UsageError(place + ": expected @subtask NAME, @testset NAME or @include NAME…");
      } else if (set.empty()) {
        throw UsageError(place + ": this must follow an @subtask or @testset line");
      } else if (words[0] == "@include") {
        for (std::size_t i = 1; i < words.size(); ++i) {
          if (!members_.contains(words[i]))
            throw UsageError(
                fmt::format("{}: no earlier subtask or testset is named {}", place, words[i]));
          for (const std::string& name : members_[words[i]]) add_member(set, name);
        }
      } else {
        const std::string name = problem_.task.is_output_only()
                                     ? fmt::format("{:02}", commands_.size() + 1)
                                     : fmt::format("{}-{:02}", prefix, ++in_set);
        if (!commands_.try_emplace(name, words, place).second)
          throw UsageError(fmt::format("{}: two tests would be named {}", place, name));
        if (commands_.size() > max_package_tests)
          throw UsageError(fmt::format("{}: more than {} tests", place, max_package_tests));
        add_member(set, name);
      }
    }
  }

  void read_mapping() {
    members_.clear();
    const std::vector<std::string> words = words_of(text("tests/mapping"));
    if (words.size() % 2 != 0)
      throw UsageError(shown(problem_.origin.root / "tests/mapping") +
                       ": expected a subtask and a test on each line");
    for (std::size_t i = 1; i < words.size(); i += 2) add_member(words[i - 1], words[i]);
  }

  // A command names its source, or the program that gen/Makefile builds from it. It runs in gen/.
  ProgramPath generator(const fs::path& command, const std::string& place) {
    const fs::path path = "gen" / command;
    const fs::path stem =
        lower_case((path.extension() == ".exe" ? path.stem() : path.filename()).native());
    std::optional<fs::path> file = source_named(problem_, {path.parent_path() / stem});
    if (!file && looks_like_source(path)) file = find_in_package(problem_, path);
    if (!file)
      throw UsageError(fmt::format("{}: there is no generator {}.cpp", place, path.native()));
    if (!surroundings_)
      surroundings_ = surroundings_in(problem_, "gen", problem_.origin.boundary, {});
    return {.path = *file, .surroundings = surroundings_};
  }

  std::size_t test_named(const std::string& name) {
    const auto [known, is_new] = indices_.emplace(name, problem_.data.tests.size());
    if (!is_new) return known->second;
    TestSpec test{.name = name,
                  .input = {},
                  .answer = find_in_package(problem_, "tests/" + name + ".out"),
                  .validator_calls = {}};
    const auto command = commands_.find(name);
    if (command == commands_.end() || find_in_package(problem_, "tests/" + name + ".in")) {
      test.input = package_file(problem_, "tests/" + name + ".in");
    } else {
      const auto& [words, place] = command->second;
      if (find_in_package(problem_, "gen/input.header") ||
          find_in_package(problem_, "gen/input.footer"))
        throw UsageError(
            place +
            ": judge does not add gen/input.header or gen/input.footer; run `tps gen` first");
      if ((words[0] == "manual" || words[0] == "copy") && words.size() == 2) {
        test.input =
            package_file(problem_, (words[0] == "copy" ? "gen/" : "gen/manual/") + words[1], place);
      } else {
        test.input = Generated{problem_.data.recipes.size()};
        problem_.data.recipes.push_back({.name = name,
                                         .generator = generator(words[0], place),
                                         .arguments = {words.begin() + 1, words.end()},
                                         .place = place});
      }
    }
    problem_.data.tests.push_back(std::move(test));
    return known->second;
  }

  void add_validators(TestSpec& test, const ConfigNode& commands, const std::string& subtask) {
    for (const ConfigNode& command : commands.items()) {
      std::vector<std::string> words = words_of(
          subtask.empty() ? command.text() : replace_all(command.text(), "{subtask}", subtask));
      limit_.count(words);
      if (words.empty()) command.refuse("expected a validator's file name");
      const fs::path file = package_file(problem_, "validator/" + words.front(), command.place());
      if (std::ranges::count(problem_.data.validators, file, &ProgramPath::path) == 0)
        problem_.data.validators.push_back({.path = file, .protocol = Protocol::testlib});
      const ValidatorCall call{file.filename(), {words.begin() + 1, words.end()}};
      if (std::ranges::count(test.validator_calls, call) == 0) test.validator_calls.push_back(call);
    }
  }

  // Then each test holds tokens that contestants must not see, and their examples are in public/.
  bool grader_has_secrets() const {
    for (const auto& folder : problem_.hand_in.included_files) {
      for (const auto& file : folder.second) {
        if (read_file(file.second).find("BEGIN SECRET") != std::string::npos) return true;
      }
    }
    return false;
  }

  void read_subtasks() {
    const ConfigNode file = json("subtasks.json");
    std::vector<ConfigNode> nodes = file.at("subtasks").members();
    if (nodes.size() > max_package_groups)
      file.refuse(fmt::format("more than {} subtasks", max_package_groups));
    std::ranges::stable_sort(nodes, {},
                             [](const ConfigNode& node) { return node.at("index").integer(); });
    const bool shows_samples = !grader_has_secrets();
    std::vector<Group> groups;
    for (const ConfigNode& node : nodes) {
      const double points = node.at("score").number(0, 1e9);
      Group& group =
          groups.emplace_back(Group{.name = node.key(), .points = points, .test_points = points});
      if (members_[group.name].empty())
        node.refuse("neither tests/mapping nor gen/data gives this subtask a test");
      for (const std::string& name : members_[group.name]) {
        TestSpec& test = problem_.data.tests[group.tests.emplace_back(test_named(name))];
        test.is_sample |= group.name == "samples" && shows_samples;
        add_validators(test, file["global_validators"], "");
        add_validators(test, file["subtask_sensitive_validators"], group.name);
        add_validators(test, node["validators"], "");
      }
      std::ranges::sort(group.tests);
    }
    problem_.scoring = sum_of(std::move(groups));
  }

  void report_unused_tests() {
    std::set<std::string> names;
    for (const auto& command : commands_) names.insert(command.first);
    for (const auto& set : members_) names.insert(set.second.begin(), set.second.end());
    for (const fs::path& file : list_folder(find_in_package(problem_, "tests").value_or(""))) {
      if (file.extension() == ".in") names.insert(file.stem());
    }
    std::vector<fs::path> unused;
    for (const std::string& name : names) {
      if (!indices_.contains(name))
        unused.push_back(problem_.origin.root / "tests" / (name + ".in"));
    }
    report_unused(problem_, unused, "no subtask of subtasks.json has such a test");
  }

  // A correct solution is one that also gets all the credit.
  void expect_full_scores(const ConfigNode& node, Solution& solution) const {
    const auto expect = [&](const ConfigNode& verdict, const Group& group) {
      if (verdict.text() == "correct" || verdict.text() == "model_solution")
        solution.expectations.push_back(
            {.score = Range{group.points, group.points}, .group = group.name});
    };
    if (!node["except"]) return expect(node["verdict"], problem_.scoring);
    for (const Group& group : problem_.scoring.groups) {
      const ConfigNode exception = node["except"][group.name];
      expect(exception ? exception : node["verdict"], group);
    }
  }

  void read_solutions() {
    for (const ConfigNode& node : json("solutions.json").members()) {
      Solution solution{"solution/" + node.key(), {}};
      solution.program.path = package_file(problem_, solution.name, node.place());
      std::set<std::string> elsewhere;
      for (const auto& test : indices_) elsewhere.insert(test.first);
      for (const ConfigNode& exception : node["except"].members()) {
        std::optional<Expectation> expected = expectation_of_verdict(exception, problem_);
        if (!expected) continue;
        for (const std::string& name : expected->tests.emplace(members_[exception.key()]))
          elsewhere.erase(name);
        solution.expectations.push_back(*expected);
      }
      if (std::optional<Expectation> expected =
              expectation_of_verdict(node.at("verdict"), problem_)) {
        // A subtask that must fail may do so on a test that it shares with one that is excepted.
        if (node["except"] && expected->required.empty()) expected->tests = elsewhere;
        if (!expected->permitted.empty() && !node["except"])
          solution.time_role = TimeRole::fast_enough;
        solution.expectations.push_back(*expected);
      }
      expect_full_scores(node, solution);
      if (node.at("verdict").text() == "model_solution") problem_.jury.reference = solution.program;
      problem_.jury.solutions.push_back(std::move(solution));
    }
  }

  Problem& problem_;
  ConfigNode config_;
  ExpansionLimit limit_;
  std::shared_ptr<const Surroundings> surroundings_;
  std::map<std::string, std::set<std::string>> members_;  // Test names, by subtask or test set.
  std::map<std::string, std::pair<std::vector<std::string>, std::string>>
      commands_;  // With their places.
  std::map<std::string, std::size_t> indices_;
};

}  // namespace

void load_tps(Problem& problem) { TpsLoader(problem).load(); }

}  // namespace judge
