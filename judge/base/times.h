#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <utility>

// Times and durations as teachers, spreadsheets and platforms write them, in whole minutes.
namespace judge {

inline constexpr std::int64_t minutes_per_hour = 60;
inline constexpr std::int64_t minutes_per_day = 24 * minutes_per_hour;

struct Moment {
  std::int64_t minutes = 0;              // Since 1970, on its own clock.
  std::optional<std::int64_t> offset{};  // That clock's minutes ahead of UTC, if it says.

  bool operator==(const Moment&) const = default;
};

// A day alone is its last minute. A text that is no time, or may be two, is a UsageError.
Moment parse_moment(std::string_view text);

// The least and the most that it may be, which differ if only one of the two has a zone.
std::pair<std::int64_t, std::int64_t> minutes_between(const Moment& from, const Moment& to);

// The minutes that this machine's clock is ahead of UTC, at these seconds since 1970.
std::int64_t local_offset(std::int64_t seconds);

// Gives one without a zone this machine's. A time that its clock skips or repeats is a UsageError.
Moment with_local_zone(Moment moment);

// Such as "2026-03-04 23:59" or "2026-03-04 23:59 +01:00".
std::string moment_text(const Moment& moment);

// Such as "2 days", "+48h" or "1 day 3 hours". None if it is anything else.
std::optional<std::int64_t> parse_duration(std::string_view text);

// The two greatest units: "2d 3h", "45m".
std::string duration_text(std::int64_t minutes);

}  // namespace judge
