#pragma once

#include "judge/run/toolchain/toolchain.h"

namespace judge {

enum class SearchBuild {
  served,  // It runs from a ForkServer.
  traced,  // Its runs also give their Coverage.
};

// Gives a source in C or C++ a variant of its language. False for any other, which stays as it is.
bool use_search_build(Source& source, SearchBuild kind, Toolchain& toolchain);

}  // namespace judge
