#pragma once

// For BAPCtools' validation.h. See adapter.h.

#include "adapter.h"

namespace judge_adapter {

// Stands in for InputValidator. As a template, it needs only those calls that a validator makes.
// The `options` are tags such as Unique, which only the header checks, and a list's separator.
template <class Base>
class BapctoolsInput : public Base {
 public:
  using Base::Base;

  template <class... Options>
  long long read_integer(const Name& name, long long low, long long high, Options... options) {
    return watcher.integer(name, low, high,
                           [&] { return Base::read_integer(name.given, low, high, options...); });
  }

  template <class... Options>
  long double read_float(const Name& name, long double low, long double high, Options... options) {
    return watcher.decimal(name, static_cast<double>(low), static_cast<double>(high), 6, {},
                           [&] { return Base::read_float(name.given, low, high, options...); });
  }

  template <class... Options>
  std::string read_string(const Name& name, long long shortest, long long longest,
                          std::string_view alphabet = "", Options... options) {
    return watcher.text(name, {true, shortest, longest, std::string(alphabet)}, [&] {
      return Base::read_string(name.given, shortest, longest, alphabet, options...);
    });
  }

  std::string read_line(const Name& name, long long shortest, long long longest,
                        std::string_view alphabet = "") {
    return watcher.line(name, {true, shortest, longest, std::string(alphabet)},
                        [&] { return Base::read_line(name.given, shortest, longest, alphabet); });
  }

  template <class... Options>
  auto read_integers(const Name& name, int count, long long low, long long high,
                     Options... options) {
    return watcher.list(
        name, count, between(options...), "\n",
        [&] { return Base::read_integers(name.given, count, low, high, options...); },
        [&] { return read_integer(name, low, high); }, low, high);
  }

  template <class... Options>
  auto read_floats(const Name& name, int count, long double low, long double high,
                   Options... options) {
    return watcher.list(
        name, count, between(options...), "\n",
        [&] { return Base::read_floats(name.given, count, low, high, options...); },
        [&] { return read_float(name, low, high); }, static_cast<double>(low),
        static_cast<double>(high));
  }

  template <class... Options>
  auto read_strings(const Name& name, int count, int shortest, int longest,
                    std::string_view alphabet = "", Options... options) {
    return watcher.list(
        name, count, between(options...), "\n",
        [&] {
          return Base::read_strings(name.given, count, shortest, longest, alphabet, options...);
        },
        [&] { return read_string(name, shortest, longest, alphabet); },
        TextRule{true, shortest, longest});
  }

  std::string test_strings(const std::vector<std::string>& words, const Name& name = {}) {
    return watcher.text(name, {false, 0, 0, "", words}, [&] { return Base::test_strings(words); });
  }

  std::string test_string(const std::string& word, const Name& name = {}) {
    return test_strings({word}, name);
  }

  template <class Number>
  void log_constraint(const std::string& name, Number low, Number high, Number value) {
    watcher.note(name, low, high, value);
    Base::log_constraint(name, low, high, value);
  }

  void space() {
    watcher.separator(' ', [&] { Base::space(); });
  }
  void newline() {
    watcher.separator('\n', [&] { Base::newline(); });
  }

  // While composing, every line ends as soon as it may.
  template <class... Options>
  bool peek(char letter, const Options&... options) {
    return composes ? letter == '\n' : Base::peek(letter, options...);
  }

  template <class... Parts>
  void WA(const Parts&... parts) {
    composes ? Watcher::break_rule() : Base::WA(parts...);
  }

  template <class... Parts>
  void check(bool holds, const Parts&... parts) {
    if (!holds) WA(parts...);
  }

 private:
  template <class... Options>
  static const char* between(Options... options) {
    return (is_newline(options) || ...) ? "\n" : " ";
  }

  // The header's separators are Space and then Newline.
  template <class Option>
  static bool is_newline([[maybe_unused]] Option option) {
    if constexpr (std::is_enum_v<Option>) return static_cast<int>(option) == 1;
    return false;
  }
};

using BapctoolsValidator = BapctoolsInput<InputValidator>;

}  // namespace judge_adapter

#define InputValidator judge_adapter::BapctoolsValidator
