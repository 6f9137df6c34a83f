#pragma once

#include <set>
#include <vector>

#include "judge/model/contest.h"
#include "judge/model/suite.h"

// The row of a format that judge writes: what it can hold, and who judges its packages.
namespace judge {

struct PackageDraft;
struct Problem;

enum class Feature {
  // A format that lacks one of these refuses a problem that has it.
  stubs,
  checker_after_interactor,
  passes,
  output_only,
  named_files,
  communication,
  calls,
  unit_tests,
  test_files,
  exit_codes,
  prompts,
  own_builds,
  arguments_by_test,
  best_test,
  failing_credit,
  group_grader,
  least_wins,
  unbounded_points,
  // Without these, it warns.
  macros,
  language_list,
  size_limits,
  run_rules,
  sample_stand_ins,
  // And these it only does without.
  pass_fail,  // A kind of problem of its own, which has no credit.
  attachment_templates,
  worthless_groups,  // In which the points that a checker gives count for nothing.
};

// A system that judges the format's packages, and how that departs from judge's reading of them.
struct JudgingSystem {
  const char* name = "the package";
  void (*adjust)(Suite& suite, const Problem& package) = nullptr;
  double (*total)(const Group& root, const std::vector<TestResult>& tests) = nullptr;
  bool has_scores = true;  // Or else a total above 0 only says that a submission is right.
};

enum class Packing { folder_in_zip, files_in_zip, only_as_zip };

struct Target {
  const char* name;  // As --format takes it.
  std::set<Feature> features;
  void (*write)(PackageDraft&);
  Packing packing = Packing::folder_in_zip;
  const char* own_macro = "";  // Its systems define this for every submission, and no other.
  std::vector<JudgingSystem> systems{JudgingSystem{}};
  Problem (*read)(const PackageDraft&) = nullptr;  // If none, it is read as any package is.
  // Describes a contest whose problems are in the folder, by their folders' names, and returns what
  // its systems will not follow. None if the format has no contests.
  std::vector<std::string> (*write_contest)(const Contest&, const fs::path& folder) = nullptr;

  bool holds(Feature feature) const { return features.contains(feature); }
};

}  // namespace judge
