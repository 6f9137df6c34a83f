// Answers the questions about the list in the test's input, which the submission never sees.
#include <algorithm>
#include <string>
#include <vector>

#include "checker.h"

int main(int argc, char** argv) {
  judge::Interactor talk(argc, argv);
  const long long n = talk.input.integer("n");
  std::vector<long long> numbers(n);
  for (long long& number : numbers) number = talk.input.integer("a");
  const auto read_choice = [&] { return numbers[talk.output.integer("a position", 1, n) - 1]; };

  talk.send(n);
  for (long long question = 1;; ++question) {
    const std::string mark = talk.output.word("? or !");
    if (mark == "!") break;
    talk.output.require(mark == "?", "expected ? or !");
    if (question == n) talk.reject("it asks more than ", n - 1, " questions");
    const long long first = read_choice();
    const long long second = read_choice();
    talk.send(first < second ? 1 : 0);
  }
  const long long found = read_choice();
  const long long greatest = *std::max_element(numbers.begin(), numbers.end());
  if (found < greatest) talk.reject("it chose ", found, ", but the greatest is ", greatest);
  talk.accept();
}
