#include "judge/base/times.h"

#include <fmt/format.h>

#include <chrono>
#include <ctime>
#include <set>

#include "judge/base/error.h"
#include "judge/base/pattern.h"
#include "judge/base/text.h"

namespace judge {
namespace {

[[noreturn]] void refuse_time(std::string_view text, std::string_view cause) {
  throw UsageError(
      fmt::format(R"("{}" {}; write it as 2026-03-04 23:59)", head_of(text, 1, 60), cause));
}

int number_or_zero(const std::string& digits) { return digits.empty() ? 0 : std::stoi(digits); }

// From 1. Zero if the word is not a month's English name, or the start of one.
int month_named(const std::string& word) {
  static const std::vector<std::string> months = words_of(
      "january february march april may june july august september october november december");
  for (std::size_t i = 0; i < months.size(); ++i) {
    if (word.size() >= 3 && months[i].starts_with(word)) return static_cast<int>(i) + 1;
  }
  return 0;
}

// `whole` is for messages.
std::int64_t days_since_1970(const std::string& date, std::string_view whole) {
  const std::optional<Match> parts = find_match(
      R"(\A (?: (?:mon|tue|wed|thu|fri|sat|sun)[a-z]* [.,\s]+ )?
         (\d{1,4}|[a-z]+) (?:st|nd|rd|th)? ([-/.,\s]+) (\d{1,2}|[a-z]+) (?:st|nd|rd|th)? [-/.,\s]+
         (\d{1,4}) \z)",
      date);
  if (!parts) refuse_time(whole, "is no date with a day, a month and a year");
  const auto is_digits = [&](std::size_t i) { return (*parts)[i].front() <= '9'; };
  const auto value = [&](std::size_t i) {
    return is_digits(i) ? std::stoi((*parts)[i]) : month_named((*parts)[i]);
  };
  int day = value(1);
  int month = value(3);
  int year = value(4);
  if (!is_digits(1)) {
    std::swap(day, month);
  } else if ((*parts)[1].size() == 4) {
    std::swap(day, year);
  } else if (is_digits(3)) {
    if ((*parts)[4].size() < 4) refuse_time(whole, "does not show which number is the year");
    // Only "4.3.2026" has the day first wherever it is written.
    if (!(*parts)[2].starts_with('.') && day <= 12 && month <= 12 && day != month)
      refuse_time(whole, "may have the day or the month first");
    if (month > 12) std::swap(day, month);
  }
  const std::chrono::year_month_day found(std::chrono::year(year < 100 ? 2000 + year : year),
                                          std::chrono::month(std::min(month, 13)),
                                          std::chrono::day(std::min(day, 32)));
  if (!found.ok() || (year >= 100 && year < 1970)) refuse_time(whole, "is not in the calendar");
  return std::chrono::sys_days(found).time_since_epoch().count();
}

}  // namespace

Moment parse_moment(std::string_view text) {
  const std::string plain(trimmed(lower_case(replace_all(printable(text), "\u202F", " "))));
  const std::optional<Match> time = find_match(
      R"((?: (?<=\d)t | [,\s]+ (?:at\s+)? ) (\d{1,2}) : (\d\d) (?: :\d\d (?:[.,]\d+)? )?
         (?: \s* ([ap]) \.?m\.? )? \s* (.*) \z)",
      plain);
  if (!time) return {(days_since_1970(plain, text) + 1) * minutes_per_day - 1};
  int hour = std::stoi((*time)[1]);
  const int minute = std::stoi((*time)[2]);
  const std::string& half = (*time)[3];
  if (minute > 59 || hour > (!half.empty() ? 12 : minute == 0 ? 24 : 23))
    refuse_time(text, "is no time of day");
  if (!half.empty()) hour = hour % 12 + (half == "p" ? 12 : 0);
  Moment moment{days_since_1970(plain.substr(0, time->start), text) * minutes_per_day +
                hour * minutes_per_hour + minute};
  if ((*time)[4].empty()) return moment;
  const std::optional<Match> zone = find_match(
      R"(\A (?:z|utc|gmt)? (?: ([-+]) (0?\d|1[0-4]) (?: :?([0-5]\d) )? )? \z)", (*time)[4]);
  if (!zone) {
    throw UsageError(fmt::format(R"("{}" has an unknown zone; write it as UTC, or as +01:00)",
                                 head_of(text, 1, 60)));
  }
  moment.offset = ((*zone)[1] == "-" ? -1 : 1) *
                  (number_or_zero((*zone)[2]) * minutes_per_hour + number_or_zero((*zone)[3]));
  return moment;
}

std::pair<std::int64_t, std::int64_t> minutes_between(const Moment& from, const Moment& to) {
  constexpr std::int64_t max_offset = 14 * minutes_per_hour;
  const std::int64_t minutes =
      (to.minutes - to.offset.value_or(0)) - (from.minutes - from.offset.value_or(0));
  const std::int64_t slack = from.offset.has_value() == to.offset.has_value() ? 0 : max_offset;
  return {minutes - slack, minutes + slack};
}

std::int64_t local_offset(std::int64_t seconds) {
  const std::time_t time = seconds;
  std::tm parts{};
  tzset();  // NOLINT(concurrency-mt-unsafe): glibc locks it.
  return localtime_r(&time, &parts) != nullptr ? parts.tm_gmtoff / 60 : 0;
}

Moment with_local_zone(Moment moment) {
  if (moment.offset) return moment;
  std::set<std::int64_t> fitting;
  for (const std::int64_t shift : {-minutes_per_day, minutes_per_day}) {
    const std::int64_t offset = local_offset((moment.minutes + shift) * 60);
    if (local_offset((moment.minutes - offset) * 60) == offset) fitting.insert(offset);
  }
  if (fitting.size() != 1) {
    throw UsageError(fmt::format("{} {} here, since the clocks change; add a zone such as +01:00",
                                 moment_text(moment),
                                 fitting.empty() ? "does not exist" : "comes twice"));
  }
  return {moment.minutes, *fitting.begin()};
}

std::string moment_text(const Moment& moment) {
  const auto clock = [](std::int64_t minutes) {
    return fmt::format("{:02}:{:02}", minutes / minutes_per_hour, minutes % minutes_per_hour);
  };
  const std::chrono::year_month_day date{
      std::chrono::sys_days(std::chrono::days(moment.minutes / minutes_per_day))};
  std::string text = fmt::format(
      "{}-{:02}-{:02} {}", static_cast<int>(date.year()), static_cast<unsigned>(date.month()),
      static_cast<unsigned>(date.day()), clock(moment.minutes % minutes_per_day));
  if (!moment.offset) return text;
  return text + (*moment.offset < 0 ? " -" : " +") + clock(std::abs(*moment.offset));
}

std::optional<std::int64_t> parse_duration(std::string_view text) {
  const std::optional<Match> parts = find_match(
      R"(\A '? \+? (?=\d) (?: (\d{1,3}) \s* w(?:eeks?)? \s* )? (?: (\d{1,4}) \s* d(?:ays?)? \s* )?
         (?: (\d{1,5}) \s* h(?:ours?)? \s* )? (?: (\d{1,6}) \s* m(?:ins?|inutes?)? \s* )?
         (?: \d+ \s* secs? )? \z)",
      lower_case(printable(trimmed(text))));
  if (!parts) return std::nullopt;
  return (7 * number_or_zero((*parts)[1]) + number_or_zero((*parts)[2])) * minutes_per_day +
         number_or_zero((*parts)[3]) * minutes_per_hour + number_or_zero((*parts)[4]);
}

std::string duration_text(std::int64_t minutes) {
  std::vector<std::string> parts;
  if (minutes >= minutes_per_day) parts.push_back(fmt::format("{}d", minutes / minutes_per_day));
  if (const std::int64_t hours = minutes % minutes_per_day / minutes_per_hour)
    parts.push_back(fmt::format("{}h", hours));
  if (const std::int64_t rest = minutes % minutes_per_hour; rest > 0 && parts.size() < 2)
    parts.push_back(fmt::format("{}m", rest));
  return join(parts, " ");
}

}  // namespace judge
