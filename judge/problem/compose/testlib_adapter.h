#pragma once

// judge includes this after testlib.h in a validator, which can then report and compose as one
// written with validator.h does. Unless it composes, testlib itself still reads and judges every
// byte. A validator that does not compile with this is built without it.

#include <unistd.h>

#include <algorithm>
#include <cassert>
#include <climits>
#include <cstdarg>
#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <map>
#include <string>
#include <vector>

#include "composer.h"

namespace judge_testlib {

// The option comes in the environment, since a validator may count its arguments.
inline bool has_option(const char* option) {
  const char* const given = std::getenv("JUDGE_TESTLIB_OPTION");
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

// What can be told of a pattern such as "[a-z]{1,100}" or "add|remove".
struct PatternFacts {
  explicit PatternFacts(const std::string& source) {
    std::size_t end = 1;
    while (end < source.size() && source[end] != ']') end += source[end] == '\\' ? 2 : 1;
    const std::string count = source.substr(std::min(end + 1, source.size()));
    const bool is_counted = count[0] == '{' && count.find('}') + 1 == count.size();
    if (source[0] != '[' || !(count.empty() || count == "+" || count == "*" || is_counted)) {
      is_known = false;
      if (composes && source.find_first_of("+*") == std::string::npos) draw_examples(source);
      return;
    }
    const pattern set(source.substr(0, end + 1));
    for (char letter = ' '; letter <= '~'; ++letter) {
      if (set.matches(std::string(1, letter))) alphabet += letter;
    }
    is_known = count.empty() || is_counted;
    if (count.empty()) {
      longest = 1;
    } else if (!is_known) {
      shortest = count == "+" ? 1 : 0;
    } else if (std::sscanf(count.c_str(), "{%lld ,%lld", &shortest, &longest) == 1) {
      longest = shortest;
    }
  }

  void draw_examples(const std::string& source) {
    constexpr std::size_t max_letters = 10'000;
    random_t random;
    random.setSeed(1);
    const pattern wanted(source);
    for (std::size_t letters = 0; examples.size() < 40 && letters < max_letters;)
      letters += examples.emplace_back(wanted.next(random)).size();
    std::sort(examples.begin(), examples.end());
    examples.erase(std::unique(examples.begin(), examples.end()), examples.end());
  }

  bool is_known = true;  // The lengths are the validator's own.
  long long shortest = 1;
  long long longest = 1'000'000;
  std::string alphabet;
  std::vector<std::string> examples;  // Of a pattern that is not one set of letters.
};

// Stands in for `inf`.
class Input {
 public:
  Input() {
    if (composes) {
      std::string wishes;
      char block[1 << 16];
      while (const std::size_t size = std::fread(block, 1, sizeof block, stdin))
        wishes.append(block, size);
      composer_.start(std::move(wishes));
    }
    on_exit([](int status, void* self) { static_cast<Input*>(self)->finish(status); }, this);
  }

  // What is read through this is not reported, and cannot be composed.
  operator InStream&() const { return inf; }

  int readInt(int low, int high, const Name& name = {}) {
    return integer(low, high, name, [&] { return inf.readInt(low, high, name.given); });
  }

  long long readLong(long long low, long long high, const Name& name = {}) {
    return integer(low, high, name, [&] { return inf.readLong(low, high, name.given); });
  }

  // A validator that needs these is built without this header, rather than with other bounds.
  void readLong(unsigned long long low, unsigned long long high, const Name& name = {}) = delete;
  void readLongs(int size, unsigned long long low, unsigned long long high, const Name& name = {},
                 int base = 1) = delete;

  int readInt(int line = __builtin_LINE()) {
    return integer(INT_MIN, INT_MAX, {"", line}, [] { return inf.readInt(); });
  }

  long long readLong(int line = __builtin_LINE()) {
    return integer(LLONG_MIN + 1, LLONG_MAX, {"", line}, [] { return inf.readLong(); });
  }

  int readInteger(int low, int high, const Name& name = {}) { return readInt(low, high, name); }

  double readStrictDouble(double low, double high, int least_decimals, int most_decimals,
                          const Name& name = {}) {
    return decimal(low, high, most_decimals, name, [&] {
      return inf.readStrictDouble(low, high, least_decimals, most_decimals, name.given);
    });
  }

  double readDouble(double low, double high, const Name& name = {}) {
    return decimal(low, high, 6, name, [&] { return inf.readDouble(low, high, name.given); });
  }

  double readStrictReal(double low, double high, int least, int most, const Name& name = {}) {
    return readStrictDouble(low, high, least, most, name);
  }

  double readReal(double low, double high, const Name& name = {}) {
    return readDouble(low, high, name);
  }

  // These keep testlib's messages, which name the element, by reading the whole list there.
  template <class Stream = InStream>
  std::vector<int> readInts(int size, int low, int high, const Name& name = {}, int base = 1) {
    if (composes) return many(size, ' ', [&] { return readInt(low, high, name); });
    return noted(static_cast<Stream&>(inf).readInts(size, low, high, name.given, base), low, high,
                 name);
  }

  template <class Stream = InStream>
  std::vector<long long> readLongs(int size, long long low, long long high, const Name& name = {},
                                   int base = 1) {
    if (composes) return many(size, ' ', [&] { return readLong(low, high, name); });
    return noted(static_cast<Stream&>(inf).readLongs(size, low, high, name.given, base), low, high,
                 name);
  }

  std::string readToken(const std::string& source, const Name& name = {}) {
    return text(source, name, [&] { return inf.readToken(source, name.given); });
  }

  std::string readToken(int line = __builtin_LINE()) {
    return text("[a-z]+", {"", line}, [] { return inf.readToken(); });
  }

  std::string readLine(const std::string& source, const Name& name = {}) {
    return with_line_end(text(source, name, [&] { return inf.readLine(source, name.given); }));
  }

  std::string readLine(int line = __builtin_LINE()) {
    return with_line_end(text("[a-z]+", {"", line}, [] { return inf.readLine(); }));
  }

  std::string readWord(const std::string& source, const Name& name = {}) {
    return readToken(source, name);
  }

  std::string readString(const std::string& source, const Name& name = {}) {
    return readLine(source, name);
  }

  std::string readWord(int line = __builtin_LINE()) { return readToken(line); }
  std::string readString(int line = __builtin_LINE()) { return readLine(line); }

  std::string readToken(const pattern& wanted, const Name& name = {}) {
    return text(wanted.src(), name, [&] { return inf.readToken(wanted, name.given); });
  }

  std::string readLine(const pattern& wanted, const Name& name = {}) {
    return with_line_end(
        text(wanted.src(), name, [&] { return inf.readLine(wanted, name.given); }));
  }

  char readChar(const Name& name = {}) {
    return text("[a-z]", name, [] { return std::string(1, inf.readChar()); })[0];
  }

  char readChar(int code) {
    const auto wanted = static_cast<char>(code);
    if (!composes) return inf.readChar(wanted);
    composer_.note_separator(wanted);
    return wanted;
  }

  char readSpace() { return readChar(' '); }
  void readEoln() { composes ? void(readChar('\n')) : inf.readEoln(); }
  static void readEof() { composes ? void() : inf.readEof(); }
  static bool eof() { return composes || inf.eof(); }
  static bool seekEof() { return composes || inf.seekEof(); }

  // Composing goes on past a broken rule.
  template <class... Values>
  static void judge_require(bool holds, const char* format, Values... values) {
    if (holds) return;
    composes ? judge::detail::Composer::note_broken_rule() : ensuref(false, format, values...);
  }

 private:
  struct Extent {
    long double low;
    long double high;
    long double least;
    long double greatest;
  };

  void note(const Name& name, long double low, long double high, long double seen) {
    if (!wants_report || name.given.empty()) return;
    if (name.given.front() == '~') low = seen;
    if (name.given.back() == '~') high = seen;
    Extent& extent =
        extents_.try_emplace(name.plain(), Extent{low, high, seen, seen}).first->second;
    extent = {std::min(extent.low, low), std::max(extent.high, high), std::min(extent.least, seen),
              std::max(extent.greatest, seen)};
  }

  template <class Number>
  std::vector<Number> noted(std::vector<Number> all, Number low, Number high, const Name& name) {
    if (all.empty()) return all;
    note(name, low, high, *std::min_element(all.begin(), all.end()));
    note(name, low, high, *std::max_element(all.begin(), all.end()));
    return all;
  }

  template <class Read>
  auto integer(long long low, long long high, const Name& name, Read read) -> decltype(read()) {
    if (composes && low > high) std::exit(1);
    const auto value =
        composes ? std::stoll(composer_.integer(name.or_place(), low, high)) : read();
    note(name, low, high, value);
    return static_cast<decltype(read())>(value);
  }

  template <class Read>
  double decimal(double low, double high, int decimals, const Name& name, Read read) {
    const double value =
        composes ? std::stod(composer_.decimal(name.or_place(), low, high, decimals)) : read();
    note(name, low, high, value);
    return value;
  }

  template <class Read>
  std::string text(const std::string& source, const Name& name, Read read) {
    if (!composes && (!wants_report || name.given.empty() || source[0] != '[')) return read();
    const PatternFacts& facts = patterns_.try_emplace(source, source).first->second;
    std::string value;
    if (!composes) {
      value = read();
    } else if (facts.examples.empty()) {
      value = composer_.text(name.or_place(), facts.shortest, facts.longest, facts.alphabet);
    } else {
      value = composer_.option(name.or_place(), facts.examples);
    }
    if (facts.is_known) note(name, facts.shortest, facts.longest, value.size());
    return value;
  }

  std::string with_line_end(std::string line) {
    if (composes) readEoln();
    return line;
  }

  template <class Read>
  auto many(int size, char separator, Read read) -> std::vector<decltype(read())> {
    std::vector<decltype(read())> values;
    for (int i = 0; i < size; ++i) {
      if (i > 0) readChar(separator);
      values.push_back(read());
    }
    return values;
  }

  static std::string written(long double number) {
    const bool is_whole = number >= -0x1p63L && number < 0x1p63L &&
                          number == static_cast<long double>(static_cast<long long>(number));
    return is_whole ? std::to_string(static_cast<long long>(number))
                    : judge::detail::decimal_text(static_cast<double>(number));
  }

  // Runs before testlib's own last checks, which a composed input could not pass.
  void finish(int status) const {
    for (const auto& [name, extent] : extents_) {
      std::printf("value %s %s %s %s %s\n", name.c_str(), written(extent.low).c_str(),
                  written(extent.high).c_str(), written(extent.least).c_str(),
                  written(extent.greatest).c_str());
    }
    std::fflush(stdout);
    if (composes) _exit(status == 0 || status == 42 ? 42 : 43);
  }

  judge::detail::Composer composer_;
  std::map<std::string, Extent> extents_;
  std::map<std::string, PatternFacts> patterns_;
};

// Never destroyed, since it reports when the program exits.
static Input& input = *new Input;

template <class... Values>
void judge_require(bool holds, const char* format, Values... values) {
  Input::judge_require(holds, format, values...);
}

inline void judge_assert_fail(const char* condition, const char* file, unsigned line,
                              const char* function) {
  composes ? judge::detail::Composer::note_broken_rule()
           : __assert_fail(condition, file, line, function);
}

}  // namespace judge_testlib

using judge_testlib::judge_require;

#undef ensure
#define ensure(condition) \
  judge_testlib::judge_require((condition), "Condition failed: \"%s\"", #condition)
#define ensuref judge_require
#define __assert_fail judge_testlib::judge_assert_fail
#define inf judge_testlib::input
