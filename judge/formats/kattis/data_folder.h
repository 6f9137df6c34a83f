#pragma once

#include <string>
#include <vector>

#include "judge/config/yaml.h"
#include "judge/formats/kattis/metadata.h"
#include "judge/model/problem.h"

namespace judge {

// A folder of a package's judged test data. All that it holds is judged in one stretch.
struct DataFolder {
  std::string name;  // Relative to data/, such as "secret/small"; "data" for that folder itself.
  fs::path path{};
  bool has_settings_file = false;
  ConfigNode settings{};       // Its own testdata.yaml or test_group.yaml.
  std::size_t first_test = 0;  // The tests at any depth below it are [first_test, end_test).
  std::size_t end_test = 0;
  std::vector<DataFolder> folders{};
};

// Fills in `problem.data.tests`, in judging order, and `problem.data.tool_tests`. Where data/ lacks
// tests that generators/generators.yaml declares, that file takes its place.
DataFolder read_data_folder(const Metadata& metadata, Problem& problem);

}  // namespace judge
