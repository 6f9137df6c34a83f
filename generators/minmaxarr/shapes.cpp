// Cases of random values in a simple shape.
//   t, total   the number of cases, and the sum of their lengths, which is split at random
//   min, max   the range of the values
//   shape      any, rising or falling; extremes has only min and max; step has min up to a random
//              place and max after it; spike has min everywhere but for one max
#include <algorithm>

#include "generator.h"

namespace {

std::vector<std::int64_t> make_case(judge::Random& random, const std::string& shape, std::int64_t n,
                                    std::int64_t min, std::int64_t max) {
  std::vector<std::int64_t> a(n, min);
  if (shape == "spike") {
    a[random.index(n)] = max;
  } else if (shape == "step") {
    std::fill(a.begin() + random.integer(1, n - 1), a.end(), max);
  } else if (shape == "extremes") {
    for (auto& value : a) value = random.pick({min, max});
  } else {
    a = random.integers(n, min, max);
    if (shape != "any") std::sort(a.begin(), a.end());
    if (shape == "falling") std::reverse(a.begin(), a.end());
  }
  return a;
}

}  // namespace

int main(int argc, char** argv) {
  judge::Generator gen(argc, argv);
  const auto t = gen.integer("t", 1);
  const auto total = gen.integer("total", 100'000);
  const auto min = gen.integer("min", 0);
  const auto max = gen.integer("max", 1'000'000'000);
  const auto shape = gen.choice("shape", {"any", "rising", "falling", "extremes", "step", "spike"});
  auto random = gen.start();

  judge::print_line(t);
  for (const std::int64_t n : random.partition(total, t, 2)) {
    judge::print_line(n);
    judge::print_line(make_case(random, shape, n, min, max));
  }
}
