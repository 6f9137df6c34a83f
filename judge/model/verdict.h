#pragma once

#include <cstdint>
#include <optional>
#include <string_view>

namespace judge {

enum class Verdict : std::uint8_t {
  accepted,
  wrong_answer,
  time_limit,
  memory_limit,
  output_limit,
  runtime_error,
  compile_error,
  judge_error,  // Our fault, the problem's or the machine's; never the submission's.
  skipped,      // Not run, because it could no longer change the score.
};

// "AC", "WA", …
std::string_view code_of(Verdict verdict);
std::optional<Verdict> verdict_from_code(std::string_view code);

// "accepted", "wrong answer", …
std::string_view describe(Verdict verdict);

constexpr bool is_failure(Verdict verdict) {
  return verdict != Verdict::accepted && verdict != Verdict::skipped;
}

}  // namespace judge
