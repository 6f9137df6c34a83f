// Reads an input exactly as the statement describes it. The groups in config.json use these names.
#include "validator.h"

int main(int argc, char** argv) {
  judge::Validator in(argc, argv);
  const auto n = in.integer("n", 1, 1000);
  in.newline();
  in.integers("a", n, 0, 1'000'000'000);
  in.newline();
  return in.finish();
}
