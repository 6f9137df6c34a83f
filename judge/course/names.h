#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

// What the names of people, files and folders say.
namespace judge {

// Letters and digits alone, in lower case and without accents: "Chloé O'Neil" is chloe, o, neil.
std::vector<std::string> folded_words(std::string_view text);

// Those words without gaps, so that two spellings of one name are equal.
std::string folded(std::string_view text);

// The same with single spaces, where "1-2" must not be "12".
std::string folded_with_gaps(std::string_view text);

// The same for "Team A" and "team-a", but not for "C++" and "C#".
std::string team_key(std::string_view name);

// Like `folded_words`, but also split where the case changes or digits begin, as in "MaxSum2".
std::vector<std::string> name_parts(std::string_view name);

bool is_number(std::string_view text);

struct Versioned {
  std::string name;
  int version = 0;
};

// "sum (1)" and "sum_v1" are version 1 of "sum". So is "sum-1" if a dash may mark a version.
Versioned split_version(std::string_view name, bool after_dash);

// What Moodle or Canvas puts before a file's own name.
struct PlatformName {
  std::string student;
  std::string id;
  std::string file;  // Empty for a folder of Moodle's.
  bool is_from_moodle = false;
  bool is_late = false;
  std::int64_t upload = 0;  // Canvas numbers all uploads in order. Moodle does not.
};

std::optional<PlatformName> parse_platform_name(std::string_view name);

}  // namespace judge
