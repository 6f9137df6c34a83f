#include "validator.h"

int main(int argc, char** argv) {
  judge::Validator in(argc, argv);
  const auto n = in.integer("n", 2, 300'000);
  in.newline();
  in.integers("a", n, 0, 1'000'000'000);
  in.newline();
  return in.finish();
}
