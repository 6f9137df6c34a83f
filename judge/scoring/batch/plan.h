#pragma once

#include <functional>

#include "judge/base/progress.h"
#include "judge/scoring/batch/layout.h"
#include "judge/scoring/batch/manifest.h"

namespace judge {

inline constexpr std::size_t max_shards = 100'000;

// What is to be frozen.
struct Plan {
  const Suite& suite;
  const FoundSubmissions& found;
  Languages languages;
  bool all_tests = false;
  std::size_t shards = 1;
  std::function<std::string(const std::string& submission)> command_for;
  std::vector<fs::path> originals{};  // Where the tests and programs came from.
};

// Enough work in each to hide the cost of starting a job, and few enough for one job array.
std::size_t usual_shards(std::size_t submissions);

// The identity that the batch would have.
std::string identity_of(const Plan& plan);

// Whether the batch in this folder is the planned one, in however many shards.
bool is_planned_in(const fs::path& folder, Plan plan);
[[noreturn]] void refuse_changed_batch(const fs::path& folder);

// Refuses, with a UsageError, a folder with things in it or one that submissions could read.
void require_free_for_batch(const fs::path& folder);

// Has `fill` write a draft of the folder, which then appears whole or not at all.
void create_batch_folder(const fs::path& folder,
                         const std::function<void(const BatchLayout&)>& fill);

// Those of its plan. A worker must keep them secret too, if it can see them.
std::vector<fs::path> originals_of(const BatchLayout& layout);

void write_batch(const fs::path& folder, const Plan& plan, Progress& progress);

}  // namespace judge
