// n numbers, each from min to max.
#include "generator.h"

int main(int argc, char** argv) {
  judge::Generator gen(argc, argv);
  const auto n = gen.integer("n", 1000);
  const auto min = gen.integer("min", 0);
  const auto max = gen.integer("max", 1'000'000'000);
  auto random = gen.start();
  judge::print_line(n);
  judge::print_line(random.integers(n, min, max));
}
