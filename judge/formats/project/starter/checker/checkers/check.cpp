// Accepts any choice of days that gains as much as the answer's.
#include <vector>

#include "checker.h"

int main(int argc, char** argv) {
  judge::Checker check(argc, argv);
  const long long n = check.input.integer("n");
  std::vector<long long> prices(n);
  for (long long& price : prices) price = check.input.integer("price");

  // It reads the jury's choice too, so that a fault there is noticed.
  const auto read_gain = [&](judge::TokenReader& in) {
    const long long buy = in.integer("the day to buy", 1, n);
    const long long sell = in.integer("the day to sell", buy, n);
    return prices[sell - 1] - prices[buy - 1];
  };
  const long long best = read_gain(check.answer);
  const long long found = read_gain(check.output);
  if (found > best) check.fail("the output gains ", found, ", and the answer only ", best);
  if (found < best) check.reject("it gains ", found, ", where ", best, " is possible");
  check.accept();
}
