#include <fmt/format.h>

#include <algorithm>
#include <map>
#include <set>
#include <utility>

#include "judge/base/error.h"
#include "judge/formats/common/unused_files.h"
#include "judge/formats/kattis/contents.h"
#include "judge/formats/kattis/data_tree.h"

namespace judge {
namespace {

// The entries of one folder that share a base name: a test's files by their ending in lower case,
// or a folder under the ending "/".
using Namesakes = std::map<std::string, fs::path>;

class StoredData {
 public:
  StoredData(const Constants& constants, Problem& problem)
      : constants_(constants), problem_(problem) {}

  DataEntry read() {
    const fs::path path = problem_.origin.root / "data";
    DataEntry data = open_folder(path);
    warn_of_unjudged(path);
    for (const char* const part : data_parts) {
      if (fs::is_directory(path / part) && !problem_.build.passed_over.contains(path / part))
        data.entries.push_back(read_folder(path / part, part));
    }
    return data;
  }

 private:
  ConfigNode read_settings(const fs::path& file) const {
    problem_.remarks.settings_files.insert(file);
    return constants_.read_settings(file);
  }

  DataEntry open_folder(const fs::path& path) const {
    DataEntry folder{.name = path.filename()};
    for (const fs::path& file : list_folder(path)) {
      const bool is_settings = extension_of(file) == ".yaml" || extension_of(file) == ".yml";
      if (!is_settings || file.filename() == "testdata.yaml" ||
          file.filename() == "test_group.yaml")
        continue;
      if (extension_of(file) == ".yml" || !fs::exists(fs::path(file).replace_extension(".in")))
        report_unused(
            problem_, {file},
            "settings are read from testdata.yaml, test_group.yaml, and NAME.yaml beside a test");
    }
    for (const char* const file : {"testdata.yaml", "test_group.yaml"}) {
      if (!fs::exists(path / file)) continue;
      if (folder.has_settings_file) {
        throw UsageError(shown(path) + " has both testdata.yaml and test_group.yaml; keep one");
      }
      folder.has_settings_file = true;
      folder.settings = read_settings(path / file);
    }
    return folder;
  }

  void warn_of_unjudged(const fs::path& data) {
    const std::string rule = "only data/sample and data/secret are judged";
    // Older drafts and BAPCtools keep more tests of the tools in these folders.
    const std::set<fs::path> for_tools{"invalid_inputs",
                                       "invalid_answer",
                                       "invalid_answers",
                                       "invalid_outputs",
                                       "valid_outputs",
                                       "bad",
                                       "fuzz",
                                       "testing_tool_test"};
    std::vector<fs::path> unused;
    for (const fs::path& entry : list_folder(data)) {
      if (std::ranges::count(data_parts, entry.filename().native()) > 0) continue;
      if (for_tools.contains(entry.filename())) {
        problem_.remarks.warnings.push_back(shown(entry) + " is not used: " + rule);
      } else if (fs::is_directory(entry) || (entry.has_extension() && looks_like_test(entry))) {
        unused.push_back(entry);
      }
    }
    report_unused(problem_, unused, rule);
  }

  std::map<std::string, Namesakes> entries_by_name(const fs::path& folder) {
    std::map<std::string, Namesakes> names;
    for (const fs::path& entry : package_entries(folder, problem_)) {
      if (!fs::is_directory(entry)) {
        const fs::path other = std::exchange(names[entry.stem()][extension_of(entry)], entry);
        if (!other.empty()) report_unused(problem_, {other}, shown(entry) + " takes its place");
      } else if (extension_of(entry) == ".files") {
        names[entry.stem()][".files"] = entry;
      } else {
        names[entry.filename()]["/"] = entry;
      }
    }
    return names;
  }

  DataEntry read_folder(const fs::path& path, const std::string& part) {
    DataEntry folder = open_folder(path);
    std::vector<fs::path> unused;
    for (const auto& [base, files] : entries_by_name(path)) {
      if (files.contains("/")) folder.entries.push_back(read_folder(path / base, part));
      if (files.contains(".in")) {
        folder.entries.push_back(read_test(base, files));
      } else if (files.contains(".ans") && part == "secret") {
        throw UsageError(fmt::format("{} has no input: add {}.in", shown(files.at(".ans")), base));
      } else if (!files.contains(".interaction")) {
        for (const auto& [ending, file] : files) {
          if ((looks_like_test(file) || ending == ".files") && ending != "/" &&
              ending != ".statement" && ending != ".download")
            unused.push_back(file);
        }
      }
    }
    report_unused(problem_, unused, "a test is NAME.in with NAME.ans");
    return folder;
  }

  DataEntry read_test(const std::string& name, const Namesakes& files) const {
    DataEntry entry{.name = name};
    TestSpec& test = entry.test.emplace(TestSpec{.name = name, .input = files.at(".in")});
    if (files.contains(".ans")) test.answer = files.at(".ans");
    if (files.contains(".out")) entry.output = files.at(".out");
    if (files.contains(".yaml")) entry.settings = read_settings(files.at(".yaml"));
    if (!files.contains(".files")) return entry;
    // checked_contents has been through these links.
    for (const fs::path& file : fs::recursive_directory_iterator(
             files.at(".files"), fs::directory_options::follow_directory_symlink)) {
      if (!fs::is_directory(file)) test.files[file.lexically_relative(files.at(".files"))] = file;
    }
    return entry;
  }

  const Constants& constants_;
  Problem& problem_;
};

}  // namespace

DataEntry read_stored_data(const Constants& constants, Problem& problem) {
  return StoredData(constants, problem).read();
}

}  // namespace judge
