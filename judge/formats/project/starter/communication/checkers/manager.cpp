// Talks to both copies of the submission. Nothing gets from one to the other but what it sends.
#include <vector>

#include "checker.h"

int main(int argc, char** argv) {
  judge::Manager manager(argc, argv);
  const long long n = manager.input.integer("n");
  std::vector<long long> numbers(n);
  long long position = 0;  // Hard to guess, but the same in every run.
  for (long long& number : numbers) {
    number = manager.input.integer("a");
    position = (position * 31 + number) % 1'000'003;
  }
  const auto send_numbers = [&](int copy) {
    manager.send(copy, numbers.size());
    for (const long long number : numbers) manager.send(copy, number);
    manager.close(copy);
  };

  send_numbers(0);
  const long long note = manager.output(0).integer("the note", 0, 1'000'000'000);

  const long long lost = numbers[position % n];
  numbers.erase(numbers.begin() + position % n);
  manager.send(1, note);
  send_numbers(1);
  const long long found = manager.output(1).integer("the lost number");
  if (found != lost) manager.reject("it says ", found, ", but ", lost, " was lost");
  manager.accept();
}
