#include "judge/formats/cms/tests.h"

#include <fmt/format.h>
#include <algorithm>
#include <bitset>
#include <functional>
#include <set>
#include "judge/base/error.h"
#include "judge/base/saved_text.h"
#include "judge/base/text.h"
#include "judge/config/numbers.h"
#include "judge/formats/cms/programs.h"
#include "judge/formats/common/package_files.h"
#include "judge/formats/common/unused_files.h"

namespace judge {
namespace {

using Words = std::vector<std::string>;

constexpr std::size_t max_subtasks = 100;

class CmsTestReader {
 public:
  explicit CmsTestReader(Problem& problem)
      : problem_(problem), limit_(shown(problem.origin.root / "gen")) {}

  CmsSubtasks read() && {
    const std::optional<fs::path> cases = find_in_package(problem_, "gen/cases.gen");
    const std::optional<fs::path> file = cases ? cases : find_in_package(problem_, "gen/GEN");
    has_cases_ = cases.has_value();
    if (!cases) {
      if (const auto found = test_maker([&] {
            return preferred_cms_program(problem_, {"gen/validator", "gen/valida"});
          }))
        validators_.declare("default", {*found, {}});
    }
    const std::string text = file ? read_text(*file, 16 * mebibyte) : "";
    int number = 0;
    for (const std::string_view line : lines_of(text)) {
      place_ = fmt::format("{}:{}", shown(file.value()), ++number);
      cases ? read_cases_line(trimmed(line)) : read_gen_line(trimmed(line));
    }
    while (!file && stored("input")) add_test({});
    report_unused_inputs();
    add_tests_of_needs();
    return {std::move(subtasks_), !has_loose_tests_};
  }

 private:
  struct Declared {
    ProgramPath program;
    Words parameters;
  };

  // The generators, or the validators.
  struct Declarations {
    std::map<std::string, Declared> by_name;
    std::string usual;    // The one named "default", or else the first.
    std::string current;  // In this subtask.

    void declare(const std::string& name, Declared declared) {
      by_name[name] = std::move(declared);
      if (!usual.empty() && name != "default") return;
      if (current == usual) current = name;
      usual = name;
    }
  };

  // Looks for a generator or a validator. Only those may reach the whole repository.
  std::optional<ProgramPath> test_maker(const std::function<std::optional<ProgramPath>()>& find) {
    const fs::path boundary = std::exchange(problem_.origin.boundary, problem_.origin.repository);
    std::optional<ProgramPath> program = find();
    if (program && !surroundings_) surroundings_ = cms_surroundings(problem_);
    if (program) program->surroundings = surroundings_;
    problem_.origin.boundary = boundary;
    return program;
  }

  [[noreturn]] void refuse(const std::string& complaint) const {
    throw UsageError(place_ + ": " + complaint);
  }

  static std::string_view before_comment(std::string_view line) {
    return line.substr(0, line.find('#'));
  }

  void read_gen_line(std::string_view line) {
    static const std::map<std::string, std::string> commands{
        {"ST:", "SUBTASK"}, {"COPY:", "COPY"}, {"STDEP:", "STDEP"}, {"STNAME:", "NAME"}};
    const std::string_view comment = line.starts_with('#') ? trimmed(line.substr(1)) : "";
    for (const auto& [start, command] : commands) {
      if (comment.starts_with(start))
        return obey(command, words_of(before_comment(comment.substr(start.size()))));
    }
    const Words words = words_of(before_comment(line));
    if (words.empty()) return;
    if (generators_.usual.empty() && !stored("input")) {
      const auto found = test_maker([&] {
        return find_cms_program(problem_, {"gen/generator", "gen/generatore"});
      });
      if (!found) refuse("there is no gen/generator.*");
      generators_.declare("default", {found.value(), {}});
    }
    generate(generators_.current, words);
  }

  void read_cases_line(std::string_view line) {
    const bool is_command = line.starts_with(':');
    const std::string_view text = before_comment(line.substr(is_command ? 1 : 0));
    Words words = words_of(text);
    if (words.empty()) return;
    if (!is_command || words.front() == "RUN") {
      const std::optional<Words> unquoted = shell_words(std::string(text));
      if (!unquoted) refuse("a quote is not closed");
      words = unquoted.value();
    }
    is_command ? obey(words.front(), {words.begin() + 1, words.end()})
               : generate(generators_.current, words);
  }

  void obey(const std::string& command, const Words& words) {
    // A constraint only checks a generator's arguments, and changes no test.
    if (command == "CONSTRAINT" || (command == "STDEP" && words.empty())) return;
    if (words.empty()) refuse(command + " needs a value");
    const Words rest(words.begin() + 1, words.end());
    if (command == "SUBTASK") {
      const std::optional<double> points = number_from(words.front());
      if (!points || !(*points >= 0 && *points < 1e9)) refuse("expected the subtask's points");
      if (has_loose_tests_) refuse("there are tests before the first subtask; put them into one");
      if (subtasks_.size() == max_subtasks)
        refuse(fmt::format("more than {} subtasks", max_subtasks));
      start_subtask(*points, join(rest, ""));
    } else if (command == "NAME") {
      subtask().name = words.front();
    } else if (command == "STDEP") {
      subtask().needs.insert(subtask().needs.end(), words.begin(), words.end());
    } else if (command == "COPY") {
      add_test(stored("input") ? fs::path() : package_file(problem_, join(words, " "), place_));
    } else if (command == "RUN") {
      generate(words.front(), rest);
    } else if (command != "GEN" && command != "VAL") {
      refuse("unknown command " + command);
    } else if (rest.empty()) {
      (command == "GEN" ? generators_ : validators_).current = words.front();
    } else {
      const auto program = test_maker([&] { return cms_program(problem_, rest.front(), place_); });
      (command == "GEN" ? generators_ : validators_)
          .declare(words.front(), {program.value(), {rest.begin() + 1, rest.end()}});
    }
  }

  void start_subtask(double points, const std::string& name) {
    subtasks_.push_back(
        {.name = name.empty() ? fmt::format("subtask{}", subtasks_.size() + 1) : name,
         .points = points,
         .test_points = points});
    generators_.current = generators_.usual;
    validators_.current = validators_.usual;
  }

  Group& subtask() {
    has_loose_tests_ |= subtasks_.empty();
    if (subtasks_.empty()) start_subtask(100, "");
    return subtasks_.back();
  }

  // The next test's file in input/ or output/.
  std::optional<fs::path> stored(const char* side) const {
    return find_in_package(problem_,
                           fmt::format("{0}/{0}{1}.txt", side, problem_.data.tests.size()));
  }

  void generate(const std::string& name, const Words& arguments) {
    const auto found = generators_.by_name.find(name);
    std::map<std::string, std::string> variables;
    for (std::size_t i = 0; found != generators_.by_name.end() &&
                            i < std::min(arguments.size(), found->second.parameters.size());
         ++i)
      variables[found->second.parameters[i]] = arguments[i];
    if (stored("input")) return add_test({}, variables);
    if (found == generators_.by_name.end())
      refuse(name.empty() ? "there is no :GEN line before this" : "there is no generator " + name);
    const ProgramPath& generator = found->second.program;
    problem_.data.recipes.push_back({.name = fmt::format("{:03}", problem_.data.tests.size()),
                                     .generator = generator,
                                     .arguments = arguments,
                                     .place = place_});
    add_test(Generated{problem_.data.recipes.size() - 1}, variables);
  }

  // A stored input goes before `input`, and only it has a stored answer.
  void add_test(std::variant<fs::path, Generated> input,
                std::map<std::string, std::string> variables = {}) {
    if (problem_.data.tests.size() == max_package_tests)
      refuse(fmt::format("more than {} tests", max_package_tests));
    Group& group = subtask();
    TestSpec test{.name = fmt::format("{:03}", problem_.data.tests.size()),
                  .input = std::move(input)};
    if (const auto file = stored("input")) test.input = *file;
    if (stored("input") || problem_.jury.reference.path.empty()) test.answer = stored("output");
    test.validator_calls.clear();
    if (const auto found = validators_.by_name.find(validators_.current);
        found != validators_.by_name.end()) {
      const auto& [program, parameters] = found->second;
      // cases.gen counts subtasks from 0, and GEN from 1.
      variables.insert({{"INPUT", ValidatorCall::input_file},
                        {"ST_NUM", std::to_string(subtasks_.size() - (has_cases_ ? 1 : 0))},
                        {"ST_NAME", group.name}});
      Words words = parameters.empty() ? Words{"INPUT", "ST_NUM"} : parameters;
      for (std::string& word : words) {
        const auto variable = variables.find(word.substr(word.starts_with('$') ? 1 : 0));
        if (variable != variables.end()) word = variable->second;
      }
      const Words environment{fmt::format("TM_SUBTASK={}", subtasks_.size() - 1),
                              fmt::format("TM_TESTCASE={}", problem_.data.tests.size()),
                              "TM_SUBTASK_NAME=" + group.name};
      limit_.count(words);
      limit_.count(environment);
      test.validator_calls = {{program.path.filename(), words, environment, true}};
      if (std::ranges::count(problem_.data.validators, program.path, &ProgramPath::path) == 0)
        problem_.data.validators.push_back(program);
    } else if (!validators_.current.empty()) {
      refuse("there is no validator " + validators_.current);
    }
    group.tests.push_back(problem_.data.tests.size());
    problem_.data.tests.push_back(std::move(test));
  }

  void report_unused_inputs() {
    std::set<fs::path> used;
    for (const TestSpec& test : problem_.data.tests) {
      if (const auto* const file = std::get_if<fs::path>(&test.input)) used.insert(*file);
    }
    std::vector<fs::path> files = list_folder(find_in_package(problem_, "input").value_or(""));
    std::erase_if(files, [&](const fs::path& file) { return used.contains(file); });
    report_unused(problem_, files,
                  "inputs are numbered from input0.txt without a gap, as far as gen/GEN has tests");
  }

  // For each subtask, those that it depends on at any remove, and itself.
  std::vector<std::bitset<max_subtasks>> dependencies() const {
    const std::size_t count = subtasks_.size();
    std::vector<std::bitset<max_subtasks>> needs(count);
    for (std::size_t i = 0; i < count; ++i) {
      needs[i].set(i);
      for (const std::string& name : subtasks_[i].needs) {
        const auto other = std::ranges::find(subtasks_, name, &Group::name);
        if (name != "*" && other == subtasks_.end()) refuse("no subtask is named " + name);
        name == "*" ? needs[i].set() : needs[i].set(other - subtasks_.begin());
      }
    }
    for (std::size_t via = 0; via < count; ++via) {
      for (auto& row : needs) {
        if (row[via]) row |= needs[via];
      }
    }
    return needs;
  }

  // A subtask that depends on others has their tests too.
  void add_tests_of_needs() {
    const auto needs = dependencies();
    std::vector<std::vector<std::size_t>> own;
    for (Group& group : subtasks_) own.push_back(std::exchange(group.tests, {}));
    for (std::size_t i = 0; i < own.size(); ++i) {
      for (std::size_t other = 0; other < own.size(); ++other) {
        if (needs[i][other]) std::ranges::copy(own[other], std::back_inserter(subtasks_[i].tests));
      }
    }
    for (Group& group : subtasks_) {
      if (group.tests.empty()) refuse(group.name + " has no test");
      if (std::ranges::count(subtasks_, group.name, &Group::name) > 1)
        refuse("two subtasks are named " + group.name);
      group.needs.clear();
    }
  }

  Problem& problem_;
  ExpansionLimit limit_;
  std::string place_;
  bool has_cases_ = false;
  Declarations generators_;
  Declarations validators_;
  std::shared_ptr<const Surroundings> surroundings_;
  std::vector<Group> subtasks_;
  bool has_loose_tests_ = false;
};

}  // namespace

CmsSubtasks read_cms_tests(Problem& problem) { return CmsTestReader(problem).read(); }

}  // namespace judge
