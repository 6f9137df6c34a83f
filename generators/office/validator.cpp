#include "validator.h"

int main(int argc, char** argv) {
  judge::Validator in(argc, argv);
  const auto n = in.integer("n", 1, 1000);
  in.newline();
  std::int64_t previous = INT64_MIN;
  for (int i = 0; i < n; ++i) {
    const auto x = in.integer("x", -1'000'000'000, 1'000'000'000);
    in.require(x != 0, "x must not be 0");
    in.require(x > previous, "x must be greater than the x before it");
    in.newline();
    previous = x;
  }
  return in.finish();
}
