#pragma once

#include <fmt/format.h>

#include <string>
#include <vector>

#include "judge/run/task/protocols.h"

// How checkers end, and what that means. judge and both of its exported adapters must agree.
namespace judge {

struct Ending {
  int code = 0;
  std::string errors{};
  std::string printed{};
  std::string score{};       // In score.txt,
  std::string multiplier{};  // and score_multiplier.txt.
};

struct ProtocolCase {
  Protocol protocol;
  Ending ending;
  std::string meaning;  // Such as "WA", "AC 0.5" for a share, or "AC 12 points".
  CreditRule credit{};
};

inline std::ostream& operator<<(std::ostream& out, const ProtocolCase& one) {
  return out << fmt::format("{}: exit {}, stderr '{}', stdout '{}', scores '{}' '{}'",
                            protocol_names.at(static_cast<std::size_t>(one.protocol)),
                            one.ending.code, one.ending.errors, one.ending.printed,
                            one.ending.score, one.ending.multiplier);
}

// As judge reads it.
inline std::string meaning_of(const Ending& ending, Protocol protocol, const CreditRule& credit) {
  ActionResult run{
      {.code = ending.code}, DataFile::holding(ending.printed), DataFile::holding(ending.errors)};
  if (!ending.score.empty()) run.files["feedback/score.txt"] = DataFile::holding(ending.score);
  if (!ending.multiplier.empty())
    run.files["feedback/score_multiplier.txt"] = DataFile::holding(ending.multiplier);
  const CheckerResult result = rules_of(protocol).read(run, credit).value_or(CheckerResult{});
  const std::string verdict(code_of(result.verdict));
  if (result.points) return fmt::format("{} {:g} points", verdict, *result.points);
  return result.credit == 1 ? verdict : fmt::format("{} {:g}", verdict, result.credit);
}

inline std::vector<ProtocolCase> protocol_cases() {
  using enum Protocol;
  const CreditRule percent{.full_points = 100};
  const CreditRule either{.takes_percent = true};
  const CreditRule points{.full_points = std::nullopt};
  return {{kattis, {42}, "AC"},
          {kattis, {43}, "WA"},
          {kattis, {0}, "JE"},
          {kattis, {1}, "JE"},
          {kattis, {.code = 42, .multiplier = "0.25\n"}, "AC 0.25"},
          {kattis, {.code = 42, .multiplier = "1.5"}, "JE"},
          {kattis, {.code = 42, .multiplier = "0.5 of it"}, "JE"},
          {kattis, {.code = 42, .score = " 12\n"}, "AC 12 points"},
          {kattis, {.code = 42, .score = "-1"}, "JE"},
          {kattis, {.code = 42, .score = "nan"}, "JE"},
          {kattis, {.code = 42, .score = "12", .multiplier = "0.5"}, "JE"},
          {kattis, {.code = 43, .score = "12"}, "WA"},
          {kattis, {.code = 43, .multiplier = "none"}, "WA"},

          {cms, {.printed = "1.0\n"}, "AC"},
          {cms, {.printed = "0\n"}, "WA"},
          {cms, {.printed = " 0.5 \nand more\n"}, "AC 0.5"},
          {cms, {.printed = "\n1\n"}, "JE"},
          {cms, {.printed = "0.5 points"}, "JE"},
          {cms, {.printed = "2"}, "JE"},
          {cms, {.printed = "-1"}, "JE"},
          {cms, {.printed = ""}, "JE"},
          {cms, {.code = 1, .printed = "1"}, "JE"},
          {cms, {0, "Judge Failure; Contact staff!\n", "0\n"}, "JE"},

          {testlib, {0, "ok 3 numbers"}, "AC"},
          {testlib, {0}, "AC"},
          {testlib, {1, "wrong answer 1st numbers differ"}, "WA"},
          {testlib, {1}, "WA"},
          {testlib, {2, "wrong output format Extra information"}, "WA"},
          {testlib, {8, "unexpected eof"}, "WA"},
          {testlib, {3, "FAIL the jury is worse"}, "JE"},
          {testlib, {3, "FAIL read partially correct (3)"}, "JE", percent},
          {testlib, {5}, "JE"},
          {testlib, {7, "points 25.0 good"}, "AC 0.25", percent},
          {testlib, {7, "points 0"}, "WA", percent},
          {testlib, {7, "points 101"}, "JE", percent},
          {testlib, {7, "points points_info=x"}, "JE", percent},
          {testlib, {7, "points 0.5"}, "AC 0.5", either},
          {testlib, {7, "points 40"}, "AC 0.4", either},
          {testlib, {7, "points 12"}, "AC 12 points", points},
          // "partially correct" may have any exit code, and is never full marks by default.
          {testlib, {2, "partially correct (2) fair"}, "AC 0.02", percent},
          {testlib, {57, "partially correct (7) fair"}, "AC 0.07", percent},
          {testlib, {0, "partially correct (256)"}, "AC 0.5", {.full_points = 512}},
          {testlib, {0, "partially correct (0) not the best"}, "WA"},
          {testlib, {1, "partially correct (1)"}, "JE"},
          {testlib, {5, "partially correct (5)"}, "JE", points},
          {testlib, {0, "ok so far\ndebug: 5 partially correct (0)"}, "WA"},
          // A submission that is quoted cannot choose its verdict.
          {testlib, {1, "read:\npartially correct (1)\nwrong answer no"}, "WA", percent},
          // A copy of testlib that always exits with 0 is not believed.
          {testlib, {0, "translate:wrong", "0.0\n"}, "JE"},
          {testlib, {0, "wrong answer no"}, "JE"}};
}

}  // namespace judge
