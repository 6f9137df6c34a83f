#pragma once

#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <variant>
#include <vector>

#include "judge/cli/options.h"

namespace judge {

class Session;

// One command, described as data, from which the parser and the help are made.
struct CliCommand {
  using Target =
      std::variant<bool*, std::string*, std::vector<std::string>*, double*, std::uint64_t*>;

  // An option if its name starts with "-", or else a positional argument.
  struct Parameter {
    std::string name;
    Target target;
    std::string help;
    std::string value_name{};  // For an option's help: FILE, N, …
    bool is_required = false;
    std::vector<std::string> choices{};
  };

  std::string name;
  std::string summary;
  std::vector<std::string> examples{};
  std::vector<Parameter> parameters{};
  std::function<Exit(Session&)> run{};  // Owns what the parameters point to.
  std::vector<CliCommand> subcommands{};
};

struct CommandGroup {
  std::string heading;
  std::vector<CliCommand> commands;
};

// Fills in the options and the chosen command's parameters, and returns that command. Returns null
// after printing the help or the version. Wrong usage is a UsageError.
const CliCommand* parse_command_line(int argc, char** argv, const std::vector<CommandGroup>& groups,
                                     GlobalOptions& options);

}  // namespace judge
