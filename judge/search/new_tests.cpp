#include "judge/search/new_tests.h"

#include <fmt/format.h>

#include "judge/base/hash.h"
#include "judge/base/text.h"

namespace judge {

std::vector<std::string> save_tests(const Workspace& workspace, const Suite& suite,
                                    const std::string& prefix, const std::vector<NewTest>& tests) {
  std::map<std::string, std::string> names_by_hash;
  for (const TestCase& test : suite.tests) names_by_hash.emplace(test.input.hash, test.label.name);
  std::vector<std::string> names;
  for (const NewTest& test : tests) {
    const std::string hash = sha256(test.input);
    std::string name = fmt::format("manual/{}-{}", prefix, hash.substr(0, 6));
    while (fs::exists(workspace.folder / (name + ".in"))) name += "x";
    const auto [entry, is_new] = names_by_hash.emplace(hash, name);
    names.push_back(entry->second);
    if (!is_new) continue;
    replace_file(workspace.folder / (name + ".desc"), printable(test.description) + "\n");
    replace_file(workspace.folder / (name + ".in"), test.input);
  }
  return names;
}

}  // namespace judge
