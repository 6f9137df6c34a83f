#include "judge/cli/session.h"

#include <fmt/format.h>

#include <algorithm>
#include <cerrno>
#include <iostream>
#include <nlohmann/json.hpp>

#include "judge/base/error.h"
#include "judge/base/parallel.h"
#include "judge/base/text.h"
#include "judge/run/toolchain/languages.h"
#include "judge/scoring/result_json.h"

namespace judge {
namespace {

std::int64_t cache_bytes_from_environment(std::int64_t otherwise) {
  const char* const text = std::getenv("JUDGE_CACHE_MIB");
  if (text == nullptr) return otherwise;
  char* end = nullptr;
  const std::int64_t size_mib = std::strtoll(text, &end, 10);
  if (*end != '\0' || size_mib < 1 || size_mib > INT32_MAX)
    throw UsageError("JUDGE_CACHE_MIB must be a whole number above 0");
  return size_mib * mebibyte;
}

}  // namespace

Session::Session(const GlobalOptions& options, Console& console)
    : options_(options),
      console_(console),
      terminal_(terminal_for(std::cout, STDOUT_FILENO, options)) {
  if (options.no_sandbox && options.sandbox != "auto")
    throw UsageError("give --sandbox or --no-sandbox, not both");
  if (!options.directory.empty() && chdir(options.directory.c_str()) != 0) {
    throw UsageError(fmt::format("cannot enter {}: {}", options.directory,
                                 std::generic_category().message(errno)));
  }
}

Problem Session::problem(const std::string& argument) {
  Problem problem = Catalog::problem(argument);
  adopt(problem);
  return problem;
}

void Session::adopt(Problem& problem) {
  for (const std::string& warning : problem.remarks.warnings) console_.warn(warning);
  if (options_.time_limit_s > 0) {
    problem.limits.run.time_s = options_.time_limit_s;
    problem.limits.infers_time = problem.limits.lacks_time = false;
  }
  if (options_.memory_limit_mib > 0) {
    problem.limits.run.memory_mib = options_.memory_limit_mib;
    problem.limits.lacks_memory = false;
  }
}

void Session::warn_once(const std::string& warning) {
  if (warnings_.insert(warning).second) console_.warn(warning);
}

std::vector<std::string> Session::problem_arguments(const std::vector<std::string>& given) {
  std::vector<std::string> arguments =
      Catalog::problem_arguments(given, [this](const std::string& text) { warn_once(text); });
  if (!given.empty() || (!arguments.empty() && arguments.front().starts_with("./")))
    return arguments;
  for (const std::string& warning : project().unlisted_folders()) warn_once(warning);
  return arguments;
}

Contest Session::contest(const std::vector<std::string>& given) {
  problem_arguments(given);  // For its warnings.
  return Catalog::contest(given, [this](const std::string& text) { warn_once(text); });
}

Languages Session::languages() {
  Languages languages = Catalog::languages();
  for (const std::string& id : options_.preferred_languages) prefer_language(id, languages);
  return languages;
}

Engine& Session::engine(bool reuses_runs) {
  if (engine_) return *engine_;
  Engine::Options chosen = engine_options(languages());
  chosen.reuses_runs = reuses_runs;
  return engine_.emplace(std::move(chosen), console_);
}

Engine::Options Session::engine_options(Languages languages) const {
  Engine::Options chosen{.languages = std::move(languages),
                         .levels = all_sandbox_levels(),
                         .workers = options_.jobs > 0 ? options_.jobs : usable_cores(),
                         .cache_folder = Cache::default_folder()};
  chosen.cache_bytes = cache_bytes_from_environment(chosen.cache_bytes);

  if (const auto level = level_named(options_.sandbox)) chosen.levels = {*level};
  if (options_.no_sandbox) chosen.levels = {SandboxLevel::none};
  return chosen;
}

void Session::print_json(const nlohmann::ordered_json& fields) {
  nlohmann::ordered_json document;
  document["format"] = 1;
  document.update(fields);
  terminal_.out << json_text(document, 2) << '\n';
}

std::string Session::invocation() const {
  std::string line = shell_quoted(program_invocation_name);
  if (!options_.directory.empty()) line += " -C " + shell_quoted(options_.directory);
  for (const std::string& id : options_.preferred_languages)
    line += " --language " + shell_quoted(id);
  if (options_.time_limit_s > 0) line += fmt::format(" --time-limit {}", options_.time_limit_s);
  if (options_.memory_limit_mib > 0)
    line += fmt::format(" --memory-limit {}", options_.memory_limit_mib);
  if (options_.sandbox != "auto") line += " --sandbox " + options_.sandbox;
  return options_.no_sandbox ? line + " --no-sandbox" : line;
}

}  // namespace judge
