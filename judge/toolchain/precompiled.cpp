#include "judge/toolchain/precompiled.h"

#include <algorithm>

#include "judge/toolchain/program.h"
#include "judge/toolchain/references.h"

namespace judge {
namespace {

constexpr std::string_view whole_library = "bits/stdc++.h";

// Only GCC passes over a precompiled header that does not fit, where clang would fail.
bool compiles_with_gxx(const Language& language) {
  if (!language.gcc_like || language.compile.empty()) return false;
  const std::string compiler = fs::path(language.compile.front()).filename();
  return compiler.find("g++") != std::string::npos && compiler.find("clang") == std::string::npos;
}

}  // namespace

std::string precompilable_prefix(const Source& source, const Language& language, Reuse reuse) {
  if (!compiles_with_gxx(language) || source.units.size() != 1 || !source.include_dirs.empty())
    return "";
  std::vector<std::string> headers = leading_system_headers(source.main_text());
  if (!headers.empty() && headers.front() == whole_library) {
    headers.resize(1);
  } else if (reuse == Reuse::unlikely) {
    return "";
  }
  std::string prefix;
  for (const std::string& header : headers) prefix += "#include <" + header + ">\n";
  return prefix;
}

std::optional<CacheEntry> precompile(const std::string& prefix, const std::string& key,
                                     const InstalledLanguage& installed, Runner& runner,
                                     Cache& cache) {
  if (std::optional<CacheEntry> entry = cache.find(key)) return entry;
  const std::string header = precompiled_header_name;
  const std::string compiled = header + ".gch";
  std::vector<std::string> words = installed.language.compile;
  std::replace(words.begin(), words.end(), std::string("{program}"), compiled);
  for (const char* input : {"{sources}", "{main}"})
    std::replace(words.begin(), words.end(), std::string(input), header);
  words.emplace_back("-c");

  write_file(runner.prepare_scratch() / header, prefix);
  const Limits limits{.time_s = 120, .memory_mib = 2048, .output_mib = 1024};
  if (!runner.run(command_for(installed, words, limits)).outcome.exited_with(0))
    return std::nullopt;
  return cache.store(key, [&](const fs::path& folder) {
    for (const std::string& name : {header, compiled}) {
      save_file(folder / name, open_for_reading(runner.scratch() / name));
    }
  });
}

}  // namespace judge
