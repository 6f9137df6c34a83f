// Values drawn evenly from a range.
//   n, min, max   the number of values and their range
//   order         any, rising or falling
#include <algorithm>

#include "generator.h"

int main(int argc, char** argv) {
  judge::Generator gen(argc, argv);
  const auto n = gen.integer("n", 300'000);
  const auto min = gen.integer("min", 0);
  const auto max = gen.integer("max", 1'000'000'000);
  const auto order = gen.choice("order", {"any", "rising", "falling"});
  auto random = gen.start();

  auto a = random.integers(n, min, max);
  if (order != "any") std::sort(a.begin(), a.end());
  if (order == "falling") std::reverse(a.begin(), a.end());
  judge::print_line(n);
  judge::print_line(a);
}
