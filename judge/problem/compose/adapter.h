#pragma once

// What the adapters of other people's validator headers share. judge includes an adapter after its
// header, and the validator can then report and compose as one written with validator.h does.
// Unless it composes, the header itself still reads and judges every byte. A validator that does
// not compile with its adapter is built without it.

#include <unistd.h>

#include <algorithm>
#include <cassert>
#include <climits>
#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <map>
#include <optional>
#include <string>
#include <type_traits>
#include <vector>

#include "composer.h"

namespace judge_adapter {

// The option comes in the environment, since a validator may count its arguments.
inline bool has_option(const char* option) {
  const char* const given = std::getenv("JUDGE_VALIDATOR_OPTION");
  return given != nullptr && std::strcmp(given, option) == 0;
}

static const bool wants_report = has_option("--report");
static const bool composes = has_option("--compose");

// A variable's name, and the line on which it is read.
struct Name {
  Name(const char* name = "", int at = __builtin_LINE()) : given(name), line(at) {}
  Name(std::string name, int at = __builtin_LINE()) : given(std::move(name)), line(at) {}

  // Without an index, as in "a[3]" and "a_3", or the tildes that excuse a bound.
  std::string plain() const {
    std::string name;
    for (std::size_t i = 0; i < given.size() && given[i] != '['; ++i) {
      const bool is_gap = given[i] == '_' || given[i] <= ' ' || given[i] > '~';
      if (is_gap && given[i + 1] >= '0' && given[i + 1] <= '9') break;
      if (given[i] != '~') name += is_gap || given[i] == ',' ? '_' : given[i];
    }
    return name;
  }

  // One without a name is read1, read2 and so on, by the lines that read, so that a comment in the
  // validator changes no recipe.
  std::string or_place() const {
    static const std::vector<int> lines{JUDGE_READING_LINES};
    if (!given.empty()) return plain();
    return "read" +
           std::to_string(std::upper_bound(lines.begin(), lines.end(), line) - lines.begin());
  }

  std::string given;
  int line;
};

// What is known of a word or a line before it is read.
struct TextRule {
  bool has_bounds = false;  // The lengths are the validator's own.
  long long shortest = 1;
  long long longest = 1'000'000;
  std::string alphabet = "abcdefghijklmnopqrstuvwxyz";
  std::vector<std::string> options{};  // If it is one of a few words.
};

// Sees each read. `read` is the header's own call, which is not made while composing.
class Watcher {
 public:
  Watcher() {
    if (composes) {
      std::string wishes;
      char block[1 << 16];
      while (const std::size_t size = std::fread(block, 1, sizeof block, stdin))
        wishes.append(block, size);
      composer_.start(std::move(wishes));
    }
    on_exit([](int status, void* self) { static_cast<Watcher*>(self)->finish(status); }, this);
  }

  // Only numbers below 2^63 are composed.
  template <class Number, class Read>
  Number integer(const Name& name, Number low, Number high, Read read) {
    if (!composes) return noted(name, low, high, static_cast<Number>(read()));
    // A later run may give the count that makes room for it.
    if (low > high) break_rule();
    const auto held = [](Number bound) {
      return static_cast<long long>(std::min<long double>(bound, LLONG_MAX));
    };
    return std::stoll(composer_.integer(name.or_place(), held(low), held(std::max(low, high))));
  }

  template <class Read>
  auto decimal(const Name& name, double low, double high, int decimals,
               std::optional<std::size_t> min_decimals, Read read) -> decltype(read()) {
    if (composes)
      return std::stod(composer_.decimal(name.or_place(), low, high, decimals, min_decimals));
    const auto value = read();
    note(name, low, high, static_cast<double>(value));
    return value;
  }

  template <class Read>
  std::string text(const Name& name, const TextRule& rule, Read read) {
    if (composes && !rule.options.empty()) return composer_.option(name.or_place(), rule.options);
    if (composes)
      return composer_.text(name.or_place(), rule.shortest, rule.longest, rule.alphabet);
    std::string value = read();
    note_value(name, rule, value);
    return value;
  }

  template <class Read>
  std::string line(const Name& name, const TextRule& rule, Read read) {
    std::string value = text(name, rule, read);
    if (composes) composer_.note_separator('\n');
    return value;
  }

  template <class Read>
  void separator(char wanted, Read read) {
    composes ? composer_.note_separator(wanted) : void(read());
  }

  // `read` takes the whole list, so that the header's messages and checks of lists are kept.
  // `compose` makes one item. `bounds` is a TextRule, or the low and the high one.
  template <class Read, class Compose, class... Bounds>
  auto list(const Name& name, long long count, const char* between, const char* after, Read read,
            Compose compose, const Bounds&... bounds) -> decltype(read()) {
    decltype(read()) values;
    if (!composes) {
      values = read();
      note_list(name, values, bounds...);
      return values;
    }
    for (long long i = 0; i < count; ++i) {
      if (i > 0 && *between != '\0') composer_.note_separator(*between);
      values.push_back(compose());
    }
    if (*after != '\0') composer_.note_separator(*after);
    return values;
  }

  // Composing goes on past it.
  static void break_rule() { judge::detail::Composer::note_broken_rule(); }

  void note(const Name& name, long double low, long double high, long double seen) {
    if (!wants_report || name.given.empty()) return;
    Extent& extent =
        extents_.try_emplace(name.plain(), Extent{low, high, seen, seen}).first->second;
    extent = {std::min(extent.low, low),
              std::max(extent.high, high),
              std::min(extent.least, seen),
              std::max(extent.greatest, seen),
              extent.waives_low || name.given.front() == '~',
              extent.waives_high || name.given.back() == '~'};
  }

  // Runs before the header's own last checks, which a composed input could not pass.
  void finish(int status) {
    for (const auto& [name, extent] : extents_) {
      std::printf("value %s %s %s %s %s\n", name.c_str(), written(extent.low).c_str(),
                  written(extent.high).c_str(), written(extent.least).c_str(),
                  written(extent.greatest).c_str());
      if (extent.waives_low) std::printf("waived %s low\n", name.c_str());
      if (extent.waives_high) std::printf("waived %s high\n", name.c_str());
    }
    extents_.clear();
    std::fflush(stdout);
    if (composes) _exit(status == 0 || status == 42 ? 42 : 43);
  }

 private:
  struct Extent {
    long double low;
    long double high;
    long double least;
    long double greatest;
    bool waives_low = false;
    bool waives_high = false;
  };

  template <class Number>
  Number noted(const Name& name, Number low, Number high, Number seen) {
    note(name, low, high, seen);
    return seen;
  }

  void note_value(const Name& name, const TextRule& rule, const std::string& value) {
    if (rule.has_bounds) note(name, rule.shortest, rule.longest, value.size());
  }

  void note_list(const Name& name, const std::vector<std::string>& values, const TextRule& rule) {
    for (const std::string& value : values) note_value(name, rule, value);
  }

  template <class Number, class Bound>
  void note_list(const Name& name, const std::vector<Number>& values, Bound low, Bound high) {
    if (values.empty()) return;
    note(name, low, high, static_cast<Bound>(*std::min_element(values.begin(), values.end())));
    note(name, low, high, static_cast<Bound>(*std::max_element(values.begin(), values.end())));
  }

  static std::string written(long double number) {
    if (number >= 0x1p63L && number < 0x1p64L)
      return std::to_string(static_cast<unsigned long long>(number));
    const bool is_whole = number >= -0x1p63L && number < 0x1p63L &&
                          number == static_cast<long double>(static_cast<long long>(number));
    return is_whole ? std::to_string(static_cast<long long>(number))
                    : judge::detail::decimal_text(static_cast<double>(number));
  }

  judge::detail::Composer composer_;
  std::map<std::string, Extent> extents_;
};

// Never destroyed, since it reports when the program exits.
static Watcher& watcher = *new Watcher;

// Many validators state their rules with assert(), which is then a rejection and no crash.
inline void assertion_failed(const char* condition, const char* /*file*/, unsigned line,
                             const char* /*function*/) {
  if (composes) return Watcher::break_rule();
  std::fprintf(stderr, "failed the check \"%s\" on line %u of the validator\n", condition, line);
  _exit(43);
}

}  // namespace judge_adapter

#define __assert_fail judge_adapter::assertion_failed
