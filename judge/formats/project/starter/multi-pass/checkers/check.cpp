// Runs after each pass. After the first it makes the input of the second, and keeps the lost
// number in its state, which the submission never sees.
#include <string>
#include <vector>

#include "checker.h"

[[noreturn]] void after_first_pass(judge::Checker& check) {
  const long long n = check.input.integer("n");
  std::vector<long long> numbers(n);
  long long position = 0;  // Hard to guess, but the same in every run.
  for (long long& number : numbers) {
    number = check.input.integer("a");
    position = (position * 31 + number) % 1'000'003;
  }
  const long long lost = numbers[position % n];
  numbers.erase(numbers.begin() + position % n);

  const long long note = check.output.integer("the note", 0, 1'000'000'000);
  std::string input = "note " + std::to_string(note) + "\n" + std::to_string(n - 1) + "\n";
  for (const long long number : numbers) input += std::to_string(number) + " ";
  check.next_pass(input + "\n", std::to_string(lost));
}

int main(int argc, char** argv) {
  judge::Checker check(argc, argv);
  if (check.pass() == 1) after_first_pass(check);
  const long long lost = std::stoll(check.state());
  const long long found = check.output.integer("the lost number");
  if (found != lost) check.reject("it says ", found, ", but ", lost, " was lost");
  check.accept();
}
