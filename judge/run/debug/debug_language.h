#pragma once

#include "judge/model/language.h"

namespace judge {

enum class DebugLevel {
  thorough,  // Every check. Some of libstdc++'s make a binary search take linear time.
  fast,      // The checks that keep a program's complexity, and samples of where its time goes.
};

// Whether its debug builds have checks that its usual build lacks. They are then native programs.
bool has_debug_checks(const Language& language);

// Whether its fast debug build can say where it was when it passed a limit.
bool has_sampler(const Language& language);

// The language with other flags and another id. It has no allowance for time.
Language debug_language(const Language& language, DebugLevel level);

}  // namespace judge
