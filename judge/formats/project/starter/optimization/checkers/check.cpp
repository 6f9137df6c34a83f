// Scores a loading against the best known one, which is the test's answer.
// `judge score --save-best` records an output that beats it.
#include <algorithm>
#include <vector>

#include "checker.h"

int main(int argc, char** argv) {
  judge::Checker check(argc, argv);
  std::vector<long long> weights(check.input.integer("n"));
  for (long long& weight : weights) weight = check.input.integer("weight");

  const auto read_heavier_load = [&](judge::TokenReader& in) {
    long long loads[2] = {0, 0};
    for (const long long weight : weights) loads[in.integer("a truck", 1, 2) - 1] += weight;
    return static_cast<double>(std::max(loads[0], loads[1]));
  };
  const double best = read_heavier_load(check.answer);
  const double found = read_heavier_load(check.output);
  check.minimize(found, best);
}
