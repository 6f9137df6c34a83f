#include "judge/scoring/outputs.h"

#include <fmt/format.h>

#include <algorithm>

#include "judge/base/error.h"
#include "judge/base/saved_text.h"
#include "judge/base/text.h"

namespace judge {

OutputNames::OutputNames(const Problem& problem) : problem_(problem) {
  if (!problem.task.is_output_only()) return;
  for (const TestSpec& test : problem.data.tests) {
    const std::string name = "/" + lower_case(test.name);
    for (std::size_t slash = 0; slash != std::string::npos; slash = name.find('/', slash + 1))
      tests_[name.substr(slash + 1)].push_back(&test);
  }
}

bool OutputNames::holds_outputs(const fs::path& folder) const {
  if (tests_.empty()) return false;
  // A stray file beside the students' folders must not make them one submission.
  std::size_t own = 0;
  std::size_t deeper = 0;
  for (const fs::path& file : list_files_below(folder)) {
    const bool is_own = !tests_for(file.lexically_relative(folder)).empty();
    own += is_own ? 1 : 0;
    deeper += !is_own && !tests_for(file.filename()).empty() ? 1 : 0;
  }
  return own > deeper;
}

Source OutputNames::read(const fs::path& folder, std::vector<fs::path>& unused,
                         bool at_any_depth) const {
  constexpr std::int64_t max_bytes = 1024 * mebibyte;
  Source source{.name = shown(folder), .language = outputs_language};
  std::int64_t bytes = 0;
  for (const fs::path& file : list_files_below(folder)) {
    std::vector<const TestSpec*> tests = tests_for(file.lexically_relative(folder));
    if (tests.empty() && at_any_depth) tests = tests_for(file.filename());
    if (tests.empty() || !fs::is_regular_file(fs::symlink_status(file))) {
      unused.push_back(file);
      continue;
    }
    if (tests.size() > 1) {
      throw UsageError(
          fmt::format("{} may be the output for {} or for {}; put it in a folder as in those names",
                      shown(file), tests[0]->name, tests[1]->name));
    }
    // Of one that is too large, enough to show that.
    const std::int64_t limit = problem_.limits.run.output_mib * mebibyte;
    const Fd opened = open_for_reading(file);
    const auto [output, is_new] = source.files.emplace(
        tests.front()->name,
        size_of(opened) > limit ? read_at(opened, 0, limit + 1) : read_text(file));
    if (!is_new)
      throw UsageError(
          fmt::format("{} is a second output for {}; keep one", shown(file), output->first));
    bytes += std::ssize(output->second);
    if (bytes > max_bytes) throw UsageError(shown(folder) + " is too large: the limit is 1024 MiB");
  }
  return source;
}

std::vector<const TestSpec*> OutputNames::tests_for(const fs::path& relative) const {
  const std::string extension = extension_of(relative);
  if (extension != ".out" && extension != ".ans" && extension != ".txt") return {};
  const std::string folder = lower_case((relative.parent_path() / "").native());
  const std::string stem = lower_case(relative.stem().native());
  std::vector<std::string> names{stem, replace_all(stem, "output", "input")};
  if (stem.starts_with("output"))
    names.push_back(stem.substr(std::min(stem.size(), stem.find_first_not_of("_-.", 6))));
  for (const std::string& name : names) {
    const auto found = tests_.find(folder + name);
    if (found == tests_.end()) continue;
    // Nobody hands in an output for a sample unless they say so.
    std::vector<const TestSpec*> tests = found->second;
    if (tests.size() > 1)
      std::erase_if(tests, [](const TestSpec* test) { return test->is_sample; });
    return tests.empty() ? found->second : tests;
  }
  return {};
}

}  // namespace judge
