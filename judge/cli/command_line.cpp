#include "judge/cli/command_line.h"

#include <fmt/format.h>

#include <CLI/CLI.hpp>
#include <iostream>

#include "judge/base/error.h"
#include "judge/base/text.h"
#include "judge/run/sandbox/level.h"

namespace judge {
namespace {

constexpr const char* overview =
    "Examples:\n"
    "  judge run office             test the reference solution\n"
    "  judge score office subs/     score a folder of submissions\n"
    "  judge score --help           the options of one command\n\n"
    "Exit codes: 0 all is well, 1 something judged fell short, 2 wrong usage or\n"
    "configuration, 3 the judge or a problem's own tool failed, 130 interrupted.";

// Commands' names are shorter than options, and their summaries need the room.
class HelpFormatter : public CLI::Formatter {
 public:
  std::string make_subcommand(const CLI::App* command) const override {
    return fmt::format("  {:<10} {}\n", command->get_name(), command->get_description());
  }
};

// CLI11 would wrap "-1" around to a huge unsigned number, and take "nan" for a number.
std::string complaint_unless_plain_number(const std::string& text) {
  const bool is_plain = !text.empty() && text.front() != '-' &&
                        text.find_first_not_of("0123456789.e+-") == std::string::npos;
  return is_plain ? "" : "expected a number of 0 or more, found \"" + text + "\"";
}

void add_global_options(CLI::App& app, GlobalOptions& options) {
  const auto common = [](CLI::Option* option) { return option->group("Options of every command"); };
  common(app.add_option("-C", options.directory, "Act as if started in this folder"))
      ->option_text("DIR");
  common(app.add_option("-j,--jobs", options.jobs,
                        "Run this many programs at once (default: one per core)"))
      ->option_text("N")
      ->check(CLI::Range(1, 256));
  common(app.add_flag("--json", options.json, "Print one JSON document"));
  common(app.add_flag_function(
      "-v,--verbose", [&](std::int64_t times) { options.verbosity += static_cast<int>(times); },
      "Log why steps ran or were reused; twice, with commands"));
  common(app.add_flag("-q,--quiet", options.quiet, "No progress and no notes"));
  common(app.add_flag("--unfold", options.unfold, "Show all, even if it does not fit the screen"));
  common(app.add_option("--color", options.color, "auto, always or never"))
      ->option_text("WHEN")
      ->check(CLI::IsMember({"auto", "always", "never"}));
  common(app.add_option("--language", options.preferred_languages,
                        "Run submissions in this language, such as pypy"))
      ->option_text("ID")
      ->allow_extra_args(false);
  common(app.add_option("--time-limit", options.time_limit_s,
                        "Supply or override the problem's time limit"))
      ->option_text("SECONDS")
      ->check(complaint_unless_plain_number)
      ->check(CLI::Range(0.001, 3600.0));
  common(app.add_option("--memory-limit", options.memory_limit_mib,
                        "Supply or override the problem's memory limit"))
      ->option_text("MIB")
      ->check(CLI::Range(1, 1 << 20));
  std::vector<std::string> levels{"auto"};
  for (const LevelTraits& level : confining_levels) levels.emplace_back(level.name);
  common(app.add_option("--sandbox", options.sandbox, "One of " + join(levels, ", ")))
      ->option_text("LEVEL")
      ->check(CLI::IsMember(levels));
  common(app.add_flag("--no-sandbox", options.no_sandbox,
                      "Run programs unconfined; only for code you trust"));
}

// CLI11 takes an argument such as "[2024]" for a list, unless something follows the bracket.
constexpr char bracket_guard = '\0';

std::string without_bracket_guard(std::string word) {
  if (word.ends_with(bracket_guard)) word.pop_back();
  return word;
}

void add_parameter(CLI::App& app, const CliCommand::Parameter& parameter) {
  if (bool* const* flag = std::get_if<bool*>(&parameter.target)) {
    app.add_flag(parameter.name, **flag, parameter.help);
    return;
  }
  const auto add = [&](auto* target) {
    CLI::Option* const option = app.add_option(parameter.name, *target, parameter.help);
    if constexpr (std::is_arithmetic_v<std::remove_pointer_t<decltype(target)>>)
      option->check(complaint_unless_plain_number);
    return option;
  };
  CLI::Option* const option = std::visit(add, parameter.target);
  option->required(parameter.is_required)
      ->option_text(parameter.value_name.empty() ? " " : parameter.value_name);
  option->transform(without_bracket_guard);
  if (!parameter.choices.empty()) option->check(CLI::IsMember(parameter.choices));
  // An option that can be repeated takes one value each time, or it would swallow the arguments.
  if (parameter.name.starts_with('-')) option->allow_extra_args(false);
}

void add_commands(CLI::App& parent, const std::string& heading,
                  const std::vector<CliCommand>& commands, GlobalOptions& options) {
  parent.require_subcommand(0, 1);
  for (const CliCommand& command : commands) {
    CLI::App& app = *parent.add_subcommand(command.name, command.summary)->group(heading);
    app.footer(command.examples.empty() ? "" : "Examples:\n  " + join(command.examples, "\n  "));
    app.preparse_callback([&app, &command, &options](std::size_t /*arguments*/) {
      // Only now, because declaring the options of every command would slow each start.
      for (const CliCommand::Parameter& parameter : command.parameters)
        add_parameter(app, parameter);
      add_global_options(app, options);
      if (!command.subcommands.empty()) add_commands(app, "Commands", command.subcommands, options);
    });
  }
}

const CliCommand* chosen_command(const CLI::App& app, const std::vector<CliCommand>& commands) {
  for (const CliCommand& command : commands) {
    if (!app.got_subcommand(command.name)) continue;
    return command.subcommands.empty()
               ? &command
               : chosen_command(*app.get_subcommand(command.name), command.subcommands);
  }
  return nullptr;
}

// The innermost command that was named, and how it was called.
std::pair<CLI::App*, std::string> deepest(CLI::App& app) {
  CLI::App* inner = &app;
  std::string words = app.get_name();
  while (!inner->get_subcommands().empty()) {
    inner = inner->get_subcommands().front();
    words += " " + inner->get_name();
  }
  return {inner, words};
}

std::string complaint_about_extra(const CLI::App& app, const std::string& word) {
  std::vector<std::string> known;
  if (word.starts_with('-')) {
    for (const CLI::Option* option : app.get_options()) {
      for (const std::string& name : option->get_lnames()) known.push_back("--" + name);
    }
    return "unknown option " + word + "; " + suggestion(word, known);
  }
  for (const CLI::App* command : app.get_subcommands(nullptr)) known.push_back(command->get_name());
  if (known.empty()) return "\"" + word + "\" is one argument too many";
  return "unknown command \"" + word + "\"; " + suggestion(word, known);
}

}  // namespace

const CliCommand* parse_command_line(int argc, char** argv, const std::vector<CommandGroup>& groups,
                                     GlobalOptions& options) {
  CLI::App app("A local grader for programming problems.", "judge");
  app.set_version_flag("--version", "judge " JUDGE_VERSION);
  app.formatter(std::make_shared<HelpFormatter>());
  app.get_formatter()->column_width(26);
  app.get_formatter()->label("SUBCOMMAND", "COMMAND");
  app.option_defaults()->multi_option_policy(CLI::MultiOptionPolicy::TakeLast);
  add_global_options(app, options);
  for (const CommandGroup& group : groups)
    add_commands(app, group.heading, group.commands, options);
  app.footer(overview);

  // A bare --color, as git and ls take it, must not eat the next word.
  std::vector<std::string> reversed(std::make_reverse_iterator(argv + argc),
                                    std::make_reverse_iterator(argv + 1));
  for (std::size_t i = 0; i < reversed.size(); ++i) {
    const bool has_value = i > 0 && (reversed[i - 1] == "auto" || reversed[i - 1] == "always" ||
                                     reversed[i - 1] == "never");
    if (reversed[i] == "--color" && !has_value) reversed[i] = "--color=always";
    const bool is_directory = i + 1 < reversed.size() && reversed[i + 1] == "-C";
    if (reversed[i].starts_with('[') && !is_directory) reversed[i] += bracket_guard;
  }
  try {
    app.parse(reversed);
  } catch (const CLI::Success& request) {
    app.exit(request);
    return nullptr;
  } catch (const CLI::ParseError& error) {
    const auto [inner, words] = deepest(app);
    const std::vector<std::string> extra = app.remaining(true);
    const std::string complaint =
        extra.empty() ? error.what() : complaint_about_extra(*inner, extra.front());
    throw UsageError(complaint + "\nSee `" + words + " --help`.");
  }
  for (const CommandGroup& group : groups) {
    if (const CliCommand* command = chosen_command(app, group.commands)) return command;
  }
  std::cerr << app.help();
  throw UsageError("name a command");
}

}  // namespace judge
