#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <map>
#include <numeric>

#include "judge/base/saved_text.h"
#include "judge/base/text.h"
#include "judge/config/yaml.h"
#include "judge/formats/common/inlined.h"
#include "judge/formats/kattis/write_parts.h"
#include "judge/formats/writing/subtasks.h"
#include "judge/problem/statement/own_file.h"

namespace judge {
namespace {

// The format orders names byte by byte, so numbers need the same width.
std::string numbered(std::size_t index, std::size_t count, const std::string& name) {
  const std::string number = fmt::format("{:0{}}", index + 1, std::to_string(count).size());
  return name.empty() ? number : number + "-" + replace_all(plain_name(name), ".", "_");
}

// The tests of a folder are all worth the same, so a subtask with weights becomes several.
std::vector<Group> without_weights(const std::vector<Group>& subtasks) {
  std::vector<Group> even;
  for (const Group& subtask : subtasks) {
    if (subtask.weights.empty()) {
      even.push_back(subtask);
      continue;
    }
    const std::vector<double> points = points_of_tests(subtask);
    std::map<double, std::vector<std::size_t>> by_points;
    for (std::size_t i = 0; i < points.size(); ++i)
      by_points[points[i]].push_back(subtask.tests[i]);
    for (const auto& [each, tests] : by_points) {
      Group& part = even.emplace_back(subtask);
      part.aggregate = Aggregate::sum;
      part.tests = tests;
      part.weights.clear();
      part.test_points = each;
      part.points = each * static_cast<double>(tests.size());
    }
  }
  return even;
}

// Every subtask gets a folder with all of its tests, samples included, so that a failed test costs
// what it costs in the original. A test that is already somewhere else becomes a link.
class DataWriter {
 public:
  DataWriter(PackageDraft& draft, std::function<bool(const Group&)> splits)
      : draft_(draft), tests_(draft.suite.tests), splits_(std::move(splits)) {}

  GroupFolders write() {
    write_samples();
    is_pass_fail(draft_) ? write_pass_fail() : write_groups();
    for (std::size_t i = 0; i < tests_.size(); ++i) {
      if (!placed_.contains(i)) draft_.leave_out(tests_[i].label.name, "it counts in no group");
    }
    return folders_;
  }

 private:
  void write_samples() {
    std::map<std::string, fs::path> lone = draft_.interactions();
    const std::vector<std::size_t> samples = draft_.samples();
    const std::size_t count = samples.size() + lone.size();
    std::vector<std::size_t> shown_tests;
    for (const std::size_t test : samples) {
      const auto interaction = lone.extract(fs::path(tests_[test].label.name).filename());
      // Without a conversation to show, systems would show the interactor's input.
      if (!interaction && !draft_.suite.task.has_one_output() && draft_.problem.origin.workspace) {
        draft_.warn(
            fmt::format("{0} is not shown as a sample; write its conversation in {1}.interaction",
                        tests_[test].label.name,
                        shown(draft_.problem.origin.workspace->folder / tests_[test].label.name)));
        continue;
      }
      const std::string base = "data/sample/" + numbered(shown_tests.size(), count, "");
      place(shown_tests.emplace_back(test), base);
      if (interaction) draft_.write(base + ".interaction", read_text(interaction.mapped()));
      if (!is_legacy(draft_)) write_stand_ins(tests_[test], base, !interaction.empty());
    }
    std::size_t next = shown_tests.size();
    for (const auto& [name, file] : lone)
      draft_.write("data/sample/" + numbered(next++, count, "") + ".interaction", read_text(file));
    if (shown_tests.empty()) return;
    Yaml settings;
    if (is_legacy(draft_) && !is_pass_fail(draft_)) {
      // Some systems take no "inf".
      settings = {{"grader_flags", "first_error"},
                  {"accept_score", 0},
                  {"range", draft_.credit == Credit::points ? "0 1000000000000" : "0 0"}};
    }
    write_settings("sample", shown_tests, 0, settings);
  }

  // What contestants see and download in the place of a sample's files.
  void write_stand_ins(const TestCase& test, const std::string& base, bool has_interaction) {
    if (has_interaction) {
      draft_.write(base + ".in.download", test.input.text());
      draft_.write(base + ".ans.download", test.answer.text());
    }
    const Problem& problem = draft_.problem;
    for (const char* const ending :
         {".in.statement", ".ans.statement", ".in.download", ".ans.download"}) {
      const fs::path file =
          problem.statement.sample_folder / (fs::path(test.label.name).filename() += ending);
      if (problem.statement.sample_folder.empty() || !fs::exists(file)) continue;
      draft_.write(base + ending, read_file(own_file(problem, file)));
      draft_.taken_files.insert(file);
    }
  }

  void write_pass_fail() {
    const bool has_only_samples = placed_.size() == tests_.size();
    std::vector<std::size_t> secret;
    for (std::size_t i = 0; i < tests_.size(); ++i) {
      if (has_only_samples || !placed_.contains(i)) place_secret(secret.emplace_back(i), "secret");
    }
    write_settings("secret", secret, 0, {});
  }

  void write_groups() {
    const std::vector<Group> groups = without_weights(draft_.subtasks);
    double total = 0;
    for (std::size_t i = 0; i < groups.size(); ++i) {
      const Group& group = groups[i];
      const std::string folder = "secret/" + numbered(i, groups.size(), group.name);
      write_group(group, folder);
      total += group.points;
      for (const Group* const original : shown_groups(draft_.suite.scoring)) {
        if (subtask_name(original->name) == group.name && original->points == group.points &&
            std::ranges::is_permutation(original->tests, group.tests))
          folders_[original] = folder;
      }
    }
    if (!is_legacy(draft_))
      return write_settings("secret", {}, 0,
                            {{"max_score", max_score(total)}, {"score_aggregation", "sum"}});
    Yaml settings{
        {"on_reject", "continue"}, {"range", range_to(total)}, {"grader_flags", "ignore_sample"}};
    write_settings("", {}, 0, settings);
    settings["grader_flags"] = "first_error accept_if_any_accepted";
    write_settings("secret", {}, 0, settings);
  }

  void write_group(const Group& group, const std::string& folder) {
    // A mean, unlike a sum of thirds, comes to exactly the group's points.
    const bool is_mean =
        is_legacy(draft_) && adds_tests_up(group) && draft_.credit != Credit::points;
    const double scale = is_mean ? group.points : group.test_points;
    const Yaml settings = is_legacy(draft_) ? legacy_settings(group, is_mean, scale)
                                            : settings_of_2025(group, folder);
    const bool is_split = splits_ && splits_(group);
    write_settings(folder, is_split ? std::vector<std::size_t>() : group.tests, scale, settings);
    for (const std::size_t test : group.tests) {
      const std::string own = is_split ? folder + "/" + numbered(test, tests_.size(), "") : folder;
      place_secret(test, own);
      if (is_split) write_settings(own, {test}, scale, {{"accept_score", scale}});
    }
  }

  static std::string range_to(double points) { return fmt::format("0 {}", points); }

  Yaml legacy_settings(const Group& group, bool is_mean, double scale) const {
    require_no_needs(draft_, group);
    Yaml settings{
        {"on_reject", "continue"}, {"accept_score", scale}, {"range", range_to(group.points)}};
    if (group.is_custom) {
      if (group.stops_at_failure) settings["on_reject"] = "break";
      settings["grading"] = "custom";
      settings["grader_flags"] = yaml_words(draft_, group.grader_arguments);
    } else if (group.aggregate == Aggregate::min) {
      settings["on_reject"] = "break";
      settings["grader_flags"] = "min";
    } else {
      const char* const mode = is_mean || group.aggregate == Aggregate::average ? "avg"
                               : group.aggregate == Aggregate::sum              ? "sum"
                                                                                : "max";
      settings["grader_flags"] = fmt::format("{} accept_if_any_accepted", mode);
    }
    if (std::isinf(scale)) settings.erase("accept_score");
    return settings;
  }

  static Yaml max_score(double points) {
    return std::isinf(points) ? Yaml("unbounded") : Yaml(std::round(points));
  }

  Yaml settings_of_2025(const Group& group, const std::string& folder) {
    if (std::abs(group.points - std::round(group.points)) > 1e-9)
      draft_.refuse(fmt::format(
          "tests of the group {} are worth {:g} points, and the format allows only whole numbers",
          group.name, group.points));
    const bool is_whole = !adds_tests_up(group) && draft_.credit == Credit::none;
    Yaml settings{{"max_score", max_score(group.points)},
                  {"score_aggregation", is_whole               ? "pass-fail"
                                        : adds_tests_up(group) ? "sum"
                                                               : "min"}};
    for (const std::string& need : group.needs) {
      if (!requirable_.contains(need))
        draft_.refuse(
            fmt::format("the group {} needs {}, and in the format only a group that is all or "
                        "nothing can be needed",
                        group.name, need));
      settings["require_pass"].push_back(requirable_.at(need));
    }
    if (is_whole) requirable_[group.name] = folder;
    return settings;
  }

  // `scale` is what one of the folder's tests is worth.
  void write_settings(const std::string& folder, const std::vector<std::size_t>& tests,
                      double scale, Yaml settings) const {
    if (!is_legacy(draft_)) {
      const std::vector<std::string> arguments = unadapted_arguments(draft_);
      if (!arguments.empty()) settings["output_validator_args"] = arguments;
    } else if (!tests.empty()) {
      const CheckerOptions& options = tests_[tests.front()].checker_options;
      for (const std::size_t test : tests) {
        if (tests_[test].checker_options != options)
          draft_.refuse(
              tests_[test].label.name +
              " gives the checker other arguments than its group, which needs --format 2025-09");
      }
      std::vector<std::string> flags;
      if (has_arguments_by_test_) flags = options.words();
      if (passes_scale_) flags.push_back(fmt::format("{}", std::isinf(scale) ? 0 : scale));
      if (!flags.empty()) settings["output_validator_flags"] = yaml_words(draft_, flags);
    }
    if (settings.empty()) return;
    draft_.write(
        fs::path("data") / folder / (is_legacy(draft_) ? "testdata.yaml" : "test_group.yaml"),
        yaml_text(settings));
  }

  void place_secret(std::size_t test, const std::string& folder) {
    const std::string name = replace_all(tests_[test].label.name, "/", "-").substr(0, 200);
    place(test, "data/" + folder + "/" + numbered(test, tests_.size(), name));
  }

  // `base` lacks the endings .in and .ans.
  void place(std::size_t index, const std::string& base) {
    const TestCase& test = tests_[index];
    if (draft_.suite.task.is_output_only())
      save_file(draft_.root / "submissions/accepted/answers" / (base.substr(5) + ".ans"),
                test.answer.open());
    Yaml settings;
    if (!test.arguments.empty()) settings["args"] = test.arguments;
    if (!is_legacy(draft_) && has_arguments_by_test_)
      settings["output_validator_args"] = test.checker_options.words();
    if (const auto note = descriptions_.find(test.label.name); note != descriptions_.end()) {
      const std::string text = read_text(note->second);
      if (is_legacy(draft_)) {
        draft_.write(base + ".desc", text);
      } else {
        settings["description"] = printable_lines(trimmed(text));
      }
      draft_.taken_files.insert(note->second);
    }
    if (!settings.empty()) draft_.write(base + ".yaml", yaml_text(settings));
    for (const auto& [name, file] : test.files)
      save_file(draft_.root / (base + ".files") / name, file.open());

    const auto [original, is_new] = placed_.emplace(index, base);
    if (is_new) return draft_.write_test(index, base + ".in", base + ".ans");
    const fs::path folder = fs::path(base).parent_path();
    fs::create_directories(draft_.root / folder);
    const std::string target = original->second.lexically_relative(folder);
    for (const char* const ending : {".in", ".ans"})
      fs::create_symlink(target + ending, draft_.root / (base + ending));
    draft_.inputs[base + ".in"] = index;
  }

  PackageDraft& draft_;
  const std::vector<TestCase>& tests_;
  std::function<bool(const Group&)> splits_;
  std::map<std::size_t, fs::path> placed_;
  std::map<std::string, fs::path> descriptions_ = draft_.descriptions();
  const bool has_arguments_by_test_ = draft_.has_arguments_by_test();
  const bool passes_scale_ = passes_scale(draft_);
  GroupFolders folders_;
  std::map<std::string, std::string> requirable_{{"sample", "sample"}};  // Folders, by group.
};

}  // namespace

GroupFolders write_kattis_tests(PackageDraft& draft,
                                const std::function<bool(const Group&)>& splits) {
  return DataWriter(draft, splits).write();
}

}  // namespace judge
