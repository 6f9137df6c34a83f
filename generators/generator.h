#pragma once

#include <cmath>
#include <cstdint>
#include <cstdio>
#include <cstdlib>
#include <initializer_list>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "numbers.h"
#include "print.h"
#include "random.h"

namespace judge {

// A generator's `key=value` arguments. Read each with its default, then call start().
// A malformed, repeated or unknown argument ends the program with a message and exit code 2.
class Generator {
 public:
  Generator(int argc, const char* const* argv) {
    for (int i = 1; i < argc; ++i) add(argv[i]);
  }

  std::int64_t integer(std::string_view key, std::int64_t fallback) {
    const auto given = take(key);
    if (!given) return fallback;
    const auto value = detail::parse_number<std::int64_t>(*given);
    if (!value) reject(key, "a 64-bit integer", *given);
    return *value;
  }

  double real(std::string_view key, double fallback) {
    const auto given = take(key);
    if (!given) return fallback;
    const auto value = detail::parse_number<double>(*given);
    if (!value || !std::isfinite(*value)) reject(key, "a number", *given);
    return *value;
  }

  std::string text(std::string_view key, std::string_view fallback) {
    return take(key).value_or(std::string(fallback));
  }

  // One of the options; the first is the default.
  std::string choice(std::string_view key, std::initializer_list<std::string_view> options) {
    const auto given = take(key);
    std::string expected = "one of";
    for (const std::string_view option : options) {
      if (!given || *given == option) return std::string(option);
      expected += " " + std::string(option);
    }
    reject(key, expected, given.value_or(""));
  }

  // `key=1` is on; `key=0`, the default, is off.
  bool flag(std::string_view key) { return choice(key, {"0", "1"}) == "1"; }

  // Refuses arguments that make no sense.
  void require(bool condition, std::string_view message) const {
    if (!condition) fail(std::string(message));
  }

  // Refuses any argument that was not read, and returns the test's source of randomness.
  Random start() {
    const std::uint64_t value = seed();
    for (const Argument& argument : arguments_) {
      if (!argument.read) fail("unknown argument \"" + argument.key + "\"; known:" + known_);
    }
    return Random(value);
  }

 private:
  struct Argument {
    std::string key;
    std::string value;
    bool read = false;
  };

  [[noreturn]] static void fail(const std::string& message) {
    std::fprintf(stderr, "%s\n", message.c_str());
    std::exit(2);
  }

  [[noreturn]] static void reject(std::string_view key, const std::string& expected,
                                  const std::string& found) {
    fail(std::string(key) + ": expected " + expected + ", found \"" + found + "\"");
  }

  static std::uint64_t parse_seed(std::string_view source, const std::string& given) {
    const auto value = detail::parse_number<std::int64_t>(given);
    if (!value || *value < 0) reject(source, "an integer from 0 to 2^63 - 1", given);
    return *value;
  }

  std::uint64_t seed() {
    if (const auto given = take("seed")) return parse_seed("seed", *given);
    const char* const inherited = std::getenv("JUDGE_SEED");
    return inherited == nullptr ? 0 : parse_seed("JUDGE_SEED", inherited);
  }

  void add(const std::string& word) {
    const std::size_t equals = word.find('=');
    if (equals == 0 || equals == std::string::npos) reject("argument", "key=value", word);
    const std::string key = word.substr(0, equals);
    for (const Argument& earlier : arguments_) {
      if (earlier.key == key) fail("argument \"" + key + "\" is given twice");
    }
    arguments_.push_back({key, word.substr(equals + 1)});
  }

  std::optional<std::string> take(std::string_view key) {
    known_ += " " + std::string(key);
    for (Argument& argument : arguments_) {
      if (argument.key != key) continue;
      argument.read = true;
      return argument.value;
    }
    return std::nullopt;
  }

  std::vector<Argument> arguments_;
  std::string known_;
};

}  // namespace judge
