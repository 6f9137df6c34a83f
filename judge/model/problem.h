#pragma once

#include <set>
#include <string>
#include <vector>

#include "judge/model/group.h"
#include "judge/model/jury.h"
#include "judge/model/limits.h"
#include "judge/model/presentation.h"
#include "judge/model/task.h"
#include "judge/model/test_data.h"

namespace judge {

// How much room a time limit should leave, and how to infer one that is not given.
struct TimeMargins {
  double above_accepted = 2;    // The limit is at least this × the slowest accepted time.
  double below_too_slow = 1.5;  // A too slow solution needs at least this × the limit.
  double resolution_s = 1;
};

struct ProblemLimits {
  Limits run;
  Limits tools = default_tool_limits;
  bool infers_time = false;   // From the jury's solutions.
  bool lacks_time = false;    // So `run` has a default,
  bool lacks_memory = false;  // as here.
  TimeMargins margins;
};

// A test with such a name keeps its input's white space.
inline constexpr std::string_view raw_test_ending = ".raw";

// How judge treats a problem. The defaults are for the user's own; a format that brings other
// people's problems, made under other rules, turns them off.
struct Policy {
  // Every command validates the inputs, and holds given answers against the reference.
  bool checks_tests = true;
  bool tidies_tests = true;  // Spaces at the ends of lines, and empty last lines, do not count.
  // Groups take the tests that meet their conditions, rather than listing them.
  bool assigns_groups = true;
  // Slow languages get more time and memory, and stdout and stderr each get the output limit.
  bool has_allowances = true;
  bool expects_full_marks = true;  // Of an accepted solution. Not so once better answers are known.
  bool enforces_advice = true;     // What `verify` finds unwise is a failure, not only a warning.
  bool is_exercise = false;        // So it needs no statement, validator or solution.
  // For a command that grades nothing: a reader may pass over the hidden tests.
  bool needs_only_samples = false;

  bool tidies(std::string_view test) const {
    return tidies_tests && !test.ends_with(raw_test_ending);
  }

  static constexpr Policy for_packages() {
    return {.checks_tests = false,
            .tidies_tests = false,
            .assigns_groups = false,
            .has_allowances = false,
            .enforces_advice = false};
  }

  static constexpr Policy for_exercises() {
    return {.checks_tests = false,
            .tidies_tests = false,
            .enforces_advice = false,
            .is_exercise = true};
  }
};

// What was read of a problem, and what was passed over, for the user to know.
struct Remarks {
  std::vector<std::string> warnings;
  // Those of the warnings that are about files that look like tests or tools and are not used.
  std::vector<std::string> unused_tests;
  std::set<fs::path> settings_files;  // Those of a package that were read.
};

// A problem as its files describe it, in whatever format. Nothing has been built.
struct Problem {
  std::string id;
  std::string title;
  Origin origin;
  Policy policy;
  ProblemLimits limits;
  TestData data;
  Group scoring;
  Task<ProgramPath> task;
  CheckerOptions checker_options;
  Jury jury;
  BuildRules build;
  HandInRules hand_in;
  Presentation statement;
  Remarks remarks;

  SourceRules source_rules() const { return {id, origin, build, hand_in, task.functions()}; }
};

}  // namespace judge
