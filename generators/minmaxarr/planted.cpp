// Cases in which one chosen prefix has the greatest average: `level`, with `excess` left over.
// Each starts flat at `level`; then amounts move right, but never out of that prefix.
//   t, total   the number of cases, and the sum of their lengths, which is split at random
//   at         the length of the deciding prefix; 0 draws one for each case
//   level      the average of that prefix
//   excess     with 1 the answer is level + 1, and no other prefix shows it; with 0 it is level
//   tail       the level of the elements after that prefix, if it is to be lower
//   quiet      leave the last element of that prefix alone, so that it does not stand out
//   noise      the most that one move carries
//   reach      how far one move may go
#include <algorithm>

#include "generator.h"

namespace {

using Array = std::vector<std::int64_t>;

constexpr std::int64_t max_value = 1'000'000'000;

// Moves amounts to the right within [begin, end), which raises no prefix sum.
void stir(judge::Random& random, Array& a, std::int64_t begin, std::int64_t end, std::int64_t noise,
          std::int64_t reach) {
  for (std::int64_t from = begin; from + 1 < end; ++from) {
    const std::int64_t to = random.integer(from + 1, std::min(from + reach, end - 1));
    const std::int64_t amount = random.integer(0, std::min({noise, a[from], max_value - a[to]}));
    a[from] -= amount;
    a[to] += amount;
  }
}

}  // namespace

int main(int argc, char** argv) {
  judge::Generator gen(argc, argv);
  const auto t = gen.integer("t", 1);
  const auto total = gen.integer("total", 100'000);
  const auto at = gen.integer("at", 0);
  const auto level = gen.integer("level", max_value / 2);
  const auto excess = gen.integer("excess", 1);
  const auto tail = gen.integer("tail", level);
  const bool quiet = gen.flag("quiet");
  const auto noise = gen.integer("noise", max_value);
  const auto reach = gen.integer("reach", total);
  gen.require(excess <= tail && tail <= level, "tail must be from excess to level");
  gen.require(level + excess <= max_value, "the excess does not fit this level");
  auto random = gen.start();

  judge::print_line(t);
  for (const std::int64_t n : random.partition(total, t, 2)) {
    const std::int64_t prefix = at == 0 ? random.integer(1, n) : std::min(at, n);
    Array a(prefix, level);
    a.resize(n, tail);
    a[prefix - 1] += excess;
    if (prefix < n) a[prefix] -= excess;
    stir(random, a, 0, quiet ? prefix - 1 : prefix, noise, reach);
    stir(random, a, prefix, n, noise, reach);
    judge::print_line(n);
    judge::print_line(a);
  }
}
