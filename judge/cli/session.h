#pragma once

#include <nlohmann/json_fwd.hpp>

#include "judge/cli/console.h"
#include "judge/formats/catalog/catalog.h"
#include "judge/run/engine/engine.h"

namespace judge {

// What one command works with. Each part is set up when it is first asked for.
class Session : public Catalog {
 public:
  Session(const GlobalOptions& options, Console& console);

  const GlobalOptions& options() const { return options_; }
  Progress& progress() { return console_; }
  Console& console() { return console_; }
  Terminal& terminal() { return terminal_; }

  // Where judge was started, before -C.
  const fs::path& start_folder() const { return start_folder_; }

  // As the catalog's, with the limits of the command line. These show its warnings.
  Problem problem(const std::string& argument);

  // Does the same for a problem that the catalog did not load.
  void adopt(Problem& problem);

  std::vector<std::string> problem_arguments(const std::vector<std::string>& given);
  Contest contest(const std::vector<std::string>& given);

  // The catalog's, with --language applied.
  Languages languages();

  // The first call decides whether it reuses runs, and must come before other threads use it.
  Engine& engine(bool reuses_runs = false);
  Engine::Options engine_options(Languages languages) const;

  // Prints the fields as the command's one JSON document, after "format".
  void print_json(const nlohmann::ordered_json& fields);

  // Prints the value in one of its two forms, as --json decides.
  template <typename Value, typename ToJson, typename Write>
  void present(const Value& value, const ToJson& to_json, const Write& write) {
    options_.json ? print_json(to_json(value)) : write(terminal_, value);
  }

  // The start of a shell line that runs judge again with the same global options.
  std::string invocation() const;

 private:
  void warn_once(const std::string& warning);

  const GlobalOptions& options_;
  Console& console_;
  Terminal terminal_;
  fs::path start_folder_ = fs::current_path();
  std::optional<Engine> engine_;
  std::set<std::string> warnings_;
};

}  // namespace judge
