#include "judge/problem/testdata/validation.h"

#include <fmt/format.h>

#include <spdlog/spdlog.h>
#include <algorithm>
#include <array>
#include <atomic>

#include "judge/base/error.h"
#include "judge/base/hash.h"
#include "judge/base/text.h"
#include "judge/problem/testdata/adapters.h"
#include "judge/run/toolchain/search_build.h"

namespace judge {
namespace {

// Those of each of its runs.
ValidatorCalls calls_of(const Program& validator, const ValidatorCalls& calls) {
  const fs::path path = validator.name();
  ValidatorCalls own;
  for (const fs::path& name : {path.filename(), path.stem(), fs::path()}) {
    std::ranges::copy_if(calls, std::back_inserter(own), [&](const ValidatorCall& call) {
      return call.validator == name.native();
    });
    if (!own.empty()) break;
  }
  return own;
}

// Many validators reject by a failed assertion, or by failing to parse. These exceptions, though,
// come from a mistake in the program or from the machine, whatever the input is.
bool shows_own_fault(const std::string& errors) {
  static constexpr std::array faults{"\nNameError",
                                     "\nUnboundLocalError",
                                     "\nImportError",
                                     "\nModuleNotFoundError",
                                     "\nSyntaxError",
                                     "\nTypeError",
                                     "\nFileNotFoundError",
                                     "\nPermissionError",
                                     "\nRecursionError",
                                     "\nMemoryError",
                                     "\nAttributeError: module",
                                     "\nAttributeError: 'str'",
                                     "\nAttributeError: 'list'",
                                     "java.lang.NoClassDefFoundError",
                                     "java.lang.StackOverflowError",
                                     "java.lang.OutOfMemoryError"};
  return std::any_of(faults.begin(), faults.end(),
                     [&](const char* fault) { return errors.find(fault) != std::string::npos; });
}

}  // namespace

Validators::Validators(Engine& engine, const Problem& problem, const std::vector<Tool>& tools,
                       bool for_search)
    : actions_(engine.actions), limits_(problem.limits.tools) {
  for (const Tool& tool : tools) {
    built_.push_back(engine.executor.run(
        [&](Worker& worker) { return build(engine.toolchain, tool, for_search, worker); }));
    built_.back().files = tool.working_files;
  }
  for (const Group& group : problem.scoring.groups) {
    if (!group.validator_arguments.empty() && !tools.empty())
      group_arguments_.push_back(group.validator_arguments);
  }
}

// What judge adds to a validator must not keep it from compiling.
Validators::Built Validators::build(Toolchain& toolchain, const Tool& tool, bool for_search,
                                    Worker& worker) {
  const std::optional<Tool> adapted = with_adapter(tool);
  std::vector<Tool> variants;
  if (adapted) variants.push_back(*adapted);
  if (Tool served = adapted.value_or(tool);
      for_search && use_search_build(served.source, SearchBuild::served, toolchain))
    variants.insert(variants.begin(), std::move(served));
  for (const Tool& variant : variants) {
    Build built = toolchain.build(variant.source, worker);
    if (built.program) {
      return {std::move(*built.program), tool.protocol, variant.reports_stats, variant.composes,
              adapted.has_value()};
    }
    spdlog::debug("{} does not compile with judge's additions:\n{}", printable(tool.source.name),
                  printable_lines(built.complaint));
  }
  return {toolchain.build_tool(tool.source, worker), tool.protocol, tool.reports_stats,
          tool.composes};
}

void Validators::Built::add_option(Command& command, const std::string& option) const {
  if (is_adapted) {
    command.environment.push_back("JUDGE_VALIDATOR_OPTION=" + option);
  } else {
    command.arguments.push_back(option);
  }
}

Validation Validators::validate(const ValidatorInput& input, Caching caching,
                                Worker& worker) const {
  Validation validation = run_all(input, caching, worker);
  if (!validation.is_legal) return validation;
  for (const std::vector<std::string>& group : group_arguments_) {
    const Number accepted =
        run_all({input.file, {{"", group}}, input.name, input.files}, caching, worker).is_legal ? 1
                                                                                                : 0;
    validation.stats[acceptance_property(group)] = {{accepted, accepted}};
  }
  return validation;
}

bool Validators::accepts(const ValidatorInput& input, Caching caching, Worker& worker) const {
  return std::all_of(built_.begin(), built_.end(), [&](const Built& validator) {
    return std::ranges::all_of(actions(validator, input, false), [&](const Action& action) {
      return actions_.run(action, caching, worker)
          .outcome.exited_with(success_code(validator.protocol));
    });
  });
}

std::optional<InputStats> Validators::stats_if_legal(const ValidatorInput& input,
                                                     Worker& worker) const {
  InputStats stats;
  for (const Built& validator : built_) {
    for (const Action& action : actions(validator, input, true)) {
      const ActionResult run = actions_.run(action, Caching::off, worker);
      if (!run.outcome.exited_with(success_code(validator.protocol))) return std::nullopt;
      stats.merge(parse_stats(run.output.text()));
    }
  }
  return stats;
}

const Validators::Built* Validators::composer() const {
  const auto found = std::ranges::find_if(built_, &Built::composes);
  return found == built_.end() ? nullptr : &*found;
}

std::vector<std::string> Validators::composing_arguments(const ValidatorCalls& calls) const {
  if (!can_compose()) return {};
  const ValidatorCalls own = calls_of(composer()->program, calls);
  return own.empty() ? std::vector<std::string>() : own.back().arguments;
}

std::shared_ptr<const InputDraft> Validators::compose(const std::string& wishes,
                                                      const std::vector<std::string>& arguments,
                                                      Worker& worker) const {
  const Built* const validator = composer();
  if (validator == nullptr) return nullptr;
  // The limit on output is what ends an input that would be far too large.
  const Limits limits{
      .time_s = std::min(limits_.time_s, 10.0), .memory_mib = 2048, .output_mib = 96};
  Action action{.program = validator->program,
                .command = validator->program.command(limits, arguments),
                .input = DataFile::holding(wishes)};
  validator->add_option(action.command, "--compose");
  const ActionResult run = actions_.run(action, Caching::off, worker);
  if (!run.outcome.exited_with(42)) return nullptr;
  return std::make_shared<const InputDraft>(parse_draft(run.output.text()));
}

Validation Validators::validate_tidied(ValidatorInput& input,
                                       const std::function<DataFile()>& untidy, Caching caching,
                                       Worker& worker) const {
  Validation tidy = validate(input, caching, worker);
  if (tidy.is_legal) return tidy;
  ValidatorInput other{untidy(), input.calls, input.name, input.files};
  Validation as_saved =
      other.file.hash == input.file.hash ? tidy : validate(other, caching, worker);
  if (!as_saved.is_legal) return tidy;
  input = std::move(other);
  return as_saved;
}

bool Validators::Built::has_crashed(const ActionResult& run) const {
  const int code = run.outcome.code;
  if (run.outcome.termination != Termination::exited) return true;
  if (code == success_code(protocol) || code == 43) return false;
  // validator.h exits with 2 for a fault of its own, and a shell with 126 or 127 for a missing
  // program.
  return code == 0 || (reports_stats && !is_adapted && code == 2) || code == 126 || code == 127 ||
         shows_own_fault(errors_excerpt(program, run));
}

std::vector<Action> Validators::actions(const Built& validator, const ValidatorInput& input,
                                        bool wants_stats) const {
  // Another code may be a rejection, but also a failure that will not come again.
  const auto may_reuse = [success = success_code(validator.protocol)](const ActionResult& run) {
    return run.outcome.exited_with(success) || run.outcome.exited_with(43);
  };
  std::vector<Action> all;
  for (const ValidatorCall& call : calls_of(validator.program, input.calls)) {
    Action& action =
        all.emplace_back(Action{.program = validator.program,
                                .command = validator.program.command(limits_, call.arguments),
                                .input = input.file,
                                .files = input.files,
                                .subject = input.name,
                                .may_reuse = may_reuse});
    action.files.insert(validator.program.working_files().begin(),
                        validator.program.working_files().end());
    action.files.insert(validator.files.begin(), validator.files.end());
    if (call.takes_file) action.files[ValidatorCall::input_file] = input.file;
    std::ranges::copy(call.environment, std::back_inserter(action.command.environment));
    if (wants_stats && validator.reports_stats) validator.add_option(action.command, "--report");
  }
  return all;
}

Validation Validators::run_all(const ValidatorInput& input, Caching caching, Worker& worker) const {
  Validation validation;
  for (const Built& validator : built_) {
    for (const Action& validating : actions(validator, input, true)) {
      const ActionResult run = actions_.run(validating, caching, worker);
      if (run.outcome.exited_with(success_code(validator.protocol))) {
        validation.stats.merge(
            parse_stats(read_at(run.output.open(), 0, std::min(run.output.size, 16 * mebibyte))));
        continue;
      }
      const std::string failure = describe_failure(validating, run);
      if (validator.has_crashed(run)) {
        throw ToolError("the validator failed: " + failure +
                        (run.outcome.exited_with(0)
                             ? "\nA validator must exit with 42 for a legal input."
                             : ""));
      }
      // Any code but the usual one might also be a crash, so the reader gets the whole story.
      const std::string complaint = errors_excerpt(validator.program, run);
      const bool is_plain = run.outcome.code == 43 || validator.protocol != Protocol::kattis;
      return {false, is_plain && !complaint.empty() ? complaint : failure};
    }
  }
  return validation;
}

bool accepts_every_test(const Tool& validator, const Problem& problem, const Suite& suite,
                        Engine& engine) {
  // The protocol "cms" names the input in an argument.
  if (validator.protocol == Protocol::cms) return false;
  const Validators built(engine, problem, {validator});
  std::atomic<bool> accepts = true;
  engine.executor.for_each(suite.tests.size(), [&](std::size_t i, Worker& worker) {
    if (accepts && !built.accepts({suite.tests[i].input}, Caching::reuse, worker)) accepts = false;
  });
  return accepts;
}

std::string acceptance_property(const std::vector<std::string>& arguments) {
  return "accepted-with-" + key_of(arguments).substr(0, 16);
}

InputStats parse_stats(std::string_view report) {
  InputStats stats;
  for (const std::string_view line : lines_of(report)) {
    if (!line.starts_with("value ") && !line.starts_with("property ") &&
        !line.starts_with("waived "))
      continue;
    const std::vector<std::string> words = words_of(line);
    const auto number = [&](std::size_t i) -> Number {
      // Decimals go through a double, as those of config.json do, so that 0.1 equals 0.1.
      const bool is_whole = words[i].find_first_not_of("-0123456789") == std::string::npos;
      return is_whole ? std::strtold(words[i].c_str(), nullptr)
                      : std::strtod(words[i].c_str(), nullptr);
    };
    if (words[0] == "value" && words.size() == 6)
      stats[words[1]] = {{number(4), number(5)}, {number(2), number(3)}};
    if (words[0] == "property" && words.size() == 3) stats[words[1]] = {{number(2), number(2)}};
    if (words[0] == "waived" && words.size() == 3 && stats.contains(words[1]))
      (words[2] == "low" ? stats[words[1]].waives_low : stats[words[1]].waives_high) = true;
  }
  return stats;
}

}  // namespace judge
