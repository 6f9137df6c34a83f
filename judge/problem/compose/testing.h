#pragma once

#include <numeric>

#include "generators/validator.h"
#include "judge/problem/compose/composition.h"
#include "judge/tests/support/support.h"

// Validators that run inside a test.
namespace judge {

using Format = void (*)(Validator&);

inline Compose composer_of(Format format) {
  return [format](const std::string& wishes) {
    const std::array argv{"validator", "--compose"};
    testing::internal::CaptureStdout();
    Validator in(2, argv.data(), wishes);
    format(in);
    return std::make_shared<const InputDraft>(parse_draft(testing::internal::GetCapturedStdout()));
  };
}

inline void rising_cases(Validator& in) {
  auto cases = in.integer("t", 1, 10);
  in.newline();
  for (; cases > 0; --cases) {
    const auto n = in.integer("n", 1, 500);
    in.newline();
    const auto a = in.integers("a", n, INT64_MIN, INT64_MAX);
    in.require(std::adjacent_find(a.begin(), a.end(), std::greater_equal<>()) == a.end(), "rising");
    in.newline();
  }
}

inline void connected_edges(Validator& in) {
  const auto n = in.integer("n", 1, 300);
  in.space();
  auto m = in.integer("m", 0, 600);
  in.newline();
  std::vector<std::int64_t> part(n + 1);
  std::iota(part.begin(), part.end(), 0);
  for (; m > 0; --m) {
    const auto from = part[in.integer("u", 1, n)];
    in.space();
    const auto to = part[in.integer("v", 1, n)];
    in.space();
    in.integer("w", 1, 1000);
    in.newline();
    std::replace(part.begin(), part.end(), from, to);
  }
  in.require(std::count(part.begin() + 1, part.end(), part[1]) == n, "connected");
}

inline void string_queries(Validator& in) {
  const auto n = std::ssize(in.word("s", 1, 100, "ab"));
  in.space();
  in.word("t", 1, n, "ab");
  in.space();
  in.decimal("p", -0.5, 10, 2);
  in.space();
  auto queries = in.integer("q", 1, 100);
  in.newline();
  for (; queries > 0; --queries) {
    if (in.one_of("verb", {"undo", "flip"}) == "flip") {
      in.space();
      const auto left = in.integer("l", 1, n);
      in.space();
      in.integer("r", left, n);
    }
    in.newline();
  }
}

inline void marked_grid(Validator& in) {
  auto rows = in.integer("h", 1, 50);
  in.space();
  const auto columns = in.integer("w", 1, 50);
  in.newline();
  for (; rows > 0; --rows) {
    in.word("row", columns, columns, ".#ST");
    in.newline();
  }
}

}  // namespace judge
