#include "validator.h"

int main(int argc, char** argv) {
  judge::Validator in(argc, argv);
  const auto t = in.integer("t", 1, 1000);
  in.newline();
  std::int64_t sum_n = 0;
  for (int i = 0; i < t; ++i) {
    const auto n = in.integer("n", 2, 100'000);
    sum_n += n;
    in.derived("sum_n", sum_n, 2, 100'000);
    in.newline();
    in.integers("a", n, 0, 1'000'000'000);
    in.newline();
  }
  return in.finish();
}
