#include "judge/formats/common/samples.h"

#include <algorithm>
#include <set>

#include "judge/base/text.h"

namespace judge {
namespace {

// Runs of letters, in lower case. "SampleInput1" has two.
std::vector<std::string> letter_words(std::string_view name) {
  std::string spaced;
  for (unsigned char previous = 0; const unsigned char letter : name) {
    if (std::islower(previous) != 0 && std::isupper(letter) != 0) spaced += ' ';
    spaced += std::isalpha(letter) != 0 || letter >= 0x80 ? static_cast<char>(letter) : ' ';
    previous = letter;
  }
  return words_of(lower_case(spaced));
}

}  // namespace

bool is_named_as_sample(const fs::path& name, const std::string& problem) {
  static const std::set<std::string> of_samples{"sample", "samples", "example", "examples"};
  static const std::set<std::string> of_secrets{"secret", "secrets", "hidden", "private"};
  static const std::set<std::string> of_any_test{
      "case",     "cases",     "data", "in",    "input", "inputs", "set",
      "testcase", "testcases", "test", "tests", "ts",    "txt"};
  const std::vector<std::string> of_problem = letter_words(problem);
  bool is_sample = false;
  for (const fs::path& part : name) {
    std::vector<std::string> words = letter_words(part.native());
    if (std::ranges::any_of(words, [](const auto& word) { return of_secrets.contains(word); }))
      return false;
    if (const auto [id, rest] = std::ranges::mismatch(of_problem, words); id == of_problem.end())
      words.erase(words.begin(), rest);
    std::erase_if(words, [](const auto& word) { return of_any_test.contains(word); });
    if (words.size() == 2 && words.back().size() == 1) words.pop_back();  // As in "sample-a".
    is_sample |= words.size() == 1 && of_samples.contains(words.front());
  }
  return is_sample;
}

}  // namespace judge
