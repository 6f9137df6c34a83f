#include "judge/scoring/batch/job_script.h"

#include <fmt/format.h>

#include <array>
#include <cstdlib>

#include "judge/base/installation.h"
#include "judge/base/text.h"

namespace judge {
namespace {

// All that a job gets of the user's environment: what finds toolchains, libraries and the cache.
constexpr std::array variables_for_jobs{
    "PATH",          "HOME",           "LD_LIBRARY_PATH",  "PYENV_ROOT",
    "PYENV_VERSION", "RUSTUP_HOME",    "RUSTUP_TOOLCHAIN", "CARGO_HOME",
    "JUDGE_CACHE",   "JUDGE_CACHE_MIB"};

// A cache in a shared home would have every node compile through the network.
constexpr const char* script_outline = R"sh(#!/bin/sh
shard=$(($1 + SLURM_ARRAY_TASK_ID))
exec >>{logs}/"$shard.log" 2>&1
{exports}cache=/tmp/judge-cache-$(id -u)
if [ -z "$JUDGE_CACHE" ]; then
  mkdir -m 700 "$cache" 2>/dev/null
  if [ -O "$cache" ] && [ ! -L "$cache" ]; then export JUDGE_CACHE="$cache"; fi
fi
exec {judge} batch work {batch} "$shard"{options}
)sh";

}  // namespace

std::string job_script(const BatchLayout& layout, const std::vector<std::string>& worker_options) {
  std::string exports;
  for (const std::string name : variables_for_jobs) {
    const char* const value = std::getenv(name.c_str());
    if (value == nullptr || *value == '\0') continue;
    const std::string meant = name == "JUDGE_CACHE" ? fs::absolute(value).string() : value;
    exports += fmt::format("export {}={}\n", name, shell_quoted(meant));
  }
  std::string options;
  for (const std::string& option : worker_options) options += " " + shell_quoted(option);
  return fmt::format(
      script_outline, fmt::arg("logs", shell_quoted(layout.logs().native())),
      fmt::arg("exports", exports), fmt::arg("judge", shell_quoted(own_executable().native())),
      fmt::arg("batch", shell_quoted(layout.root.native())), fmt::arg("options", options));
}

}  // namespace judge
