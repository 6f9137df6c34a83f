#pragma once

#include "judge/base/once_each.h"
#include "judge/model/source.h"
#include "judge/run/sandbox/runner.h"
#include "judge/run/toolchain/cache.h"
#include "judge/run/toolchain/installed.h"

// Work that compilations share: a language's libraries, or a header. A precompiled header holds
// exactly the lines with which a source opens, so it cannot change what the source means. The
// source keeps those lines, and with them its line numbers.
namespace judge {

// Whether the same opening will be compiled many times, as with a reference's mutants.
enum class Reuse { unlikely, likely };

// The files of a precompiled header's entry, to be included in this order.
inline constexpr const char* precompiled_header_name = "judge-opening.hpp";
inline constexpr const char* macro_restorer_name = "restore.hpp";

// A source's first #include <…> lines, and the well-known pragmas among them. Anything else ends
// it.
std::string opening_of(std::string_view text);

// Gives a compilation the libraries in `folder`, as links at the paths where they were made. It can
// add files beside them, but the sandbox keeps it from changing them. Nothing that is in `scratch`
// is replaced.
void link_libraries(const fs::path& folder, const fs::path& scratch);

// Precompiling a header costs about four compilations, so this does it only where it is likely to
// pay back.
class Precompiler {
 public:
  explicit Precompiler(Cache& cache) : cache_(cache) {}

  // The libraries of a language that has a `precompile` command, or else a header. Call it once for
  // each compilation, from any thread.
  std::optional<CacheEntry> entry_for(const Source& source, const InstalledLanguage& installed,
                                      Reuse reuse, Runner& runner);

  // None for a language without that command. If it fails, that is a ToolError.
  std::optional<CacheEntry> libraries_of(const InstalledLanguage& installed, Runner& runner);

 private:
  bool has_become_common(const std::string& key, const Source& source);

  Cache& cache_;
  OnceEach<std::optional<CacheEntry>> made_;
  std::mutex mutex_;
  std::map<std::string, int> sightings_;
  int common_openings_ = 0;
};

}  // namespace judge
