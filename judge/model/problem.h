#pragma once

#include <map>
#include <memory>
#include <optional>
#include <string>
#include <variant>
#include <vector>

#include <algorithm>
#include <array>
#include "judge/base/files.h"
#include "judge/model/credits.h"
#include "judge/model/expectation.h"
#include "judge/model/group.h"
#include "judge/model/limits.h"
#include "judge/model/source.h"
#include "judge/model/task.h"

namespace judge {

// Where a program is on disk: one file, or a folder of several.
struct ProgramPath {
  fs::path path;
  std::string language{};              // If empty, the files' extensions decide.
  std::string entry{};                 // Its main file or class, if not the usual one.
  std::optional<Protocol> protocol{};  // If none, testlib's for a source that includes testlib.h.
  double full_points = 1;              // As in Tool.
  std::vector<fs::path> more_units{};  // Compiled with it, such as a grader that only it needs.
};

// Which side of the time limit a solution shows.
enum class TimeRole { none, fast_enough, too_slow };

// One of the problem's own solutions.
struct Solution {
  std::string name;  // Such as "accepted/linear_check.cpp".
  ProgramPath program;
  std::vector<Expectation> expectations{};
  TimeRole time_role = TimeRole::none;
  std::set<std::string> timed_tests{};  // Whatever its role, it is fast enough on these.
};

inline bool must_pass_every_test(const Solution& solution) {
  return std::ranges::any_of(solution.expectations, [](const Expectation& expectation) {
    return !expectation.tests && expectation.permitted == std::set{Verdict::accepted};
  });
}

// One copy of a recipe's test.
struct Generated {
  std::size_t recipe = 0;  // An index into the problem's recipes.
  int copy = 1;
};

// By a validator's file name or stem; the key "" applies to those that have none. A validator runs
// once for each of its entries. With no entry at all, each runs once without arguments.
// The argument `{input}` stands for the input as a file, and `{env}NAME=value` sets a variable.
using ValidatorArguments = std::multimap<std::string, std::vector<std::string>>;

// Where a test comes from.
struct TestSpec {
  std::string name;
  std::variant<fs::path, Generated> input;
  std::optional<fs::path> answer{};  // If none, the reference's output.
  bool is_sample = false;
  std::vector<std::string> arguments{};
  std::vector<std::string> checker_arguments{};  // After the problem's own.
  ValidatorArguments validator_arguments{};
  std::map<std::string, fs::path> files{};  // For the working folder, by their names there.
  std::string input_hash{};   // What the problem says that a made input's SHA-256 must be,
  std::string answer_hash{};  // and a made answer's.
  // Makes the answer in the place of the reference. An empty path gives an empty answer.
  std::optional<fs::path> solution{};
};

// An example that the problem's own tools must judge rightly.
struct ToolTest {
  TestSpec test;    // Its input is a file.
  fs::path output;  // For the checker. If empty, the validators judge the input.
  bool is_valid = false;
};

// One line of recipes.txt: `count` tests from one generator.
struct Recipe {
  std::string name;
  fs::path generator;
  std::vector<std::string> arguments{};
  int count = 1;
  std::string place{};           // Such as "generators/office/recipes.txt:12".
  std::string language{};        // As in ProgramPath.
  std::string output_file{};     // The file that it writes the input to, if not to stdout.
  std::string optional_files{};  // It may write this + ".in" rather than print, and this + ".ans".
  std::vector<fs::path> more_units{};   // As in ProgramPath.
  std::optional<std::uint64_t> seed{};  // If none, it comes from the test's name.
  int attempts = 1;                     // After a failure, it runs again with the next seed.

  // In the place of a generator: the validator composes the input, and the arguments are a Plan.
  static constexpr const char* composer = "@compose";
  bool is_composed() const { return generator == composer; }

  ProgramPath program() const {
    return {.path = generator, .language = language, .more_units = more_units};
  }
};

// How much room a time limit should leave, and how to infer one that is not given.
struct TimeMargins {
  double above_accepted = 2;    // The limit is at least this × the slowest accepted time.
  double below_too_slow = 1.5;  // A too slow solution needs at least this × the limit.
  double resolution_s = 1;
};

// How judge treats a problem. The defaults are for the user's own; a format that brings other
// people's problems, made under other rules, turns them off.
struct Policy {
  bool is_trusted = true;  // Its programs may include any header, and run where no sandbox works.
  bool checks_tests =
      true;  // Every command validates the inputs, and holds given answers against the reference.
  bool tidies_tests = true;  // Spaces at the ends of lines, and empty last lines, do not count.
  bool assigns_groups =
      true;  // Groups take the tests that meet their conditions, rather than listing them.
  // Slow languages get more time and memory, and stdout and stderr each get the output limit.
  bool has_allowances = true;
  bool expects_full_marks = true;  // Of an accepted solution. Not so once better answers are known.
  bool enforces_advice = true;     // What `verify` finds unwise is a failure, not only a warning.

  static constexpr Policy for_packages() {
    return {.is_trusted = false,
            .checks_tests = false,
            .tidies_tests = false,
            .assigns_groups = false,
            .has_allowances = false,
            .enforces_advice = false};
  }
};

// The only folder of a problem in which judge may write.
struct Workspace {
  fs::path folder;  // testdata/<id>

  fs::path generated() const { return folder / "generated"; }
  fs::path best() const { return folder / "best"; }
  // A recorded answer goes by its input's hash, so it never outlives that input.
  fs::path best_answer(const std::string& input_hash) const {
    return best() / (input_hash.substr(0, 16) + ".ans");
  }
  fs::path lock() const { return folder / "lock.json"; }
};

// A problem's statement in one language.
struct Translation {
  std::string language;  // Such as "en" or "pt-BR".
  fs::path file;
  std::string title{};                // If empty, its first heading, or else the problem's title.
  std::optional<std::string> text{};  // Markdown that the format derives from the file.

  bool is_markdown() const { return extension_of(file) == ".md"; }
};

// A problem as its files describe it, in whatever format. Paths are absolute.
struct Problem {
  std::string id;
  std::string title;
  Credits credits;
  std::string argument;  // What names it on a command line: its id, or a package's path.
  fs::path root;         // Of the project or package.
  fs::path boundary;  // What its links and headers may reach: the root, or the contest around it.
  std::optional<Workspace> workspace;  // If none, the problem is read-only and has no lock.
  Policy policy;

  Limits limits;
  Limits tool_limits = default_tool_limits;
  bool infers_time_limit = false;
  bool lacks_time_limit = false;    // So `limits` has a default,
  bool lacks_memory_limit = false;  // as here.
  TimeMargins margins;
  std::int64_t source_limit_kib = 1024;
  Group scoring;
  std::vector<TestSpec> tests;
  std::vector<ToolTest> tool_tests;
  std::vector<Recipe> recipes;
  std::vector<fs::path> generators;  // All that there are, used or not.
  std::vector<ProgramPath> validators;
  Task<ProgramPath> task;
  std::vector<std::string> checker_arguments;
  ProgramPath reference;
  std::vector<Solution> solutions;

  fs::path statement;                     // The main file, or the folder that has it.
  std::vector<Translation> translations;  // The main one first.
  fs::path sample_folder;                 // May hold what to show of a sample: NAME.interaction.
  std::map<std::string, std::variant<Number, std::string>> constants;  // For the statement.

  std::vector<fs::path> attachments;           // Files and folders that contestants get.
  fs::path solutions_dir;                      // solutions/<id>
  std::vector<fs::path> include_dirs;          // For the problem's own programs.
  std::vector<std::string> allowed_languages;  // Ids; empty allows all.
  std::vector<std::string> hand_in_patterns;   // Globs for students' files, besides the id.
  fs::path stubs_dir;                          // Where a project keeps its included files.
  std::vector<std::string> macros;             // Defined for submissions in C and C++.
  ProgramRules program_rules;
  // Files that the format derives, such as a header of constants, by where programs look for them.
  std::map<fs::path, std::string> derived_files;
  // Added to submissions: by language id or "default", and then by their names beside the source.
  std::map<std::string, std::map<std::string, fs::path>> included_files;
  // If not empty, the "default" files are stubs for several languages. One of those starts the
  // program, and finds the submission under this name.
  std::string solution_stem;

  std::vector<std::string> warnings;  // What was passed over in loading, for the user to know.
  // The warnings about files that look like tests or tools and are not used.
  std::vector<std::string> unused_tests;
  std::shared_ptr<TempDir> unpacked;  // Holds an archive's files.
};

// Whether a file of the problem may be, or may lead to, this path, which has no links in it.
inline bool may_reach(const Problem& problem, const fs::path& real) {
  // An imported problem is still a stranger's, so it keeps to its own folders, unless it has
  // been given a boundary.
  if (problem.workspace && !problem.policy.is_trusted && problem.boundary.empty()) {
    return std::ranges::any_of(
        std::array{"generators", "checkers", "solutions"}, [&](const char* part) {
          return is_within(real, problem.root / part / problem.id) ||
                 (real.parent_path() == problem.root / part && real.extension() == ".h");
        });
  }
  if (is_within(real, problem.root)) return true;
  // What is hidden in a contest's folder, such as .git, is its owner's.
  return !problem.boundary.empty() && is_within(real, problem.boundary) &&
         ("/" + real.lexically_relative(problem.boundary).native()).find("/.") == std::string::npos;
}

}  // namespace judge
