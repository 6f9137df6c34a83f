#pragma once

#include <nlohmann/json_fwd.hpp>

#include "judge/base/paths.h"
#include "judge/config/config_node.h"
#include "judge/model/contest.h"

// What the formats' descriptions of a contest share.
namespace judge {

// A contest as a folder's files describe it. Its problems have their folders' names for arguments.
struct DescribedContest {
  Contest contest;
  std::vector<std::string> warnings{};
};

// It may be missing. One that is a link out of the contest's folder is a UsageError.
fs::path contest_file(const fs::path& folder, const fs::path& name);

// The first of these keys, which spaces separate, that the map has.
ConfigNode first_of(const ConfigNode& map, const std::string& keys);

// `entry` is blamed for a letter that is unfit, and for a letter or a problem that is there
// already. The letter may be empty.
void add_contest_problem(Contest& contest, const ConfigNode& entry, ContestProblem problem);

// A date and a time as people type them, by default on this machine's clock, or seconds since 1970.
// The start also sets the contest's clock.
void read_start(Contest& contest, const ConfigNode& time);
Contest::Time read_contest_time(const Contest& contest, const ConfigNode& time);

// Each refuses a time that is out of order with those that the contest has.
void set_end(Contest& contest, Contest::Time end, const ConfigNode& source);
void set_freeze(Contest& contest, Contest::Time freeze, const ConfigNode& source);

// The part "contest" of config.json. A package's contest.yaml may have the same keys under "judge",
// for what its format cannot say. Those that the map lacks stay as they are.
void read_contest_keys(const ConfigNode& map, Contest& contest);
nlohmann::ordered_json contest_keys(const Contest& contest);

// Writes contest.yaml, with those of `keys` that the contest has under "judge".
void write_contest_yaml(const fs::path& folder, nlohmann::ordered_json yaml, const Contest& contest,
                        const std::string& keys);

}  // namespace judge
