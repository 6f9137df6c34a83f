#pragma once

// For testlib.h. See adapter.h.

#include "adapter.h"

namespace judge_adapter {

// What can be told of a pattern such as "[a-z]{1,100}" or "add|remove".
struct PatternRule : TextRule {
  explicit PatternRule(const std::string& source) {
    alphabet.clear();
    std::size_t end = 1;
    while (end < source.size() && source[end] != ']') end += source[end] == '\\' ? 2 : 1;
    const std::string count = source.substr(std::min(end + 1, source.size()));
    const bool is_counted = count[0] == '{' && count.find('}') + 1 == count.size();
    if (source[0] != '[' || !(count.empty() || count == "+" || count == "*" || is_counted)) {
      if (composes && source.find_first_of("+*") == std::string::npos) draw_examples(source);
      return;
    }
    const pattern set(source.substr(0, end + 1));
    for (char letter = ' '; letter <= '~'; ++letter) {
      if (set.matches(std::string(1, letter))) alphabet += letter;
    }
    has_bounds = count.empty() || is_counted;
    if (count.empty()) {
      longest = 1;
    } else if (!has_bounds) {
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
    for (std::size_t letters = 0; options.size() < 40 && letters < max_letters;)
      letters += options.emplace_back(wanted.next(random)).size();
    std::sort(options.begin(), options.end());
    options.erase(std::unique(options.begin(), options.end()), options.end());
  }
};

// A call may give a pattern as its text, or compiled.
template <class Pattern>
using IfPattern = std::enable_if_t<!std::is_arithmetic_v<Pattern>>;

template <class High>
using IfUnsigned = std::enable_if_t<std::is_same_v<High, unsigned long long>>;

// Stands in for `inf`. As a template, it needs only those calls of testlib that a validator makes.
template <class Stream>
class TestlibInput {
 public:
  using Unsigned = unsigned long long;

  explicit TestlibInput(Stream& in) : in_(in) {}

  // What is read through this is not reported, and cannot be composed.
  operator Stream&() const { return in_; }

  int readInt(int low, int high, const Name& name = {}) {
    return watcher.integer(name, low, high, [&] { return in_.readInt(low, high, name.given); });
  }

  long long readLong(long long low, long long high, const Name& name = {}) {
    return watcher.integer(name, low, high, [&] { return in_.readLong(low, high, name.given); });
  }

  Unsigned readUnsignedLong(Unsigned low, Unsigned high, const Name& name = {}) {
    return watcher.integer(name, low, high,
                           [&] { return in_.readUnsignedLong(low, high, name.given); });
  }

  template <class Low, class High, class = IfUnsigned<High>>
  Unsigned readLong(Low low, High high, const Name& name = {}) {
    return readUnsignedLong(low, high, name);
  }

  int readInt(const Name& name = {}) {
    return watcher.integer(name, INT_MIN, INT_MAX, [&] { return in_.readInt(); });
  }

  long long readLong(const Name& name = {}) {
    return watcher.integer(name, LLONG_MIN + 1, LLONG_MAX, [&] { return in_.readLong(); });
  }

  Unsigned readUnsignedLong(const Name& name = {}) {
    return watcher.integer(name, 0ULL, ULLONG_MAX, [&] { return in_.readUnsignedLong(); });
  }

  double readStrictDouble(double low, double high, int least, int most, const Name& name = {}) {
    return watcher.decimal(
        name, low, high, most, least == most ? std::optional<std::size_t>(least) : std::nullopt,
        [&] { return in_.readStrictDouble(low, high, least, most, name.given); });
  }

  double readDouble(double low, double high, const Name& name = {}) {
    return watcher.decimal(name, low, high, 6, {},
                           [&] { return in_.readDouble(low, high, name.given); });
  }

  double readDouble(const Name& name = {}) {
    return watcher.decimal(name, -1e9, 1e9, 6, {}, [&] { return in_.readDouble(); });
  }

  template <class Pattern>
  std::string readToken(const Pattern& wanted, const Name& name = {}) {
    return watcher.text(name, rule_of(wanted, name),
                        [&] { return in_.readToken(wanted, name.given); });
  }

  template <class Pattern>
  std::string readLine(const Pattern& wanted, const Name& name = {}) {
    return watcher.line(name, rule_of(wanted, name),
                        [&] { return in_.readLine(wanted, name.given); });
  }

  std::string readToken(int line = __builtin_LINE()) {
    return watcher.text({"", line}, any_, [&] { return in_.readToken(); });
  }

  std::string readLine(int line = __builtin_LINE()) {
    return watcher.line({"", line}, any_, [&] { return in_.readLine(); });
  }

  char readChar(const Name& name = {}) {
    return watcher.text(name, {false, 1, 1}, [&] { return std::string(1, in_.readChar()); })[0];
  }

  char readChar(int code) {
    const auto wanted = static_cast<char>(code);
    watcher.separator(wanted, [&] { in_.readChar(wanted); });
    return wanted;
  }

  char readSpace() { return readChar(' '); }
  void readEoln() {
    watcher.separator('\n', [&] { in_.readEoln(); });
  }
  void nextLine() {
    watcher.separator('\n', [&] { in_.nextLine(); });
  }

  // While composing, every line and the input end as soon as they may.
  void readEof() { composes ? void() : in_.readEof(); }
  void skipBlanks() { composes ? void() : in_.skipBlanks(); }
  bool eof() { return composes || in_.eof(); }
  bool seekEof() { return composes || in_.seekEof(); }
  char curChar() { return composes ? '\n' : in_.curChar(); }
  bool eoln() { return composes ? (readEoln(), true) : in_.eoln(); }
  bool seekEoln() { return composes ? (readEoln(), true) : in_.seekEoln(); }
  char nextChar() { return composes ? readChar() : in_.nextChar(); }
  void skipChar() {
    watcher.separator(' ', [&] { in_.skipChar(); });
  }
  void unreadChar(char letter) { composes ? std::exit(1) : in_.unreadChar(letter); }

// A call that reads a list, with bounds and without, and the call that reads one of its items.
#define JUDGE_LIST(many, one, Number)                                                            \
  auto many(int size, Number low, Number high, const Name& name = {}, int base = 1) {            \
    return watcher.list(                                                                         \
        name, size, " ", "", [&] { return in_.many(size, low, high, name.given, base); },        \
        [&] { return one(low, high, name); }, low, high);                                        \
  }                                                                                              \
  auto many(int size, int base = 1, const Name& name = {}) {                                     \
    return watcher.list(                                                                         \
        name, size, " ", "", [&] { return in_.many(size, base); }, [&] { return one(name); }, 0, \
        0);                                                                                      \
  }
  JUDGE_LIST(readInts, readInt, int)
  JUDGE_LIST(readIntegers, readInt, int)
  JUDGE_LIST(readLongs, readLong, long long)
  JUDGE_LIST(readUnsignedLongs, readUnsignedLong, Unsigned)
  JUDGE_LIST(readDoubles, readDouble, double)
  JUDGE_LIST(readReals, readDouble, double)
#undef JUDGE_LIST

  template <class Low, class High, class = IfUnsigned<High>>
  auto readLongs(int size, Low low, High high, const Name& name = {}, int base = 1) {
    return readUnsignedLongs(size, low, high, name, base);
  }

  auto readStrictDoubles(int size, double low, double high, int least, int most,
                         const Name& name = {}, int base = 1) {
    return watcher.list(
        name, size, " ", "",
        [&] { return in_.readStrictDoubles(size, low, high, least, most, name.given, base); },
        [&] { return readStrictDouble(low, high, least, most, name); }, low, high);
  }

// Likewise for text, which can also be read into a variable.
#define JUDGE_TEXTS(call, one, between)                                                       \
  template <class Pattern, class = IfPattern<Pattern>>                                        \
  auto call##s(int size, const Pattern& wanted, const Name& name = {}, int base = 1) {        \
    return watcher.list(                                                                      \
        name, size, between, "", [&] { return in_.call##s(size, wanted, name.given, base); }, \
        [&] { return one(wanted, name); }, rule_of(wanted, name));                            \
  }                                                                                           \
  auto call##s(int size, int base = 1, const Name& name = {}) {                               \
    return watcher.list(                                                                      \
        name, size, between, "", [&] { return in_.call##s(size, base); },                     \
        [&] { return one(name.line); }, any_);                                                \
  }                                                                                           \
  template <class Pattern>                                                                    \
  void call##To(std::string& text, const Pattern& wanted, const Name& name = {}) {            \
    text = one(wanted, name);                                                                 \
  }                                                                                           \
  void call##To(std::string& text, int line = __builtin_LINE()) { text = one(line); }
  JUDGE_TEXTS(readToken, readToken, " ")
  JUDGE_TEXTS(readWord, readToken, " ")
  JUDGE_TEXTS(readLine, readLine, "")
  JUDGE_TEXTS(readString, readLine, "")
#undef JUDGE_TEXTS

  // Other names of the calls above.
  int readInteger(int low, int high, const Name& name = {}) { return readInt(low, high, name); }
  int readInteger(const Name& name = {}) { return readInt(name); }
  double readReal(double low, double high, const Name& name = {}) {
    return readDouble(low, high, name);
  }
  double readReal(const Name& name = {}) { return readDouble(name); }
  std::string readWord(int line = __builtin_LINE()) { return readToken(line); }
  std::string readString(int line = __builtin_LINE()) { return readLine(line); }

  double readStrictReal(double low, double high, int least, int most, const Name& name = {}) {
    return readStrictDouble(low, high, least, most, name);
  }

  auto readStrictReals(int size, double low, double high, int least, int most,
                       const Name& name = {}, int base = 1) {
    return readStrictDoubles(size, low, high, least, most, name, base);
  }

  template <class Pattern>
  std::string readWord(const Pattern& wanted, const Name& name = {}) {
    return readToken(wanted, name);
  }

  template <class Pattern>
  std::string readString(const Pattern& wanted, const Name& name = {}) {
    return readLine(wanted, name);
  }

  template <class... Values>
  static void judge_require(bool holds, const char* format, Values... values) {
    if (!holds) composes ? Watcher::break_rule() : ensuref(false, format, values...);
  }

  template <class... Values>
  void quitf(Values... values) {
    in_.quitf(values...);
  }

  template <class... Values>
  void quitif(Values... values) {
    in_.quitif(values...);
  }

  template <class... Values>
  void quit(Values... values) {
    in_.quit(values...);
  }

 private:
  template <class Pattern>
  const TextRule& rule_of(const Pattern& wanted, const Name& name) {
    if (!composes && (!wants_report || name.given.empty())) return any_;
    if constexpr (std::is_same_v<Pattern, pattern>) {
      return rule_of(wanted.src(), name);
    } else {
      return rules_.try_emplace(wanted, wanted).first->second;
    }
  }

  Stream& in_;
  const TextRule any_;
  std::map<std::string, PatternRule> rules_;
};

static TestlibInput<InStream> testlib_input(inf);

template <class... Values>
void judge_require(bool holds, const char* format, Values... values) {
  TestlibInput<InStream>::judge_require(holds, format, values...);
}

}  // namespace judge_adapter

using judge_adapter::judge_require;

#undef ensure
#define ensure(condition) \
  judge_adapter::judge_require((condition), "Condition failed: \"%s\"", #condition)
#define ensuref judge_require
#define inf judge_adapter::testlib_input
