#include <fmt/format.h>

#include <algorithm>
#include <map>
#include <span>

#include "judge/base/error.h"
#include "judge/base/hash.h"
#include "judge/base/text.h"
#include "judge/config/numbers.h"
#include "judge/config/yaml.h"
#include "judge/formats/common/package_files.h"
#include "judge/formats/kattis/data_tree.h"

// Names and seeds are those that BAPCtools gives, so the tests are the same bytes as its own.
namespace judge {
namespace {

constexpr std::int64_t max_count = 100;

const std::vector<std::string> test_keys = words_of(
    "copy generate count match in ans out in.statement ans.statement in.download ans.download "
    "interaction yaml hint desc");

// In the order in which their tests get their numbers.
const std::vector<std::string> declared_parts =
    words_of("sample secret invalid_output invalid_answer invalid_input valid_output");

constexpr const char* folder_keys =
    "data include test_group.yaml testdata.yaml solution random_salt retries visualizer type";

bool declares_folder(const ConfigNode& rule) {
  return rule.is_map() &&
         std::ranges::none_of(test_keys, [&](const std::string& key) { return !!rule[key]; });
}

ConfigNode key_in(const ConfigNode& rule, const char* key) {
  return rule.is_map() ? rule[key] : ConfigNode();
}

// Of `count: 3`, `count: [2, 5]` or `count: 2..=5`.
std::vector<std::int64_t> count_values(const ConfigNode& count) {
  constexpr std::int64_t largest = std::int64_t{1} << 53;
  std::vector<std::int64_t> values;
  if (!count) return {1};
  if (count.is_list()) {
    for (const ConfigNode& item : count.items()) values.push_back(item.integer(-largest, largest));
  } else if (const std::size_t dots = count.text().find("..="); dots != std::string::npos) {
    const double first = number_from(count.text().substr(0, dots)).value_or(NAN);
    const double last = number_from(count.text().substr(dots + 3)).value_or(NAN);
    if (!(std::abs(first) < largest && last - first < max_count))
      count.refuse("expected A..=B, for at most 100 tests");
    for (auto value = std::llround(first); static_cast<double>(value) <= last; ++value)
      values.push_back(value);
  } else {
    for (std::int64_t value = 1; value <= count.integer(1, max_count); ++value)
      values.push_back(value);
  }
  if (values.empty() || std::ssize(values) > max_count) count.refuse("expected 1 to 100 tests");
  return values;
}

// A folder's tests and subfolders, in the order in which they get their numbers.
std::vector<ConfigNode> rules_in(const ConfigNode& folder) {
  std::vector<ConfigNode> rules;
  for (const ConfigNode& item : folder["data"].as_list()) {
    std::vector<ConfigNode> members = item.members();
    if (folder["data"].is_list() && members.size() != 1)
      item.refuse("expected one name with its rule; indent the rule's keys below the name");
    std::ranges::sort(members, {}, &ConfigNode::key);
    rules.insert(rules.end(), members.begin(), members.end());
  }
  return rules;
}

std::size_t count_numbered_tests(const ConfigNode& folder) {
  std::size_t count = 0;
  for (const ConfigNode& rule : rules_in(folder)) {
    if (declares_folder(rule)) {
      count += count_numbered_tests(rule);
    } else if (folder["data"].is_list()) {
      count += count_values(key_in(rule, "count")).size();
    }
  }
  return count;
}

std::string numbered(const std::string& name, std::size_t number, std::size_t last) {
  return fmt::format("{:0{}}{}{}", number, std::to_string(last).size(), name.empty() ? "" : "-",
                     name);
}

// {seed:2} is a seed like any other; its number only changes the command's hash.
std::string with_plain_seed(std::string word) {
  const std::size_t start = word.find("{seed:");
  if (start == std::string::npos) return word;
  const std::size_t colon = word.find(':', start);
  const std::size_t end = word.find_first_not_of("0123456789", colon + 1);
  if (end != std::string::npos && word[end] == '}') word.erase(colon, end - colon);
  return word;
}

// What a rule passes on to those below it.
struct Inherited {
  ConfigNode solution{};
  std::string salt{};
  int attempts = 1;

  Inherited amended_by(const ConfigNode& rule) const {
    Inherited own = *this;
    if (const ConfigNode path = key_in(rule, "solution")) own.solution = path;
    if (const ConfigNode text = key_in(rule, "random_salt")) own.salt = text.text();
    if (const ConfigNode retries = key_in(rule, "retries"))
      own.attempts = static_cast<int>(retries.integer(1, 10'000));
    return own;
  }
};

class DeclaredData {
 public:
  DeclaredData(const Metadata& metadata, Problem& problem)
      : metadata_(metadata),
        problem_(problem),
        file_(package_file(problem, "generators/generators.yaml")),
        root_(read_yaml(file_)),
        limit_(shown(file_)),
        last_number_(count_numbered_tests(root_)) {}

  DataEntry read() {
    // The top may also hold what only aliases refer to.
    warn_of_unknown_keys(
        problem_, root_,
        std::string(folder_keys) + " generators version gitignore_generated parallel");
    warn_of_unknown_keys(problem_, root_["data"],
                         join(declared_parts, " ") + " fuzz testing_tool_test");
    DataEntry data = open_folder(root_, "data");
    const Inherited inherited = Inherited().amended_by(root_);
    for (const std::string& part : declared_parts) {
      // Written files are not placed in data/, where they would hide the stored ones.
      if (const ConfigNode rule = root_["data"][part])
        data.entries.push_back(read_folder(rule, part, file_ / part, inherited));
    }
    return data;
  }

 private:
  static DataEntry open_folder(const ConfigNode& rule, const std::string& name) {
    DataEntry folder{.name = name};
    for (const ConfigNode& member : rule.members()) {
      if (member.key() != "test_group.yaml" && member.key() != "testdata.yaml") continue;
      folder.has_settings_file = !member.members().empty();
      folder.settings = member;
    }
    return folder;
  }

  DataEntry read_folder(const ConfigNode& rule, const std::string& name, const fs::path& path,
                        const Inherited& parent) {
    rule.expect_keys(words_of(folder_keys));
    DataEntry folder = open_folder(rule, name);
    const Inherited inherited = parent.amended_by(rule);
    std::vector<DataEntry> included;
    for (const ConfigNode& key : rule["include"].as_list()) include(key, included);

    const std::vector<ConfigNode> rules = rules_in(rule);
    const bool is_numbered = rule["data"].is_list();
    const std::size_t last_folder = std::ranges::count_if(rules, declares_folder);
    std::size_t folders = 0;
    for (const ConfigNode& child : rules) {
      if (child.key().find('/') != std::string::npos || child.key().starts_with('.') ||
          (child.key().empty() && !is_numbered))
        child.refuse("this cannot be the name of a file");
      if (!declares_folder(child)) {
        add_tests(child, is_numbered, path, inherited.amended_by(child), folder);
        continue;
      }
      const std::string own =
          is_numbered ? numbered(child.key(), ++folders, last_folder) : child.key();
      DataEntry below = read_folder(child, own, path / own, inherited);
      if (below.count_tests() > 0) folder.entries.push_back(std::move(below));
    }

    std::ranges::move(included, std::back_inserter(folder.entries));
    std::ranges::stable_sort(folder.entries, {}, &DataEntry::name);
    const auto repeats = std::unique(
        folder.entries.begin(), folder.entries.end(), [&](const DataEntry& a, const DataEntry& b) {
          if (a.name == b.name && (!a.test || !b.test || a.test->name != b.test->name))
            rule.refuse("two different tests would be named " + a.name);
          return a.name == b.name;
        });
    folder.entries.erase(repeats, folder.entries.end());
    known_.emplace(rule.key(), folder);
    return folder;
  }

  // All the tests of an earlier rule, at any depth.
  void include(const ConfigNode& key, std::vector<DataEntry>& tests) {
    if (known_.count(key.text()) != 1)
      key.refuse("expected the name of exactly one earlier test or group");
    for (std::vector pending{&known_.find(key.text())->second}; !pending.empty();) {
      DataEntry& entry = *pending.back();
      pending.pop_back();
      for (DataEntry& below : entry.entries) pending.push_back(&below);
      if (!entry.test) continue;
      count_test(key);
      limit_.count(entry.test->name);
      tests.push_back(entry);
    }
  }

  void count_test(const ConfigNode& rule) {
    if (++tests_ > max_package_tests)
      rule.refuse(fmt::format("more than {} tests", max_package_tests));
  }

  void add_tests(const ConfigNode& rule, bool is_numbered, const fs::path& path,
                 const Inherited& inherited, DataEntry& folder) {
    const ConfigNode count = key_in(rule, "count");
    const std::vector<std::int64_t> values = count_values(count);
    const auto [least, greatest] = std::ranges::minmax(values);
    const bool is_range = greatest - least + 1 == std::ssize(values);
    const std::size_t width =
        is_range ? std::max(std::to_string(least).size(), std::to_string(greatest).size()) : 0;
    for (const std::int64_t value : values) {
      count_test(rule);
      std::string name = is_numbered ? numbered(rule.key(), ++number_, last_number_) : rule.key();
      if (count) name += fmt::format("-{:0{}}", value, width);
      limit_.count((path / name).native());
      DataEntry entry =
          read_test(rule, path / name, count ? std::optional(value) : std::nullopt, inherited);
      known_.emplace(rule.key(), entry);
      if (entry.test) folder.entries.push_back(std::move(entry));
    }
  }

  // Written text goes before a copied file, and that before what a generator makes.
  std::optional<fs::path> given_file(const ConfigNode& rule, const fs::path& stem,
                                     const char* ending) {
    if (const ConfigNode text = key_in(rule, ending)) {
      limit_.count(text.text());
      const fs::path file = fs::path(stem).concat(".").concat(ending);
      const bool is_ended = text.text().empty() || text.text().ends_with('\n');
      problem_.build.derived_files[file] = text.text() + (is_ended ? "" : "\n");
      return file;
    }
    std::string copied = key_in(rule, "copy").text();
    if (rule.is_text() && rule.text().ends_with(".in"))
      copied = rule.text().substr(0, rule.text().size() - 3);
    if (copied.empty()) return std::nullopt;
    return find_in_package(problem_, fmt::format("generators/{}.{}", copied, ending));
  }

  DataEntry read_test(const ConfigNode& rule, const fs::path& stem,
                      std::optional<std::int64_t> count, const Inherited& inherited) {
    if (rule.is_map()) {
      std::vector<std::string> keys = test_keys;
      keys.insert(keys.end(), {"solution", "random_salt", "retries", "visualizer"});
      rule.expect_keys(keys);
    }
    DataEntry entry{.name = stem.filename(), .output = given_file(rule, stem, "out").value_or("")};
    TestSpec test{.name = stem, .input = {}, .answer = given_file(rule, stem, "ans")};
    const ConfigNode command = rule.is_map() ? rule["generate"] : rule;
    if (const std::optional<fs::path> input = given_file(rule, stem, "in")) {
      test.input = *input;
      if (key_in(rule, "generate"))
        problem_.remarks.warnings.push_back(command.place() +
                                            ": not used: this test's input is given");
    } else if (command) {
      test.input = Generated{problem_.data.recipes.size()};
      problem_.data.recipes.push_back(read_recipe(command, entry.name, count, inherited));
    } else if (key_in(rule, "in.statement") || key_in(rule, "interaction") ||
               given_file(rule, stem, "interaction") || given_file(rule, stem, "in.statement")) {
      return entry;  // Only for the statement.
    } else {
      rule.refuse(
          R"(this test has no input; give it "generate", "in", or a "copy" of a file that exists)");
    }

    entry.settings = key_in(rule, "yaml");
    if (entry.settings.is_text())
      entry.settings.refuse("write this as keys with values, not as text");
    if (!entry.settings) {
      if (const auto file = given_file(rule, stem, "yaml")) {
        entry.settings = metadata_.constants.read_settings(*file);
        problem_.remarks.settings_files.insert(*file);
      }
    }
    if (!test.answer &&
        (metadata_.is_interactive || metadata_.is_multi_pass || !metadata_.answer_is_output)) {
      test.solution = fs::path();
    } else if (inherited.solution) {
      test.solution = package_file(problem_, fs::path(inherited.solution.text()).relative_path(),
                                   inherited.solution.place());
    }
    entry.test = std::move(test);
    return entry;
  }

  Recipe read_recipe(const ConfigNode& rule, const std::string& name,
                     std::optional<std::int64_t> count, const Inherited& inherited) {
    std::string command = metadata_.constants.substituted(rule.text());
    if (count) command = replace_all(command, "{count}", std::to_string(*count));
    const auto words = shell_words(command).value_or(std::vector<std::string>());
    if (words.empty())
      rule.refuse("expected a generator and its arguments, with every quote closed");
    limit_.count(words);
    limit_.count(inherited.salt);
    Recipe recipe{.name = name, .generator = {}, .place = rule.place()};
    for (const std::string& word : std::span(words).subspan(1))
      recipe.arguments.push_back(replace_all(with_plain_seed(word), "{name}", "testcase"));
    const std::string digest = sha512(
        fmt::format("{}{}{}", inherited.salt,
                    count && *count != 1 ? fmt::format(":{}", *count - 1) : "", trimmed(command)));
    recipe.seed = std::stoul(digest.substr(digest.size() - 8), nullptr, 16) % (1U << 31);
    recipe.attempts = inherited.attempts;
    recipe.optional_files = "testcase";
    recipe.generator = generator_named(words.front(), rule);
    return recipe;
  }

  // Headers and modules come along by themselves, as with any program.
  ProgramPath generator_named(const std::string& name, const ConfigNode& rule) {
    std::vector<std::string> files = root_["generators"][name].texts();
    limit_.count(files);
    if (files.empty()) files = {name};
    ProgramPath generator{package_file(problem_, "generators/" + files.front(), rule.place())};
    if (generator.path.extension() == ".sh") generator.language = shell_language;
    for (const std::string& file : std::span(files).subspan(1)) {
      if (extension_of(file) == extension_of(generator.path) && extension_of(file) != ".py")
        generator.more_units.push_back(package_file(problem_, "generators/" + file, rule.place()));
    }
    return generator;
  }

  const Metadata& metadata_;
  Problem& problem_;
  fs::path file_;
  ConfigNode root_;
  ExpansionLimit limit_;
  std::size_t last_number_;
  std::size_t number_ = 0;
  std::size_t tests_ = 0;
  std::multimap<std::string, DataEntry> known_;  // By their keys, for `include`.
};

}  // namespace

DataEntry read_declared_data(const Metadata& metadata, Problem& problem) {
  return DeclaredData(metadata, problem).read();
}

}  // namespace judge
