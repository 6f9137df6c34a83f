#include "judge/formats/kattis/data_folder.h"

#include <fmt/format.h>

#include <algorithm>
#include <map>
#include <set>

#include "judge/base/error.h"
#include "judge/base/text.h"
#include "judge/formats/kattis/data_tree.h"

namespace judge {
namespace {

constexpr std::string_view group_keys =
    "on_reject grading grader_flags accept_score reject_score range max_score score_aggregation "
    "require_pass";

// A misspelt key here could change verdicts, so an unknown one is an error.
void check_settings(const ConfigNode& settings) {
  static const std::vector<std::string> known = words_of(
      std::string(group_keys) +
      " args input_validator_args input_validator_flags output_validator_args "
      "output_validator_flags input_visualizer_args output_visualizer_args full_feedback hint "
      "description");
  for (const ConfigNode& entry : settings.members()) {
    if (entry.key().starts_with("static_valid"))
      entry.refuse("static validators are not supported");
    if (entry.key() == "scoring" || (entry.key() == "grading" && entry.is_map())) {
      entry.refuse(
          "this form from an early draft is not supported; use max_score, "
          "score_aggregation and require_pass");
    }
  }
  settings.expect_keys(known);
}

ValidatorCalls validator_calls_of(const ConfigNode& value) {
  if (!value.is_map()) return {{"", value.words()}};
  if (value["name"] && value["flags"])
    return {{value["name"].text(), value["flags"].words()}, {"", {}}};
  ValidatorCalls calls{ValidatorCall{}};
  for (const ConfigNode& entry : value.members()) calls.push_back({entry.key(), entry.words()});
  return calls;
}

// What a test or a folder inherits, with its own settings in the place of its parent's.
TestSpec with_settings(TestSpec test, const ConfigNode& settings) {
  check_settings(settings);
  for (const ConfigNode& entry : settings.members()) {
    if (entry.key() == "args") {
      test.arguments = entry.words();
    } else if (entry.key().starts_with("input_validator_")) {
      test.validator_calls = validator_calls_of(entry);
    } else if (entry.key().starts_with("output_validator_")) {
      test.checker_options = {.arguments = entry.is_map() ? entry["flags"].words() : entry.words()};
    }
  }
  return test;
}

// A folder's settings may be only in data/, or only in generators.yaml.
void fill_in_settings(DataEntry& folder, const DataEntry& other) {
  if (!folder.has_settings_file) {
    folder.has_settings_file = other.has_settings_file;
    folder.settings = other.settings;
  }
  std::map<std::string_view, const DataEntry*> twins;
  for (const DataEntry& below : other.entries) {
    if (!below.test) twins[below.name] = &below;
  }
  for (DataEntry& below : folder.entries) {
    if (!below.test && twins.contains(below.name)) fill_in_settings(below, *twins[below.name]);
  }
}

// BAPCtools' users keep most tests out of their repositories, so data/ may hold all, some or none.
void complete_from_generators(DataEntry& data, const Metadata& metadata, Problem& problem) {
  const fs::path file = problem.origin.root / "generators/generators.yaml";
  if (!fs::exists(file)) return;
  const auto count_in = [](const DataEntry* part) {
    return part != nullptr ? part->count_tests() : 0;
  };
  DataEntry declared;
  try {
    declared = read_declared_data(metadata, problem);
  } catch (const UsageError& error) {
    if (count_in(data.find("secret")) == 0) throw;
    problem.remarks.warnings.push_back(
        fmt::format("{}; so judge cannot tell whether data/ has all the tests", error.what()));
  }
  fill_in_settings(data, declared);
  fill_in_settings(declared, data);
  for (DataEntry& part : declared.entries) {
    const std::size_t stored = count_in(data.find(part.name));
    if (stored >= part.count_tests()) continue;
    if (stored > 0) {
      problem.remarks.warnings.push_back(
          fmt::format("{} is not used: it has {}, and {} declares {}",
                      shown(problem.origin.root / "data" / part.name), count_of(stored, "test"),
                      shown(file), part.count_tests()));
    }
    data.settings = declared.settings;
    std::erase_if(data.entries, [&](const DataEntry& entry) { return entry.name == part.name; });
    data.entries.push_back(std::move(part));
  }
}

class DataReader {
 public:
  DataReader(const Metadata& metadata, Problem& problem)
      : metadata_(metadata), problem_(problem), limit_(shown(problem.origin.root / "data")) {}

  DataFolder read(const DataEntry& tree) {
    DataFolder data = open_folder(tree, "data");
    const TestSpec inherited = with_settings({}, tree.settings);
    for (const std::string part : data_parts) {
      const DataEntry none;
      const DataEntry* const entry = tree.find(part);
      TestSpec start = inherited;
      start.is_sample = part == "sample";
      DataFolder folder = read_folder(entry != nullptr ? *entry : none, part, start);
      if (folder.end_test > folder.first_test) data.folders.push_back(std::move(folder));
    }
    data.end_test = problem_.data.tests.size();
    drop_unused_recipes();
    warn_of_unknown_validators();
    return data;
  }

 private:
  DataFolder open_folder(const DataEntry& entry, const std::string& name) const {
    return {
        .name = name,
        .path = name == "data" ? problem_.origin.root / name : problem_.origin.root / "data" / name,
        .has_settings_file = entry.has_settings_file,
        .settings = entry.settings,
        .first_test = problem_.data.tests.size()};
  }

  DataFolder read_folder(const DataEntry& entry, const std::string& name, const TestSpec& parent) {
    DataFolder folder = open_folder(entry, name);
    const TestSpec inherited = with_settings(parent, entry.settings);
    for (const DataEntry& below : entry.entries) {
      const std::string child = fmt::format("{}/{}", name, below.name);
      if (below.test) {
        add_test(below, test_of(below, *below.test, child, inherited));
      } else {
        folder.folders.push_back(read_folder(below, child, inherited));
      }
    }
    folder.end_test = problem_.data.tests.size();
    if (folder.end_test == folder.first_test && !problem_.policy.needs_only_samples &&
        (name.starts_with("secret") || name.starts_with("sample/")))
      throw UsageError(shown(folder.path) + " has no tests: each needs NAME.in and NAME.ans");
    return folder;
  }

  TestSpec test_of(const DataEntry& entry, TestSpec test, const std::string& name,
                   const TestSpec& inherited) {
    TestSpec settings = with_settings(inherited, entry.settings);
    for (const std::string& key : words_of(group_keys)) {
      if (entry.settings[key])
        problem_.remarks.warnings.push_back(entry.settings[key].place() +
                                            ": not used: only a group can have this key");
    }
    // Settings that generators.yaml holds still have their constants in them.
    const auto substituted = [&](std::vector<std::string> words) {
      for (std::string& word : words) word = metadata_.constants.substituted(word);
      limit_.count(words);
      return words;
    };
    test.name = name;
    test.is_sample = inherited.is_sample;
    test.arguments = substituted(settings.arguments);
    if (settings.checker_options)
      test.checker_options = {.arguments = substituted(settings.checker_options->arguments)};
    test.validator_calls = std::move(settings.validator_calls);
    for (ValidatorCall& call : test.validator_calls) {
      limit_.count(call.validator);
      std::ranges::copy(test.arguments, std::back_inserter(call.arguments));
      call.arguments = substituted(std::move(call.arguments));
    }
    return test;
  }

  void add_test(const DataEntry& entry, TestSpec test) {
    const bool is_judged = test.is_sample || test.name.starts_with("secret/");
    if (test.is_sample && test.answer && !entry.output.empty() && problem_.task.has_one_output())
      problem_.data.tool_tests.push_back({test, entry.output, true});
    if (!is_judged) return add_tool_test(entry, std::move(test));

    const fs::path* const input = std::get_if<fs::path>(&test.input);
    if (input != nullptr && is_within(*input, problem_.origin.root / "data") && !test.answer)
      throw UsageError(fmt::format("{} has no answer: add {}.ans", shown(*input), entry.name));
    problem_.data.tests.push_back(std::move(test));
  }

  void add_tool_test(const DataEntry& entry, TestSpec test) {
    const bool is_of_input = test.name.starts_with("invalid_input/");
    const bool is_valid = test.name.starts_with("valid_output/");
    if (std::holds_alternative<fs::path>(test.input) &&
        (is_of_input || (test.answer && !entry.output.empty()))) {
      problem_.data.tool_tests.push_back(
          {std::move(test), is_of_input ? "" : entry.output, is_valid});
    } else {
      problem_.remarks.warnings.push_back(
          fmt::format("{} is not used: a test of a validator needs {}, given as they are",
                      shown(problem_.origin.root / "data" / test.name),
                      is_of_input ? "its input's bytes" : "NAME.in, NAME.ans and NAME.out"));
    }
  }

  // Those of tests that are stored, so that their generators need not even build.
  void drop_unused_recipes() {
    std::vector<Recipe> used;
    for (TestSpec& test : problem_.data.tests) {
      auto* const generated = std::get_if<Generated>(&test.input);
      if (generated != nullptr)
        used.push_back(problem_.data.recipes.at(std::exchange(generated->recipe, used.size())));
    }
    problem_.data.recipes = std::move(used);
  }

  void warn_of_unknown_validators() {
    std::set<std::string> names;
    for (const TestSpec& test : problem_.data.tests) {
      for (const ValidatorCall& call : test.validator_calls) names.insert(call.validator);
    }
    names.erase("");
    for (const ProgramPath& validator : problem_.data.validators) {
      names.erase(validator.path.filename());
      names.erase(validator.path.stem());
    }
    for (const std::string& name : names) {
      problem_.remarks.warnings.push_back(fmt::format(
          "{}: the arguments for \"{}\" are not used: no input validator that runs has this name",
          shown(problem_.origin.root / "data"), name));
    }
  }

  const Metadata& metadata_;
  Problem& problem_;
  ExpansionLimit limit_;
};

}  // namespace

DataFolder read_data_folder(const Metadata& metadata, Problem& problem) {
  DataEntry tree = read_stored_data(metadata.constants, problem);
  complete_from_generators(tree, metadata, problem);
  return DataReader(metadata, problem).read(tree);
}

}  // namespace judge
