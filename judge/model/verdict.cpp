#include "judge/model/verdict.h"

#include <array>

namespace judge {
namespace {

struct VerdictNames {
  std::string_view code;
  std::string_view words;
};

constexpr std::array<VerdictNames, 9> verdict_names{{
    {"AC", "accepted"},
    {"WA", "wrong answer"},
    {"TLE", "time limit exceeded"},
    {"MLE", "memory limit exceeded"},
    {"OLE", "output limit exceeded"},
    {"RTE", "run-time error"},
    {"CE", "compile error"},
    {"JE", "judge error"},
    {"SKIP", "skipped"},
}};

}  // namespace

std::string_view code_of(Verdict verdict) {
  return verdict_names.at(static_cast<std::size_t>(verdict)).code;
}

std::optional<Verdict> verdict_from_code(std::string_view code) {
  for (std::size_t i = 0; i < verdict_names.size(); ++i) {
    if (verdict_names[i].code == code) return static_cast<Verdict>(i);
  }
  return std::nullopt;
}

std::string_view describe(Verdict verdict) {
  return verdict_names.at(static_cast<std::size_t>(verdict)).words;
}

}  // namespace judge
