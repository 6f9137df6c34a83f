#include "judge/audit/review/review.h"

#include <fmt/format.h>

#include <array>
#include <set>

#include "judge/audit/review/effects.h"
#include "judge/audit/review/placement.h"
#include "judge/audit/verify/solution_checks.h"
#include "judge/base/error.h"
#include "judge/base/text.h"
#include "judge/formats/json.h"
#include "judge/formats/unused_files.h"
#include "judge/grade/outputs.h"
#include "judge/testset/prepare.h"
#include "judge/toolchain/gathering.h"
#include "judge/toolchain/languages.h"
#include "judge/toolchain/sources.h"

namespace judge {
namespace {

using Status = Remark::Status;

bool is_under_solutions(const ChangedFile& file) { return top_folder_of(file.path) == "solutions"; }

// The problem whose tests or tools the file is among; empty if none.
std::string problem_made_from(const ChangedFile& file) {
  static const std::set<std::string> parts{"testdata", "generators", "checkers"};
  const bool is_used = is_header(file.path) || !is_accessory(file.path);
  return is_used && parts.contains(top_folder_of(file.path)) ? problem_in_path(file.path) : "";
}

// As in "ANY/ID/accepted/a.cpp".
bool names_a_promise(const fs::path& path) {
  const std::vector<std::string> parts(path.begin(), path.end());
  return parts.size() > 3 && expectation_of_folder(parts[2]);
}

// Its programs may then read no file outside that copy of the project.
void distrust(Problem& problem, bool may_read_project) {
  problem.policy.is_trusted = false;
  if (may_read_project) problem.boundary = problem.root;
}

// The base's problem, whose solutions are now read from another copy of the project.
Problem with_solutions_from(const fs::path& root, const Problem& in_base) {
  Problem problem = in_base;
  problem.root = root;
  problem.solutions_dir = root / in_base.solutions_dir.lexically_relative(in_base.root);
  for (fs::path& folder : problem.include_dirs)
    folder = folder == in_base.root ? root : root / folder.lexically_relative(in_base.root);
  distrust(problem, in_base.policy.is_trusted);
  return problem;
}

class Reviewer {
 public:
  Reviewer(const Proposal& proposal, const Project& base, Engine& engine,
           const ReviewOptions& options)
      : proposal_(proposal), base_(base), engine_(engine), options_(options) {}

  Review run() && {
    remark_on_files();
    if (proposal_.changes().empty()) return std::move(review_);
    attempt(Status::failed, config_file_name, "once merged, ", [&] { open_merged(); });
    for (const std::string& id : base_ids_) {
      const bool has_solutions =
          std::ranges::any_of(proposal_.changes(), [&](const ChangedFile& file) {
            return is_under_solutions(file) && problem_in_path(file.path) == id;
          });
      std::optional<Problem> problem;
      attempt(has_solutions ? Status::unjudged : Status::warning, id, "in the base, ",
              [&] { problem = base_.problem(id); });
      if (problem)
        attempt(Status::unjudged, id, "in the base, ",
                [&] { review_problem(std::move(*problem)); });
    }
    for (const ChangedFile& file : proposal_.changes()) {
      const std::string id = problem_in_path(file.path);
      if (!is_in_base(id) && !(is_new(id) && options_.judges_new_problems))
        place_file(file, nullptr);
      remark_on_stray_file(file);
    }
    for (const std::string& id : merged_ids_) {
      if (!is_new(id)) continue;
      review_.problems.push_back({id, {"the problem is new"}});
      if (options_.judges_new_problems)
        attempt(Status::failed, id, "once merged, ", [&] { review_new_problem(id); });
    }
    std::ranges::stable_sort(review_.remarks, {}, &Remark::subject);
    return std::move(review_);
  }

 private:
  bool is_in_base(const std::string& id) const { return std::ranges::count(base_ids_, id) > 0; }
  bool is_in_merged(const std::string& id) const { return std::ranges::count(merged_ids_, id) > 0; }
  bool is_new(const std::string& id) const { return is_in_merged(id) && !is_in_base(id); }

  void remark(Status status, const std::string& subject, const std::string& message) {
    review_.remarks.push_back({status, subject, proposal_.without_copies(message)});
  }

  // One problem's failure must not keep the others from being reviewed.
  void attempt(Status status, const std::string& subject, const std::string& where,
               const std::function<void()>& action) {
    try {
      action();
    } catch (const std::runtime_error& error) {
      // A tool's message may quote a test.
      remark(status, subject,
             where + (options_.hides_tests ? "it is broken; leave out --hide-tests to see why"
                                           : error.what()));
    }
  }

  void remark_on_files() {
    if (proposal_.changes_workflows())
      remark(Status::warning, ".github",
             "the head changes it, and so may change what its own checks do");
    for (const ChangedFile& file : proposal_.changes()) {
      const bool is_used = is_under_solutions(file) || !problem_made_from(file).empty() ||
                           file.path == config_file_name;
      if (!file.fault.empty()) {
        remark(is_used ? Status::failed : Status::warning, file.path, file.fault);
      } else if (file.is_also_changed_in_base && is_used) {
        remark(Status::warning, file.path,
               "the base has changed it too, and this review takes the head's version; merge the "
               "base into the branch");
      }
    }
  }

  // A mistyped folder outside solutions/ would otherwise pass without a word.
  void remark_on_stray_file(const ChangedFile& file) {
    if (is_under_solutions(file) || file.kind == ChangedFile::Kind::removed) return;
    const std::string id = problem_in_path(file.path);
    const bool is_known = is_in_base(id) || is_in_merged(id);
    if (!problem_made_from(file).empty()) {
      if (merged_ && !is_known && !is_header(file.path)) {
        remark(Status::warning, file.path,
               fmt::format("there is no problem \"{}\"; {}", id, suggestion(id, merged_ids_)));
      }
    } else if (is_known && !is_accessory(file.path) && names_a_promise(file.path)) {
      remark(Status::failed, file.path, "it is placed like a solution, but not under solutions/");
    }
  }

  void open_merged() {
    merged_ids_ = merged_.emplace(proposal_.merged()).problem_ids();
    merged_config_ = read_json(proposal_.merged() / config_file_name, 16 * mebibyte);
    for (const char* const key : {"languages", "shipped_languages"}) {
      if (describe_settings(base_config_[key], merged_config_[key]).empty()) continue;
      remark(Status::warning, config_file_name,
             fmt::format("\"{}\" changes the commands that judge runs, so read it with care; this "
                         "review uses the base's",
                         key));
    }
  }

  // Returns the name of the solution that it belongs to, if any.
  std::optional<std::string> place_file(const ChangedFile& file, const Problem* problem) {
    if (!is_under_solutions(file) || !file.fault.empty()) return std::nullopt;
    const Placement placed = place(file.path, problem, base_ids_, engine_.toolchain.languages());
    if (file.kind == ChangedFile::Kind::removed) {
      remark(Status::removed, file.path, "");
    } else if (placed.kind == Placement::Kind::accessory) {
      remark(Status::ignored, file.path, "not a solution");
    } else if (placed.kind == Placement::Kind::misplaced) {
      remark(Status::failed, file.path,
             problem == nullptr && is_new(problem_in_path(file.path))
                 ? "the branch adds its problem, so the base has no tests for it; read the "
                   "problem, and add --new-problems to judge by the branch's own tests"
                 : placed.reason);
    }
    return placed.kind == Placement::Kind::solution ? std::optional(placed.name) : std::nullopt;
  }

  // Those with a changed file of their own, and those that include or import one.
  std::set<std::string> changed_solutions(const Problem& in_base, const Problem& proposed) {
    std::set<std::string> names;
    for (const ChangedFile& file : proposal_.changes()) {
      if (problem_in_path(file.path) != in_base.id) continue;
      if (const auto name = place_file(file, &in_base)) names.insert(*name);
    }
    if (std::ranges::none_of(proposal_.changes(), is_under_solutions)) return names;
    const Problem unchanged = with_solutions_from(in_base.root, in_base);
    names.merge(differing_solutions(in_base.solutions, unchanged, proposed, languages()));
    return names;
  }

  std::vector<Solution> solutions_to_judge(const Problem& in_base, const Problem& proposed) {
    std::vector<Solution> solutions;
    for (const std::string& name : changed_solutions(in_base, proposed)) {
      const ProgramPath program{proposed.solutions_dir / name};
      if (!fs::exists(program.path)) continue;
      const std::string language = language_of(program, languages()).value_or(script_language);
      if (language == script_language && !OutputNames(proposed).holds_outputs(program.path)) {
        remark(Status::failed, program.path.lexically_relative(proposed.root),
               "its files are not in one language that the base knows");
      } else {
        solutions.push_back({name, program, expectations_for(name, in_base)});
      }
    }
    return solutions;
  }

  void judge(const std::vector<Solution>& solutions, const Problem& proposed,
             const Problem& in_base, const Suite& suite) {
    SolutionRuns runs = run_solutions(engine_, proposed, solutions, suite, false);
    for (const IgnoredFile& file : runs.ignored) remark(Status::unjudged, file.path, file.reason);
    for (SolutionRun& run : runs.runs) {
      Result& result = run.result;
      result.message = proposal_.without_copies(result.message);
      result.whole_message = proposal_.without_copies(result.whole_message);
      if (options_.hides_tests) hide_tests(result);
      const Check check = check_expectations({{run}, {}}, in_base.policy);
      if (check.findings.empty())
        remark(Status::passed, result.submission, "gets what its folder promises");
      for (const Check::Finding& finding : check.findings) {
        // A finding starts with the solution's name, and may end with a compiler's message.
        const std::string said = finding.message.substr(run.solution.name.size() + 1);
        remark(result.verdict == Verdict::judge_error    ? Status::unjudged
               : finding.status == Check::Status::failed ? Status::failed
                                                         : Status::warning,
               result.submission, said.substr(0, said.find(":\n")));
      }
      review_.results.push_back(std::move(result));
    }
  }

  void review_problem(Problem in_base) {
    const std::string& id = in_base.id;
    options_.adjust(in_base);
    const Problem proposed = with_solutions_from(proposal_.with_solutions(), in_base);
    std::optional<Prepared> prepared;
    if (const std::vector<Solution> solutions = solutions_to_judge(in_base, proposed);
        !solutions.empty()) {
      prepared = prepare_copy(in_base);
      prepared->require_locked();
      judge(solutions, proposed, in_base, prepared->suite);
    }
    if (!merged_) return;
    if (!is_in_merged(id)) return review_.problems.push_back({id, {"the problem is removed"}});
    attempt(Status::failed, id, "once merged, ", [&] { add_effects(in_base, proposed, prepared); });
  }

  void review_new_problem(const std::string& id) {
    Problem problem = merged_.value().problem(id);
    options_.adjust(problem);
    distrust(problem, problem.policy.is_trusted);
    remark(Status::warning, id, "it is new, so its solutions are judged by the branch's own tests");
    const std::vector<Solution> solutions = solutions_to_judge(problem, problem);
    const Prepared prepared = prepare_copy(problem);
    prepared.require_locked();
    judge(solutions, problem, problem, prepared.suite);
  }

  void add_effects(const Problem& in_base, const Problem& proposed,
                   std::optional<Prepared>& before) {
    const std::string& id = in_base.id;
    Problem merged = merged_.value().problem(id);
    options_.adjust(merged);
    distrust(merged, in_base.policy.is_trusted);
    std::vector<std::string> changes =
        describe_settings(base_config_["problems"][id], merged_config_["problems"][id]);
    std::vector<std::string> files;
    for (const ChangedFile& file : proposal_.changes()) {
      if (problem_made_from(file) == id)
        files.push_back(fmt::format("{} {}", name_of(file.kind), file.path));
    }
    if (!files.empty()) changes.emplace_back(head_of(join(files, "\n"), 10, 2000));
    if (changes.empty() && have_other_tools(in_base, merged, engine_))
      changes.emplace_back("the reference, or a file that its programs include, is edited");
    if (!std::ranges::all_of(proposal_.changes(), is_under_solutions) &&
        !differing_solutions(merged.solutions, proposed, merged, languages()).empty())
      changes.emplace_back("its solutions include a file outside solutions/ that is changed");
    if (changes.empty()) return;
    ChangedProblem& changed = review_.problems.emplace_back(ChangedProblem{id, std::move(changes)});

    remark_on_new_warnings(in_base, merged);
    const Prepared after = prepare_copy(merged);
    if (after.has_drifted()) {
      remark(Status::warning, id,
             fmt::format("once merged, the tests differ from their lock.json; run `judge gen "
                         "--update {}` on the branch",
                         shell_quoted(id)));
    }
    // The branch may be the one that mends the base.
    if (!before)
      attempt(Status::warning, id, "in the base, ", [&] { before = prepare_copy(in_base); });
    if (!before) return;
    std::ranges::move(describe_tests(before->suite, after.suite),
                      std::back_inserter(changed.changes));
    changed.before = marks_of(merged.solutions, proposed, before->suite, engine_);
    changed.after = marks_of(merged.solutions, merged, after.suite, engine_);
  }

  // Such as that a new test has a name that judge does not read.
  void remark_on_new_warnings(const Problem& in_base, const Problem& merged) {
    std::set<std::string> known;
    for (const std::string& warning : in_base.unused_tests)
      known.insert(proposal_.without_copies(warning));
    for (const std::string& warning : merged.unused_tests) {
      if (!known.contains(proposal_.without_copies(warning)))
        remark(Status::warning, merged.id, warning);
    }
  }

  // The copies share their files, so nothing may write to one.
  Prepared prepare_copy(const Problem& problem) {
    Prepared prepared =
        prepare(problem, engine_, {.mode = PrepareOptions::Mode::check, .warns_of_repairs = false});
    if (!fs::exists(problem.workspace.value().lock())) prepared.changes.clear();
    return prepared;
  }

  const Languages& languages() const { return engine_.toolchain.submission_languages(); }

  const Proposal& proposal_;
  const Project& base_;
  Engine& engine_;
  const ReviewOptions& options_;
  std::vector<std::string> base_ids_ = base_.problem_ids();
  ConfigNode base_config_ = read_json(base_.root() / config_file_name, 16 * mebibyte);
  std::optional<Project> merged_;
  std::vector<std::string> merged_ids_;
  ConfigNode merged_config_;
  Review review_;
};

}  // namespace

std::string_view name_of(Remark::Status status) {
  constexpr std::array names{"passed", "ignored", "removed", "warning", "failed", "unjudged"};
  return names.at(static_cast<std::size_t>(status));
}

Review review(const Proposal& proposal, const Project& base, Engine& engine,
              const ReviewOptions& options) {
  engine.toolchain.keep_secret(
      [&](Secrets& secrets) { secrets.add(proposal.repository().root()); });
  return Reviewer(proposal, base, engine, options).run();
}

}  // namespace judge
