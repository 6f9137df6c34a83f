#pragma once

#include "judge/formats/writing/draft.h"

// A problem's tree of groups as one list of subtasks, which is what most formats have.
namespace judge {

std::string subtask_name(const std::string& group);

// Whether the problem takes no notice of any credit that its checker gives.
bool ignores_credit(const Group& root);

// Whether the package must pass on this tool's credit. Before a checker, an interactor gives none
// unless it says so.
bool may_give_credit(const PackageDraft& draft, const Tool& tool);

// Fills in the draft's subtasks. A subtask that is all or nothing takes in the tests of
// the groups that it needs; any other keeps its `needs`.
void find_subtasks(PackageDraft& draft);

// Whether the problem gives 100 points for passing every test, and otherwise none.
bool is_pass_fail(const PackageDraft& draft);

// Whether each of the subtask's tests earns points of its own.
bool adds_tests_up(const Group& subtask);

// For such a subtask, what each test is worth.
std::vector<double> points_of_tests(const Group& subtask);

// Has the package's checker give a share of the test's points, where the problem's gives points.
void turn_points_into_shares(PackageDraft& draft);

// For formats in which one subtask cannot depend on another.
void require_no_needs(const PackageDraft& draft, const Group& subtask);

}  // namespace judge
