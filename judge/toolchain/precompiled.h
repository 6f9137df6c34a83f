#pragma once

#include "judge/model/source.h"
#include "judge/sandbox/runner.h"
#include "judge/toolchain/cache.h"
#include "judge/toolchain/installed.h"

// Precompiled headers. One holds exactly the #include <…> lines with which a source starts, so it
// cannot change what the source means: after a macro, a pragma or any code, nothing is precompiled.
namespace judge {

// Whether the same #include lines will be compiled many times, as with a reference's mutants.
enum class Reuse { unlikely, likely };

inline constexpr const char* precompiled_header_name = "prefix.hpp";

// The lines worth precompiling for this source; empty if none.
std::string precompilable_prefix(const Source& source, const Language& language, Reuse reuse);

// None if it does not compile. The source's own compilation will then say why.
std::optional<CacheEntry> precompile(const std::string& prefix, const std::string& key,
                                     const InstalledLanguage& installed, Runner& runner,
                                     Cache& cache);

}  // namespace judge
