#pragma once

#include <optional>
#include <string>
#include <vector>

#include "judge/formats/common/constants.h"
#include "judge/formats/kattis/metadata.h"
#include "judge/model/problem.h"

namespace judge {

// A test, or a folder of them, as it is or would be below a package's data/.
struct DataEntry {
  std::string name;
  ConfigNode settings{};  // A test's NAME.yaml, or a folder's testdata.yaml or test_group.yaml.
  bool has_settings_file = false;
  std::optional<TestSpec> test{};    // Where its files come from. None for a folder.
  fs::path output{};                 // A test's NAME.out, if it has one.
  std::vector<DataEntry> entries{};  // A folder's, in judging order.

  std::size_t count_tests() const {
    std::size_t count = test ? 1 : 0;
    for (const DataEntry& entry : entries) count += entry.count_tests();
    return count;
  }

  const DataEntry* find(const std::string& entry) const {
    const auto found = std::ranges::find(entries, entry, &DataEntry::name);
    return found != entries.end() ? &*found : nullptr;
  }
};

// The folders of data/ that we use.
inline constexpr std::array data_parts{"sample", "secret", "invalid_input", "invalid_output",
                                       "valid_output"};

// What data/ holds.
DataEntry read_stored_data(const Constants& constants, Problem& problem);

// What BAPCtools would put into data/, by generators/generators.yaml. Adds the problem's recipes,
// and the files that are written out there as derived files.
DataEntry read_declared_data(const Metadata& metadata, Problem& problem);

}  // namespace judge
