// An array with the answer k, in which every element but one would allow k + 1.
//   n, k    the length and the answer
//   at      the position of the deciding element, from 1
//   edge    high: that element is 1 short of allowing k + 1; low: it only just allows k
//   slack   how far the others may exceed the least value that allows k + 1
//   floor   a least value for the others
#include <algorithm>

#include "generator.h"

int main(int argc, char** argv) {
  constexpr std::int64_t max_value = 1'000'000'000;
  judge::Generator gen(argc, argv);
  const auto n = gen.integer("n", 300'000);
  const auto k = gen.integer("k", 1);
  const auto at = gen.integer("at", 1);
  const auto edge = gen.choice("edge", {"high", "low"});
  const auto slack = gen.integer("slack", 0);
  const auto floor = gen.integer("floor", 0);
  gen.require(at >= 1 && at <= n, "at must be from 1 to n");
  gen.require((k + 1) * (n - 1) <= max_value, "k is too large for this n");
  auto random = gen.start();

  std::vector<std::int64_t> a;
  for (std::int64_t i = 1; i <= n; ++i) {
    const std::int64_t distance = std::max(i - 1, n - i);
    if (i == at) {
      a.push_back(edge == "high" ? (k + 1) * distance - 1 : k * distance);
    } else {
      const std::int64_t least = std::max(floor, (k + 1) * distance);
      a.push_back(random.integer(least, std::min(max_value, least + slack)));
    }
  }
  judge::print_line(n);
  judge::print_line(a);
}
