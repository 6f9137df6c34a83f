#pragma once

#include "judge/problem/statement/reading.h"

namespace judge {

// What a statement shows of a sample. Empty paths are files that it does not have.
struct SampleFiles {
  std::string name;                // Without its folder.
  const TestCase* test = nullptr;  // None if it is only shown.
  fs::path interaction{};
  fs::path input{};
  fs::path output{};
  std::optional<std::array<std::string, 2>> typed{};  // Both, if the statement itself has them.
};

// A sample is its input and answer, unless other files stand in for them:
// NAME.interaction, or NAME.in.statement with NAME.ans.statement or NAME.out.
std::vector<SampleFiles> find_sample_files(const Problem& problem, const Suite& suite);

// The lines that a solution reads, and those that it then writes.
struct Exchange {
  std::vector<std::string> read;
  std::vector<std::string> written;
};

// For each run of the solution.
using Dialogue = std::vector<std::vector<Exchange>>;

// The text of a NAME.interaction. A line of no known kind is a UsageError.
Dialogue parse_dialogue(std::string_view text, const fs::path& file);

struct ShownSample {
  std::string name;
  Elements tables;  // Each has the class "sample".
};

std::vector<ShownSample> shown_samples(std::vector<SampleFiles> files, Reading& reading);

}  // namespace judge
