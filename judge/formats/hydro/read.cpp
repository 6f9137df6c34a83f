#include <fmt/format.h>
#include <algorithm>
#include <cmath>
#include <functional>
#include <set>
#include "judge/base/error.h"
#include "judge/base/text.h"
#include "judge/config/numbers.h"
#include "judge/config/yaml.h"
#include "judge/formats/common/package_files.h"
#include "judge/formats/common/test_pairs.h"
#include "judge/formats/common/unused_files.h"
#include "judge/formats/hydro/format.h"

namespace judge {
namespace {

// Such as "1s" or "256MB", by the factors of the units. "" is the unit of a bare number.
double amount_in(const ConfigNode& node, const std::map<std::string, double>& units) {
  const std::string text = lower_case(trimmed(node.text()));
  const std::size_t end = std::min(text.find_first_not_of("0123456789."), text.size());
  const std::optional<double> number = number_from(text.substr(0, end));
  const auto unit = units.find(std::string(trimmed(text.substr(end))));
  if (!number || *number <= 0 || unit == units.end() || *number * unit->second > 1e6)
    node.refuse("expected an amount such as 1000ms or 256MB");
  return *number * unit->second;
}

// As Hydro shares points out: in whole numbers, with the larger shares last.
std::vector<double> shares_of(double total, const std::vector<ConfigNode>& parts) {
  std::vector<double> shares;
  for (const ConfigNode& part : parts)
    total -= shares.emplace_back(part["score"] ? part["score"].number(0, 1e6) : 0);
  total = std::max(total, 0.0);
  auto left = static_cast<double>(std::ranges::count(shares, 0));
  for (double& share : shares) {
    if (share == 0) total -= share = std::floor(total / left--);
  }
  return shares;
}

// By their ids, if all have one.
std::vector<ConfigNode> in_order_of_ids(std::vector<ConfigNode> nodes) {
  if (std::ranges::all_of(nodes, [](const ConfigNode& node) { return !!node["id"]; }))
    std::ranges::stable_sort(nodes, {}, [](const ConfigNode& node) { return node["id"].number(); });
  return nodes;
}

struct CaseNumbers {
  std::optional<long> subtask{};
  long number = 0;
};

// Of a name such as a3, 2-1 or 3_large. Hydro takes no other for a test's.
std::optional<CaseNumbers> numbers_in(std::string name) {
  constexpr const char* digits = "0123456789";
  if (extension_of(name) == ".in") name.resize(name.size() - 3);
  const auto number_at = [&](std::size_t at) {
    return std::strtol(name.c_str() + at, nullptr, 10);
  };
  const auto is_dash = [&](std::size_t at) { return name[at] == '-' || name[at] == '_'; };
  const std::size_t last = name.find_last_not_of(digits) + 1;
  if (last == name.size()) {
    const std::size_t end = name.find_first_not_of(digits);
    if (end == 0 || end == std::string::npos || !is_dash(end)) return std::nullopt;
    return CaseNumbers{.number = number_at(0)};
  }
  CaseNumbers numbers{.number = number_at(last)};
  if (last >= 2 && is_dash(last - 1)) {
    const std::size_t first = name.find_last_not_of(digits, last - 2) + 1;
    if (first < last - 1) numbers.subtask = number_at(first);
  }
  return numbers;
}

// Hydro looks in no subfolder, and knows fewer namings than we do.
bool is_found_by_hydro(const TestSpec& test) {
  const auto ending_of = [](fs::path file) {
    if (extension_of(file) == ".txt" && file.stem().has_extension()) file = file.stem();
    const std::string ending = extension_of(file);
    return ending.substr(0, ending.find_first_of("0123456789"));
  };
  const std::string input = ending_of(std::get<fs::path>(test.input));
  const std::string answer = ending_of(test.answer.value_or(""));
  const bool has_answer = answer == ".out" || answer == ".ans" ||
                          (answer == ".ou" && fs::path(test.name).has_extension()) ||
                          (answer == ".txt" && test.name.find("input") != std::string::npos);
  return (input == ".in" || input == ".txt") && has_answer &&
         test.name.find('/') == std::string::npos && numbers_in(test.name);
}

class HydroLoader {
 public:
  explicit HydroLoader(Problem& problem)
      : problem_(problem),
        folder_(find_in_package(problem, "testdata").value_or(problem.origin.root)) {
    const std::optional<fs::path> config = find_in_package(problem, folder_ / "config.yaml");
    if (config) config_ = read_yaml(*config);
    for (const fs::path& file : list_folder(folder_)) {
      const std::string name = lower_case(file.filename().native());
      if (name == "config.yml" || (name == "config.yaml" && file != config))
        throw UsageError(shown(file) + " would be ignored; rename it to config.yaml");
      if (name == "config.ini" && !config)
        throw UsageError(shown(file) +
                         " would be ignored; put its limits and scores into config.yaml");
    }
    const auto has = [&](const std::string& key) { return !!config_[key]; };
    if (folder_ == problem.origin.root &&
        std::ranges::none_of(words_of("time memory subtasks cases checker_type"), has))
      config_.refuse(
          "these are not Hydro's settings, and judge knows no others; move the file away");
  }

  void load() {
    const std::string refused =
        "user_extra_files judge_extra_files time_limit_rate memory_limit_rate multi_pass manager "
        "num_processes subType answers langs redirect";
    refuse_keys(config_, refused);
    warn_of_unknown_keys(problem_, config_,
                         refused +
                             " type time memory checker_type checker interactor filename "
                             "subtasks cases detail validator");
    if (const auto file = find_in_package(problem_, "problem.yaml"))
      problem_.title = read_yaml(*file)["title"].text();
    for (const fs::path& file : list_folder(problem_.origin.root)) {
      if (extension_of(file) == ".md") problem_.statement.path = file;
    }
    read_task();
    if (lists("cases")) {
      refuse_keys(config_, "score");
      if (lists("subtasks"))
        problem_.remarks.warnings.push_back(config_["subtasks"].place() +
                                            R"(: not used: "cases" takes its place)");
      problem_.scoring = sum_of({read_subtask(config_, "1", 100, "sum")});
    } else if (lists("subtasks")) {
      read_subtasks();
    } else {
      find_subtasks();
    }
    if (problem_.task.needs_answers() &&
        std::ranges::any_of(problem_.data.tests, [](const TestSpec& test) { return !test.answer; }))
      config_.refuse("every case needs an \"output\"");
    apply_credit_rules();
    problem_.build.rules.defines_online_judge = false;
    problem_.statement.file_folder = "additional_file";
    report_unused_files();
    const std::pair<double, double> limits = limits_.value_or(limits_of(config_, defaults));
    problem_.limits.run.time_s = limits.first;
    problem_.limits.run.memory_mib = std::llround(std::ceil(limits.second));
  }

 private:
  using TimeAndMemory = std::pair<double, double>;
  static constexpr TimeAndMemory defaults{1, 256};

  static TimeAndMemory limits_of(const ConfigNode& node, TimeAndMemory limits) {
    if (node["time"]) limits.first = amount_in(node["time"], {{"", 1e-3}, {"ms", 1e-3}, {"s", 1}});
    if (node["memory"])
      limits.second = amount_in(node["memory"], {{"", 1},
                                                 {"k", 1.0 / 1024},
                                                 {"kb", 1.0 / 1024},
                                                 {"m", 1},
                                                 {"mb", 1},
                                                 {"g", 1024},
                                                 {"gb", 1024}});
    return limits;
  }

  bool lists(const char* key) const { return !config_[key].items().empty(); }

  fs::path data_file(const ConfigNode& name) const {
    return package_file(problem_, folder_ / (name.is_map() ? name.at("file") : name).text(),
                        name.place());
  }

  ProgramPath testlib_tool(const ConfigNode& name) const {
    const fs::path file = data_file(name);
    const std::string text = fs::is_regular_file(file) ? read_file(file, 16 * mebibyte) : "";
    for (const std::string word : {"HYDRO_", "\"user_code", "\"score(", "\"status("}) {
      if (text.find(word) != std::string::npos)
        problem_.remarks.warnings.push_back(
            fmt::format("{} has {}, which only Hydro gives a meaning, so its marks may differ",
                        shown(file), replace_all(word, "\"", "")));
    }
    return {.path = file, .protocol = Protocol::testlib, .credit = {.takes_percent = true}};
  }

  // Of the checkers that we run, only testlib's can give an accepted output less than all.
  void apply_credit_rules() {
    const std::vector<const ProgramPath*> tools = problem_.task.programs();
    if (tools.empty()) return;
    for (Group& group : problem_.scoring.groups) {
      if (tools.front()->protocol == Protocol::testlib) {
        group.needs_full_credit = group.rounds_down = group.scores_when_failed = true;
      } else {
        group.ignores_scores = true;
      }
    }
  }

  void read_task() {
    const std::string type =
        config_["type"] ? config_["type"].one_of({"default", "interactive"}) : "default";
    const std::string checker =
        config_["checker_type"]
            ? config_["checker_type"].one_of({"default", "strict", "testlib", "kattis"})
            : "default";
    if (const std::string name = plain_file_name(config_["filename"]); !name.empty())
      problem_.task.kind = Standard{name + ".in", name + ".out"};
    if (config_["validator"])
      problem_.data.validators.push_back(
          {.path = data_file(config_["validator"]), .protocol = Protocol::testlib});
    if (type == "interactive") {
      problem_.task.kind = Interactive{testlib_tool(config_.at("interactor"))};
    } else if (checker == "testlib" || checker == "kattis") {
      if (const ConfigNode name = config_.at("checker");
          name.is_text() && name.text().find('.') == std::string::npos)
        name.refuse(fmt::format(
            "Hydro takes this from testlib; copy its checkers/{}.cpp here, and name that",
            name.text()));
      problem_.task.checker =
          checker == "testlib"
              ? testlib_tool(config_.at("checker"))
              : ProgramPath{.path = data_file(config_.at("checker")), .protocol = Protocol::kattis};
    } else {
      problem_.checker_options.comparison = {.case_sensitive = true,
                                             .line_sensitive = true,
                                             .exact_lines = checker == "strict",
                                             .trimmed_lines = checker != "strict"};
      if (config_["checker"])
        report_unused(problem_, {data_file(config_["checker"])},
                      "config.yaml gives no checker_type for it");
    }
  }

  void report_unused_files() {
    std::set<fs::path> used;
    for (const TestSpec& test : problem_.data.tests)
      used.insert({std::get<fs::path>(test.input), test.answer.value_or("")});
    for (const char* const key : {"checker", "interactor", "validator"}) {
      if (config_[key]) used.insert(data_file(config_[key]));
    }
    const bool lists_cases = lists("subtasks") || lists("cases");
    std::vector<fs::path> unused = list_files_below(folder_);
    std::erase_if(unused, [&](const fs::path& file) {
      return used.contains(file) ||
             !(looks_like_tool(file) || (lists_cases && looks_like_test(file)));
    });
    report_unused(problem_, unused, "config.yaml does not name it");
  }

  std::size_t add_case(const ConfigNode& node, TimeAndMemory inherited) {
    warn_of_unknown_keys(problem_, node, "input output time memory score id");
    const TimeAndMemory limits = limits_of(node, inherited);
    if (limits_.value_or(limits) != limits)
      node.refuse(
          "its limits differ from another case's; judge has one time and one memory limit for a "
          "problem");
    limits_ = limits;
    const fs::path input = data_file(node.at("input"));
    TestSpec test{.name = input.lexically_relative(folder_), .input = input};
    if (extension_of(test.name) == ".in") test.name.resize(test.name.size() - 3);
    if (node["output"] && node["output"].text() != "/dev/null")
      test.answer = data_file(node["output"]);
    const auto [known, is_new] = indices_.emplace(input, problem_.data.tests.size());
    if (is_new) {
      problem_.data.tests.push_back(std::move(test));
    } else if (problem_.data.tests[known->second].answer != test.answer) {
      node.refuse("another case has this input, but another output");
    }
    return known->second;
  }

  static Group subtask(const std::string& name, double points, const std::string& type,
                       const std::map<std::size_t, double>& shares) {
    Group group{.name = name, .points = points, .test_points = points};
    for (const auto& share : shares) group.tests.push_back(share.first);
    // Hydro does not run such a subtask, since no test can change its score.
    group.counts = points > 0 || type == "sum";
    if (type == "min") return group;
    let_each_test_count(group, type == "sum" ? Aggregate::sum : Aggregate::max);
    if (type == "max") return group;
    group.test_points = 1;
    group.points = 0;
    for (const auto& share : shares) group.points += group.weights.emplace_back(share.second);
    return group;
  }

  Group read_subtask(const ConfigNode& node, const std::string& id, double points,
                     const std::string& type) {
    const std::vector<ConfigNode> cases = in_order_of_ids(node.at("cases").items());
    if (cases.empty()) node.refuse("this subtask has no cases");
    const std::vector<double> scores = shares_of(points, cases);
    const TimeAndMemory limits = limits_of(node, limits_of(config_, defaults));
    std::map<std::size_t, double> shares;
    for (std::size_t i = 0; i < cases.size(); ++i) {
      if (type != "sum") refuse_keys(cases[i], "score");
      shares[add_case(cases[i], limits)] += scores[i];
    }
    return subtask(id, points, type, shares);
  }

  void add_need(Group& group, const ConfigNode& need, const std::vector<Group>& earlier) {
    const auto needed = std::ranges::find(earlier, need.text(), &Group::name);
    if (needed == earlier.end()) need.refuse("this is no earlier subtask's id");
    // One that is not run can fail only by what it needs itself.
    for (const std::string& id : needed->counts ? std::vector{needed->name} : needed->needs) {
      if (std::ranges::count(group.needs, id) == 0) group.needs.push_back(id);
    }
    if (needed->aggregate == Aggregate::max && needed->tests.size() > 1)
      problem_.remarks.warnings.push_back(need.place() +
                                          ": here all cases of that \"max\" subtask must pass; in "
                                          "Hydro, only those that start before one has passed");
  }

  void read_subtasks() {
    const std::vector<ConfigNode> nodes = in_order_of_ids(config_["subtasks"].items());
    if (nodes.size() > max_package_groups)
      config_["subtasks"].refuse(fmt::format("more than {} subtasks", max_package_groups));
    const std::vector<double> points = shares_of(100, nodes);
    std::vector<Group> groups;
    for (const ConfigNode& node : nodes) {
      warn_of_unknown_keys(problem_, node, "cases type score id if time memory");
      const std::string id = node["id"] ? node["id"].text() : std::to_string(groups.size() + 1);
      const std::string type = node["type"] ? node["type"].one_of({"min", "max", "sum"}) : "min";
      Group group = read_subtask(node, id, points[groups.size()], type);
      for (const ConfigNode& need : node["if"].items()) add_need(group, need, groups);
      if (std::ranges::count(groups, id, &Group::name) > 0)
        node.refuse("two subtasks have the id " + id);
      groups.push_back(std::move(group));
    }
    problem_.scoring = sum_of(std::move(groups));
  }

  void find_cases() {
    report_unpaired(problem_, add_paired_tests(problem_, folder_, list_files_below(folder_)));
    if (std::ranges::none_of(problem_.data.tests, is_found_by_hydro)) return;
    std::vector<fs::path> unused;
    for (const TestSpec& test : problem_.data.tests) {
      if (!is_found_by_hydro(test)) unused.push_back(std::get<fs::path>(test.input));
    }
    report_unused(problem_, unused,
                  "Hydro finds only tests such as a1.in with a1.out, and none in a subfolder");
    std::erase_if(problem_.data.tests, std::not_fn(is_found_by_hydro));
    std::ranges::stable_sort(problem_.data.tests, {}, [](const TestSpec& test) {
      const CaseNumbers numbers = numbers_in(test.name).value();
      return std::pair(numbers.subtask.value_or(1), numbers.number);
    });
  }

  // A name such as 2-1 is in subtask 2, which is all or nothing. The others are in 1, and add up.
  void find_subtasks() {
    find_cases();
    std::map<long, std::pair<std::string, std::vector<std::size_t>>> subtasks;
    for (std::size_t i = 0; i < problem_.data.tests.size(); ++i) {
      const std::optional<long> id =
          numbers_in(problem_.data.tests[i].name).value_or(CaseNumbers{}).subtask;
      auto& [type, tests] = subtasks[id.value_or(1)];
      if (tests.empty()) type = id ? "min" : "sum";
      tests.push_back(i);
    }
    const std::vector<double> points = shares_of(100, std::vector<ConfigNode>(subtasks.size()));
    std::vector<Group> groups;
    for (const auto& [id, found] : subtasks) {
      const auto& [type, tests] = found;
      const std::vector<double> scores =
          shares_of(points[groups.size()], std::vector<ConfigNode>(tests.size()));
      std::map<std::size_t, double> shares;
      for (std::size_t i = 0; i < tests.size(); ++i) shares[tests[i]] = scores[i];
      groups.push_back(subtask(std::to_string(id), points[groups.size()], type, shares));
    }
    problem_.scoring = sum_of(std::move(groups));
  }

  Problem& problem_;
  fs::path folder_;  // Its testdata/, or the root if that is all that there is.
  ConfigNode config_;
  std::optional<TimeAndMemory> limits_;
  std::map<fs::path, std::size_t> indices_;  // Of the tests, by their inputs.
};

}  // namespace

void load_hydro(Problem& problem) { HydroLoader(problem).load(); }

}  // namespace judge
