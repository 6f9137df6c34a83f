#pragma once

// For Kodsport's validator.h. See adapter.h. Its reads have no names, so judge rewrites each call:
// `n = Int(1, 9)` becomes `n = judge_adapter::Kodsport{"n"}.Int(1, 9)`.

#include "adapter.h"

namespace judge_adapter {

struct Kodsport {
  Name name;

  IntType Int(long long low, long long high) const {
    return {watcher.integer(name, low, high, [&] { return IO::Int(low, high); })};
  }

  // Some releases take the most decimals after the bounds. A bool is there for strictness.
  template <class... Options>
  double Float(double low, double high, Options... options) const {
    int decimals = 6;
    ((decimals = std::is_same_v<Options, bool> ? decimals : static_cast<int>(options)), ...);
    return watcher.decimal(name, low, high, decimals, 0,
                           [&] { return IO::Float(low, high, options...); });
  }

  template <class Number>
  std::vector<Number> SpacedInts(long long count, Number low, Number high) const {
    return watcher.list(
        name, count, " ", "\n", [&] { return IO::SpacedInts<Number>(count, low, high); },
        [&] { return static_cast<Number>(static_cast<long long>(Int(low, high))); }, low, high);
  }

  template <class... Options>
  std::vector<double> SpacedFloats(long long count, double low, double high,
                                   Options... options) const {
    return watcher.list(
        name, count, " ", "\n", [&] { return IO::SpacedFloats(count, low, high, options...); },
        [&] { return Float(low, high, options...); }, low, high);
  }

  std::string Line() const {
    return watcher.line(name, {}, [] { return IO::Line(); });
  }

  char Char() const {
    return watcher.text(name, {false, 1, 1}, [] { return std::string(1, IO::Char()); })[0];
  }

  static void Char(char wanted) {
    if (wanted == static_cast<char>(EOF)) return Eof();
    watcher.separator(wanted, [&] { IO::Char(wanted); });
  }

  static void Space() {
    watcher.separator(' ', [] { IO::Space(); });
  }
  static void Endl() {
    watcher.separator('\n', [] { IO::Endl(); });
  }
  static void Eof() { composes ? void() : IO::Eof(); }
  static void die(const std::string& message) { composes ? Watcher::break_rule() : ::die(message); }

  template <class... Messages>
  static void die_line(const Messages&... messages) {
    composes ? Watcher::break_rule() : ::die_line(messages...);
  }

  template <class List>
  static void AssertUnique(const List& list) {
    if (!composes) return ::AssertUnique(list);
    List sorted = list;
    std::sort(sorted.begin(), sorted.end());
    if (std::adjacent_find(sorted.begin(), sorted.end()) != sorted.end()) Watcher::break_rule();
  }
};

}  // namespace judge_adapter

// The header ends the program without its exit handlers.
void judge_run();

void run() {
  judge_run();
  judge_adapter::watcher.finish(0);
}

#define run judge_run
