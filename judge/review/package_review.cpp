#include "judge/review/package_review.h"

#include <algorithm>

#include "judge/base/error.h"
#include "judge/base/interrupt.h"
#include "judge/base/text.h"
#include "judge/formats/catalog/catalog.h"
#include "judge/formats/catalog/formats.h"
#include "judge/formats/common/package_files.h"
#include "judge/formats/common/unused_files.h"
#include "judge/review/footprint.h"
#include "judge/review/placement.h"
#include "judge/review/problem_review.h"
#include "judge/run/toolchain/sources.h"

namespace judge {
namespace {

// The packages in one copy of the repository, by their paths in it.
class Shelf {
 public:
  Shelf(const Reviewer& reviewer, const fs::path& copy)
      : reviewer_(reviewer), copy_(copy), catalog_(copy) {
    const bool has_project = reviewer.proposal.is_of_project() || holds_project(copy);
    for (const fs::path& folder : has_project ? list_folder(copy) : std::vector{copy}) {
      if (fs::is_symlink(folder) || (has_project && is_projects_own(folder.filename()))) continue;
      for (const fs::path& package : search_folder(folder).packages) add(package);
    }
    for (const std::string& path : reviewer.changed) {
      const auto holds_it = [&](const std::string& name) { return is_within(path, name); };
      if (!archive_stem(copy / path).empty() && !(has_project && is_projects_own(path)) &&
          std::ranges::none_of(names_, holds_it))
        add_archive(copy / path);
    }
  }

  const std::set<std::string>& names() const { return names_; }

  // A branch must not hide a package from the search, as a file in a folder above it can.
  void keep_those_of(const Shelf& base) {
    for (const std::string& name : base.names_) {
      if (is_marked_package(copy_ / name) && !fs::is_symlink(copy_ / name)) names_.insert(name);
    }
  }

  Problem problem(const std::string& name) {
    Problem problem = catalog_.problem((name == "." ? copy_ : copy_ / name).native());
    if (name == ".") problem.id = reviewer_.proposal.repository().root().filename();
    warnings_ = problem.remarks.warnings;
    reviewer_.options.adjust(problem);
    return problem;
  }

  // What the reader of the last problem said of it, if anything.
  std::string advice_on_unused(const fs::path& file) const {
    const std::string lead = shown(file) + " is not used: ";
    for (const std::string& warning : warnings_) {
      if (warning.starts_with(lead)) return warning.substr(lead.size());
    }
    return "list it or move it as the format asks";
  }

 private:
  void add(const fs::path& package) {
    names_.insert(package.lexically_normal().lexically_relative(copy_));
  }

  void add_archive(const fs::path& archive) {
    try {
      for (const std::string& argument : catalog_.problem_arguments({archive})) {
        catalog_.problem(argument);
        add(argument);
      }
    } catch (const UsageError&) {
      return;  // It is then a file that no problem uses.
    }
  }

  const Reviewer& reviewer_;
  fs::path copy_;
  Catalog catalog_;
  std::set<std::string> names_;
  std::vector<std::string> warnings_;
};

// The tests that an expectation is about change with the tests themselves.
bool promise_alike(const Solution& a, const Solution& b) {
  const auto terms = [](const Expectation& one) {
    const Range score = one.score.value_or(Range{});
    return std::tuple(one.permitted, one.required, score.low, score.high, one.partial_score,
                      one.message, one.group);
  };
  return std::ranges::equal(a.expectations, b.expectations, {}, terms, terms);
}

bool is_in_accepted(const Solution& solution) {
  return lower_case(solution.name).starts_with("accepted/");
}

// A package may give that folder another meaning, but a branch may not do so for its own solution.
bool has_strict_accepted(const Problem& base) {
  return std::ranges::all_of(base.jury.solutions, [](const Solution& solution) {
    return !is_in_accepted(solution) || must_pass_every_test(solution);
  });
}

// It could pass by that, and its compiler's message could show a hidden test.
bool reads_a_test(const Solution& solution, const Problem& problem, const Languages& languages) {
  if (problem.task.is_output_only()) return false;
  std::set<fs::path> tests;
  for (const TestSpec& test : problem.data.tests) {
    if (const auto* const input = std::get_if<fs::path>(&test.input))
      tests.insert(fs::weakly_canonical(*input));
    if (test.answer) tests.insert(fs::weakly_canonical(*test.answer));
  }
  const Source source = submission_of(solution.program, problem, languages).source;
  return std::ranges::any_of(source.files, [&](const auto& file) {
    const fs::path real = fs::weakly_canonical(source.folder / file.first);
    return tests.contains(real) ||
           (is_test_extension(extension_of(real)) && !is_within(real, solution.program.path));
  });
}

class PackageReview {
 public:
  PackageReview(Reviewer& reviewer, std::string name, Shelf& base, Shelf& merged)
      : reviewer_(reviewer), name_(std::move(name)), base_shelf_(base), merged_shelf_(merged) {
    for (const std::string& path : reviewer.changed) {
      if (is_within(path, name_) || is_within(name_, path)) own_.insert(path);
    }
  }

  // `is_exposed` says that something has changed outside it, which it might read.
  void run(bool is_exposed) {
    const bool is_touched = !std::ranges::all_of(own_, is_document);
    if (own_.empty() && !is_exposed) return;
    const std::string base_fault = load(base_shelf_, reviewer_.proposal.base(), base_);
    const std::string merged_fault = load(merged_shelf_, reviewer_.proposal.merged(), merged_);
    if (!is_touched && footprint_.is_empty() && base_fault.empty() == merged_fault.empty()) return;

    const bool is_gone = !merged_shelf_.names().contains(name_);
    for (const std::string& path : own_) {
      if (is_gone ? !fs::exists(reviewer_.proposal.merged() / path) : !base_ || !merged_)
        reviewer_.accounted.insert(path);
    }
    if (is_gone) return remark_on_loss();
    if (!merged_ && !base_fault.empty())
      return reviewer_.remark(Status::unjudged, name_, in_the_base + reviewer_.quoted(base_fault));
    if (!merged_)
      return reviewer_.remark(Status::failed, name_, once_merged + reviewer_.quoted(merged_fault));
    if (!base_fault.empty())
      reviewer_.remark(Status::warning, name_, in_the_base + reviewer_.quoted(base_fault));
    if (base_) {
      reviewer_.attempt(Status::unjudged, name_, in_the_base, [&] { compare(*base_, *merged_); });
    } else {
      reviewer_.attempt(Status::failed, name_, once_merged, [&] { review_new(*merged_); });
    }
  }

 private:
  using Status = Remark::Status;

  // Returns why it does not load, if it is there.
  std::string load(Shelf& shelf, const fs::path& copy, std::optional<Problem>& problem) {
    if (!shelf.names().contains(name_)) return "";
    try {
      problem = shelf.problem(name_);
    } catch (const std::runtime_error& error) {
      return error.what();
    }
    footprint_.add(*problem, copy, reviewer_.changed, reviewer_.languages());
    return "";
  }

  std::string path_of(const Solution& solution, const Problem& problem) const {
    return (name_ / solution.program.path.lexically_relative(problem.origin.root))
        .lexically_normal();
  }

  // A slip in the name of its settings must not take its other changes past the review.
  void remark_on_loss() {
    remark_on_removed_problem(reviewer_, name_);
    const auto stays = [&](const Solution& solution) {
      return fs::exists(reviewer_.proposal.merged() / path_of(solution, *base_));
    };
    if (base_ && std::ranges::any_of(base_->jury.solutions, stays))
      reviewer_.remark(Status::failed, name_,
                       "its solutions stay; restore its settings, or remove them too");
  }

  void review_new(const Problem& problem) {
    if (!begin_new_problem(reviewer_, name_)) {
      for (const Solution& solution : problem.jury.solutions)
        reviewer_.remark(Status::failed, path_of(solution, problem), advice_on_new_problem);
      return;
    }
    ProposedSolutions proposed{problem, problem.jury.solutions, {}};
    for (const Solution& solution : problem.jury.solutions) proposed.changed.insert(solution.name);
    take_out_faulty(proposed);
    ProblemReview(reviewer_, name_, name_, problem).judge_as_new(proposed);
  }

  // An archive changes as a whole.
  bool is_edited(const Solution& old, const Solution& now, const Problem& base,
                 const Problem& merged) const {
    if (!merged.origin.unpacked) return footprint_.of_solutions.contains(now.name);
    return hash_of(submission_of(old.program, base, reviewer_.languages()).source) !=
           hash_of(submission_of(now.program, merged, reviewer_.languages()).source);
  }

  // Why a changed solution is not to be run; empty if it is.
  std::string fault_of(const Solution& solution, const Problem& problem) const {
    const std::string folder = fs::path(solution.name).parent_path();
    if (solution.expectations.empty() && !expectation_of_folder(folder) &&
        near_choice(folder, folders_with_expectations()))
      return fault_of_folder(folder);
    return reads_a_test(solution, problem, reviewer_.languages())
               ? "it includes or links to a test's file"
               : "";
  }

  void take_out_faulty(ProposedSolutions& proposed) {
    std::erase_if(proposed.all, [&](const Solution& solution) {
      if (is_document(solution.program.path) && !fs::is_directory(solution.program.path))
        return true;
      const std::string fault =
          proposed.changed.contains(solution.name) ? fault_of(solution, proposed.problem) : "";
      if (!fault.empty())
        reviewer_.remark(Status::failed, path_of(solution, proposed.problem), fault);
      return !fault.empty();
    });
  }

  ProposedSolutions proposed_solutions(const Problem& base, const Problem& merged) {
    ProposedSolutions proposed{merged, merged.jury.solutions, {}};
    // A grader is a part of the problem, so the base's counts.
    proposed.problem.hand_in.included_files = base.hand_in.included_files;
    proposed.problem.build.derived_files.insert(base.build.derived_files.begin(),
                                                base.build.derived_files.end());
    for (Solution& solution : proposed.all) {
      const auto old = std::ranges::find(base.jury.solutions, solution.name, &Solution::name);
      if (old == base.jury.solutions.end() || is_edited(*old, solution, base, merged))
        proposed.changed.insert(solution.name);
      if (old == base.jury.solutions.end()) {
        if (is_in_accepted(solution) && has_strict_accepted(base))
          solution.expectations.push_back(expectation_of_folder("accepted").value());
        continue;
      }
      if (!promise_alike(*old, solution)) {
        has_new_promises_ = true;
        reviewer_.remark(Status::warning, path_of(solution, merged),
                         "the branch changes what it promises");
      }
      solution.expectations = old->expectations;
    }
    take_out_faulty(proposed);
    return proposed;
  }

  // Where the format keeps solutions, unless that is among all the rest.
  static bool is_among_solutions(const fs::path& file, const Problem& problem) {
    if (problem.origin.solutions_dir != problem.origin.root)
      return is_within(file, problem.origin.solutions_dir);
    return file.parent_path() != problem.origin.root &&
           std::ranges::any_of(problem.jury.solutions, [&](const Solution& solution) {
             return solution.program.path.parent_path() == file.parent_path();
           });
  }

  // The changed files that may alter how any solution is judged. What the package is not seen to
  // read may still be its settings, and is left for the remarks on unused files too.
  std::set<std::string> problems_files(const Problem& merged) {
    std::set<std::string> of_solutions;
    for (const auto& [name, files] : footprint_.of_solutions)
      of_solutions.insert(files.begin(), files.end());
    reviewer_.accounted.insert(of_solutions.begin(), of_solutions.end());
    reviewer_.accounted.insert(footprint_.of_problem.begin(), footprint_.of_problem.end());
    if (merged.origin.unpacked) reviewer_.accounted.insert(own_.begin(), own_.end());
    std::set<std::string> files = footprint_.of_problem;
    for (const std::string& path : own_) {
      if (is_document(path) || of_solutions.contains(path) || files.contains(path)) continue;
      const fs::path file = reviewer_.proposal.merged() / path;
      if (!fs::exists(file) || !looks_like_source(file) || !is_among_solutions(file, merged)) {
        files.insert(path);
        continue;
      }
      reviewer_.accounted.insert(path);
      reviewer_.remark(Status::failed, path,
                       "it is among the solutions, but its package does not make it one; " +
                           merged_shelf_.advice_on_unused(file));
    }
    return files;
  }

  void compare(const Problem& base, const Problem& merged) {
    const ProposedSolutions proposed = proposed_solutions(base, merged);
    const std::vector<Solution> removed = removed_solutions(base, merged);
    for (const Solution& old : removed) reviewer_.remark(Status::removed, path_of(old, base), "");
    std::vector<std::string> changes;
    if (const std::set<std::string> files = problems_files(merged); !files.empty())
      changes.push_back(describe_files(reviewer_.proposal, files));
    if (changes.empty() && has_new_promises_) changes.emplace_back("a solution's promise");
    if (changes.empty() && !removed.empty()) changes.emplace_back("a solution is removed");

    ProblemReview review(reviewer_, name_, name_, base);
    bool can_be_made = true;
    if (base.limits.infers_time && merged.limits.infers_time && !proposed.changed.empty()) {
      review.before();  // A failure of this is the base's.
      can_be_made = reviewer_.attempt(Status::failed, name_, once_merged, [&] {
        if (const std::string limit = review.adopt_inferred_limit(merged); !limit.empty())
          changes.push_back(limit);
      });
    }
    review.judge_changed(proposed);
    if (changes.empty() || !can_be_made) return;
    reviewer_.attempt(Status::failed, name_, once_merged,
                      [&] { review.judge_merged(merged, proposed, std::move(changes)); });
  }

  Reviewer& reviewer_;
  std::string name_;
  Shelf& base_shelf_;
  Shelf& merged_shelf_;
  std::set<std::string> own_;  // The changed files in it.
  std::optional<Problem> base_;
  std::optional<Problem> merged_;
  Footprint footprint_;
  bool has_new_promises_ = false;
};

}  // namespace

bool review_packages(Reviewer& reviewer) {
  Shelf base(reviewer, reviewer.proposal.base());
  Shelf merged(reviewer, reviewer.proposal.merged());
  merged.keep_those_of(base);
  std::set<std::string> names = base.names();
  names.insert(merged.names().begin(), merged.names().end());
  // A file that is new in one package cannot be what another has been reading.
  const bool may_reach_others =
      std::ranges::any_of(reviewer.proposal.changes(), [&](const ChangedFile& file) {
        const auto holds_it = [&](const std::string& name) { return is_within(file.path, name); };
        return !is_document(file.path) &&
               (file.kind != ChangedFile::Kind::added || std::ranges::none_of(names, holds_it));
      });
  const Stage stage(reviewer.engine.progress, "reviewing the packages", names.size());
  for (const std::string& name : names) {
    throw_if_interrupted();
    PackageReview(reviewer, name, base, merged).run(may_reach_others);
    stage.advance();
  }
  return !names.empty();
}

}  // namespace judge
