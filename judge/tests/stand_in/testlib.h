#ifndef _TESTLIB_H_
#define _TESTLIB_H_

// The few calls of testlib that our adapter uses, for tests. It knows one pattern: [SET]{LOW,HIGH}.

#include <cstdio>
#include <cstdlib>
#include <string>
#include <vector>

template <class... Values>
void ensuref(bool holds, const char* format, Values... values) {
  if (holds) return;
  std::fprintf(stderr, (std::string(format) + "%s").c_str(), values..., "\n");
  std::exit(3);
}

#define ensure(condition) ensuref(condition, #condition)

struct random_t {
  void setSeed(int /*seed*/) {}
};

struct pattern {
  pattern(std::string source) : text(std::move(source)) {}
  std::string src() const { return text; }
  std::string next(random_t& /*random*/) const { return text; }
  bool matches(const std::string& word) const {
    return word.find_first_not_of(text.substr(1, text.find(']') - 1)) == std::string::npos;
  }

  std::string text;
};

struct InStream {
  using Name = const std::string&;

  long long readLong(long long low = -9, long long high = 9, Name name = "") {
    const long long value = std::atoll(readToken().c_str());
    ensuref(low <= value && value <= high, "%s is out of range", name.c_str());
    return value;
  }

  int readInt(int low = -9, int high = 9, Name name = "") {
    return static_cast<int>(readLong(low, high, name));
  }

  std::vector<int> readInts(int size, int low, int high, Name name, int /*base*/ = 1) {
    std::vector<int> all;
    for (int i = 0; i < size; ++i) {
      if (i > 0) readChar(' ');
      all.push_back(readInt(low, high, name));
    }
    return all;
  }

  unsigned long long readUnsignedLong(unsigned long long low, unsigned long long high, Name name) {
    const unsigned long long value = std::strtoull(readToken().c_str(), nullptr, 10);
    ensuref(low <= value && value <= high, "%s is out of range", name.c_str());
    return value;
  }

  std::vector<int> readIntegers(int size, int low, int high, Name name, int base) {
    return readInts(size, low, high, name, base);
  }

  std::vector<std::string> readTokens(int size, const char* wanted, Name name, int /*base*/) {
    std::vector<std::string> all;
    for (int i = 0; i < size; ++i) {
      if (i > 0) readChar(' ');
      all.push_back(readToken(wanted, name));
    }
    return all;
  }

  std::string readToken() {
    std::string word;
    while (!eof() && peek() > ' ') word += readChar();
    return word;
  }

  std::string readToken(const std::string& wanted, Name name) {
    std::string word = readToken();
    ensuref(pattern(wanted).matches(word), "%s has another letter", name.c_str());
    return word;
  }

  char readChar() { return static_cast<char>(std::getchar()); }
  char readChar(char wanted) { return ensure(readChar() == wanted), wanted; }
  void readEoln() { readChar('\n'); }
  void readEof() { ensure(eof()); }
  int peek() { return std::ungetc(std::getchar(), stdin); }
  bool eof() { return peek() == EOF; }
  bool seekEof() { return eof(); }
  int onlyInThisVersion() { return 0; }
};

inline InStream inf;

inline void registerValidation(int argc, char** /*argv*/) { ensure(argc == 1); }

#endif
