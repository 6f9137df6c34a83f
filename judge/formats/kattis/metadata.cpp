#include "judge/formats/kattis/metadata.h"

#include <fmt/format.h>

#include <algorithm>
#include <set>

#include "judge/base/error.h"
#include "judge/base/saved_text.h"
#include "judge/base/text.h"
#include "judge/config/numbers.h"
#include "judge/config/yaml.h"
#include "judge/formats/common/attribution.h"
#include "judge/formats/common/package_files.h"

namespace judge {
namespace {

// Other files name them as {{name}} or {{name.variant}}.
Constants read_constants(const ConfigNode& constants) {
  std::map<std::string, std::string> values;
  for (const ConfigNode& constant : constants.members()) {
    const std::string& name = constant.key();
    if (!constant) constant.refuse("this constant has no value");
    values[name] = values[name + ".value"] =
        (constant.is_map() ? constant.at("value") : constant).text();
    if (!constant.is_map()) continue;
    for (const ConfigNode& variant : constant.members())
      values[name + "." + variant.key()] = variant.text();
  }
  return Constants(std::move(values));
}

constexpr double shortest_time_s = 0.001;
constexpr double longest_time_s = 3600;
constexpr std::int64_t largest_size = std::int64_t{1} << 20;  // In the key's own unit.

FormatVersion version_of(const ConfigNode& value) {
  if (!value) return FormatVersion::legacy;
  const std::string name = value.one_of(
      {"legacy", "legacy-icpc", "2023-07-draft", "2023-07", "2025-09-draft", "2025-09"});
  if (name.starts_with("legacy")) return FormatVersion::legacy;
  return name.starts_with("2023") ? FormatVersion::draft_2023_07 : FormatVersion::v2025_09;
}

std::set<std::string> set_of_words(const ConfigNode& value,
                                   const std::vector<std::string>& choices) {
  const std::vector<std::string> words = value.words();
  for (const std::string& word : words) {
    if (std::count(choices.begin(), choices.end(), word) == 0) {
      value.refuse(fmt::format("unknown value \"{}\"; {}", word, suggestion(word, choices)));
    }
  }
  return {words.begin(), words.end()};
}

Metadata read_kind(const ConfigNode& yaml) {
  const auto type = set_of_words(
      yaml["type"], {"pass-fail", "scoring", "interactive", "multi-pass", "submit-answer"});
  const auto validation =
      set_of_words(yaml["validation"], {"default", "custom", "score", "interactive", "multi-pass"});
  if (type.contains("pass-fail") && type.contains("scoring")) {
    yaml["type"].refuse("a problem is either pass-fail or scoring");
  }
  Metadata metadata{.version = version_of(yaml["problem_format_version"])};
  metadata.is_scoring = type.contains("scoring");
  metadata.is_interactive = type.contains("interactive") || validation.contains("interactive");
  metadata.is_multi_pass = type.contains("multi-pass") || validation.contains("multi-pass");
  metadata.is_output_only = type.contains("submit-answer");
  if (metadata.is_output_only && (metadata.is_interactive || metadata.is_multi_pass))
    yaml["type"].refuse("a submit-answer problem is neither interactive nor multi-pass");
  metadata.wants_custom_checker =
      metadata.is_interactive || metadata.is_multi_pass || validation.contains("custom");
  metadata.checker_may_score =
      metadata.version != FormatVersion::legacy || validation.contains("score");
  metadata.answer_is_output = !yaml["ans_is_output"] || yaml["ans_is_output"].boolean();
  metadata.constants = read_constants(yaml["constants"]);
  return metadata;
}

void read_grading(const ConfigNode& grading, Metadata& metadata) {
  for (const ConfigNode& entry : grading.members()) {
    if (entry.key() == "show_test_data_groups") continue;
    if (entry.key() != "objective") entry.refuse("not supported here; move it to testdata.yaml");
    metadata.lower_is_better = entry.one_of({"min", "max"}) == "min" && metadata.is_scoring;
  }
}

std::string title_from(const ConfigNode& name) {
  if (!name.is_map()) return name.text();
  return name["en"] || name.members().empty() ? name["en"].text() : name.members().front().text();
}

void read_margins(const ConfigNode& limits, FormatVersion version, TimeMargins& margins) {
  const auto read = [](const ConfigNode& value, double& margin) {
    if (value) margin = value.number(1, 1000);
  };
  if (version == FormatVersion::legacy) margins = {.above_accepted = 5, .below_too_slow = 2};
  read(limits["time_multiplier"], margins.above_accepted);
  read(limits["time_safety_margin"], margins.below_too_slow);
  read(limits["time_multipliers"]["ac_to_time_limit"], margins.above_accepted);
  read(limits["time_multipliers"]["time_limit_to_tle"], margins.below_too_slow);
  if (const auto resolution = limits["time_resolution"]) {
    margins.resolution_s = resolution.number(shortest_time_s, longest_time_s);
  }
}

void read_sizes(const ConfigNode& limits, Problem& problem) {
  const auto size = [&](const char* key, std::int64_t usual) {
    return limits[key] ? limits[key].integer(1, largest_size) : usual;
  };
  problem.limits.run.memory_mib = size("memory", 2048);
  problem.limits.run.output_mib = size("output", 8);
  problem.hand_in.source_limit_kib = size("code", 128);
  // These are guarantees, so a tool may get more room than they say.
  Limits& tools = problem.limits.tools;
  tools.memory_mib = std::max(tools.memory_mib, size("validation_memory", 0));
  tools.output_mib = std::max(tools.output_mib, size("validation_output", 0));
  ProgramRules& rules = problem.build.rules;
  rules.compile_memory_mib = size("compilation_memory", 0);
  if (const auto time = limits["compilation_time"])
    rules.compile_time_s = time.number(shortest_time_s, longest_time_s);
  if (const auto time = limits["validation_time"]) {
    tools.time_s = time.number(shortest_time_s, longest_time_s);
  }
}

std::optional<double> given_time_limit(const ConfigNode& limits, const fs::path& root) {
  if (const auto limit = limits["time_limit"]) return limit.number(shortest_time_s, longest_time_s);
  const fs::path file = root / ".timelimit";
  return fs::exists(file) ? std::optional(seconds_from(read_text(file, kibibyte), file))
                          : std::nullopt;
}

void read_limits(const ConfigNode& limits, FormatVersion version, Problem& problem) {
  warn_of_unknown_keys(problem, limits,
                       "time_limit time_resolution time_multiplier time_multipliers "
                       "time_safety_margin memory output code compilation_time compilation_memory "
                       "validation_time validation_memory validation_output validation_passes "
                       "generator_time visualizer_time");
  warn_of_unknown_keys(problem, limits["time_multipliers"], "ac_to_time_limit time_limit_to_tle");

  read_margins(limits, version, problem.limits.margins);
  read_sizes(limits, problem);
  const std::optional<double> time_limit = given_time_limit(limits, problem.origin.root);
  problem.limits.infers_time = !time_limit;
  if (time_limit) problem.limits.run.time_s = *time_limit;
}

std::vector<std::string> allowed_languages(const ConfigNode& languages) {
  std::vector<std::string> ids;
  for (const std::string& code : languages.words()) {
    if (code == "all") return {};
    for (std::string& id : language_ids(code)) ids.push_back(std::move(id));
  }
  return ids;
}

}  // namespace

Metadata read_metadata(Problem& problem, const Dialect& dialect) {
  const ConfigNode yaml = read_yaml(problem.origin.root / "problem.yaml");
  Metadata metadata = read_kind(yaml);
  metadata.wants_custom_checker |= dialect.wants_custom_checker;
  warn_of_unknown_keys(
      problem, yaml,
      "problem_format_version type name uuid version author credits source source_url license "
      "rights_owner embargo_until limits keywords languages allow_file_writing constants "
      "validation validator_flags output_validator_flags grading scoring ans_is_output");
  read_grading(yaml["grading"], metadata);
  read_grading(yaml["scoring"], metadata);
  metadata.ignores_scores = !metadata.checker_may_score && !dialect.takes_any_score;
  read_limits(yaml["limits"], metadata.version, problem);
  const ConfigNode passes = yaml["limits"]["validation_passes"];
  if (metadata.is_multi_pass)
    problem.task.max_passes = passes ? static_cast<int>(passes.integer(2, 1000)) : 2;
  if (passes && !metadata.is_multi_pass)
    problem.remarks.warnings.push_back(passes.place() +
                                       ": not used: the problem's type is not multi-pass");
  if (metadata.is_output_only) {
    problem.task.kind = OutputOnly{};
    problem.limits.infers_time = false;
  }
  // The format names no standard; this is the one that problemtools uses.
  problem.build.rules.cpp_standard = "gnu++23";
  if (metadata.version != FormatVersion::legacy) {
    problem.build.rules.is_in_working_folder = true;
    problem.task.may_write_files = yaml["allow_file_writing"].boolean();
  }
  problem.title = title_from(yaml["name"]);
  if (yaml["name"].is_map()) {
    for (const ConfigNode& name : yaml["name"].members()) metadata.titles[name.key()] = name.text();
  }
  problem.statement.attribution = read_attribution(yaml, &problem.remarks.warnings);
  // The second is against the format, but is how Google's archive spells it.
  for (const char* const key : {"validator_flags", "output_validator_flags"})
    std::ranges::copy(yaml[key].words(), std::back_inserter(problem.checker_options.arguments));
  problem.hand_in.allowed_languages = allowed_languages(yaml["languages"]);
  return metadata;
}

double seconds_from(std::string_view text, const fs::path& file) {
  const std::optional<double> seconds = number_from(trimmed(text));
  if (!seconds || *seconds < shortest_time_s || *seconds > longest_time_s) {
    throw UsageError(fmt::format("{}: expected a time limit from {} to {} seconds, not \"{}\"",
                                 shown(file), shortest_time_s, longest_time_s, trimmed(text)));
  }
  return *seconds;
}

std::vector<std::string> language_ids(const std::string& code) {
  if (code == "python3") return {"python", "pypy"};
  if (code == "python3numpy") return {"python"};
  return {code};
}

}  // namespace judge
