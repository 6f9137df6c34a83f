#pragma once

#include <set>

#include "judge/problem/testdata/lock_file.h"

namespace judge {

// One way in which a test is not what the lock says.
struct Change {
  enum class Kind { added, removed, input, answer, damaged };

  std::string test;
  Kind kind;
  std::string cause{};  // Such as "generator", "arguments", "reference" or "file".
};

std::string_view name_of(Change::Kind kind);

// "generated/big: the input changed (generator)".
std::string describe(const Change& change);

// An entry whose bytes are the same keeps the hashes of its programs, so that a comment in the
// reference or in a generator rewrites no line of the lock.
void keep_unchanged_entries(const Lock& before, Lock& after);

// `before`, with the named tests as `after` has them.
Lock with_approved(const Lock& before, const Lock& after, const std::set<std::string>& approved);

// Only bytes count: an edit to a generator that leaves its tests as they were is no change.
std::vector<Change> changes_between(const Lock& before, const Lock& after);

}  // namespace judge
