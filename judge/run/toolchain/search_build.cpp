#include "judge/run/toolchain/search_build.h"

#include "judge/base/hash.h"
#include "judge/base/installation.h"

namespace judge {

bool use_search_build(Source& source, SearchBuild kind, Toolchain& toolchain) {
  if (source.language == script_language) return false;
  Language language = toolchain.installed(source.language)->language;
  if (!language.gcc_like || language.compile.empty() || language.run.front() != "{program}")
    return false;
  const fs::path runtime = fork_server_library();
  language.id += kind == SearchBuild::traced ? " (traced)" : " (served)";
  language.has_fork_server = true;
  language.read.push_back(runtime);
  // Another runtime makes another build.
  language.environment["JUDGE_SEARCH_RUNTIME"] = sha256(read_file(runtime));
  std::vector<std::string>& words = language.compile;
  if (kind == SearchBuild::traced) {
    words.emplace_back("-fsanitize-coverage=trace-pc,trace-cmp");
    if (words.front().find("clang") != std::string::npos)
      words.emplace_back("-fno-sanitize-link-runtime");
  }
  words.insert(words.end(),
               {"-Wl,--undefined=judge_serve_forks,--wrap=malloc,--wrap=atexit,--wrap=__cxa_atexit",
                "-Xlinker", runtime});
  toolchain.add_variant(language);
  source.language = language.id;
  return true;
}

}  // namespace judge
