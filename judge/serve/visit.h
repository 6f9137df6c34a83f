#pragma once

#include <nlohmann/json.hpp>

#include "judge/config/config_node.h"
#include "judge/report/html_templates.h"
#include "judge/serve/gate.h"
#include "judge/serve/round.h"
#include "judge/serve/scoreboards.h"

namespace judge {

// One request that has passed the gate, and what its sender may see.
struct Visit {
  Round& round;
  const Gate& gate;
  Scoreboards& scoreboards;
  const HttpRequest& request;
  std::optional<std::size_t> person{};  // None for a stranger.
  std::string argument{};               // What the route's "*" stands for.
  std::string version{};                // Of the round, from before anything was read of it.

  bool is_organiser() const { return person == the_organiser; }
  bool sees_problems(const RoundState& state) const;

  // An open page asks for itself again, and needs only the parts that change.
  bool is_update() const { return !request.header("judge-version").empty(); }

  // Of the query. Ours need no decoding.
  std::optional<std::string> parameter(const std::string& name) const;
  ConfigNode json() const;

  // These are an HttpError for one that is not there, and the same for one that is not the
  // visitor's to see.
  std::size_t problem_named(const RoundState& state, const std::string& name) const;
  std::size_t problem_in_path(const RoundState& state) const;
  const RoundEntry& entry_in_path(const RoundState& state) const;

  // With nothing of a hidden test or of the jury's programs, except for the organiser.
  JudgedEntry judged(const RoundEntry& entry) const;
};

std::optional<std::int64_t> whole_number_in(std::string_view text);

// Such as "/problems/A".
std::string path_of_problem(const RoundState& state, std::size_t problem);

// With "format" first.
HttpResponse json_response(const nlohmann::ordered_json& fields);

// Only letters, digits and a few marks of the name are kept.
HttpResponse download(const std::string& name, std::shared_ptr<const std::string> content);
std::string plain_file_name(std::string_view name);

}  // namespace judge
