#pragma once

// For tests: the calls of Kodsport's validator.h that our adapter uses, on top of iostream.

#include <cassert>
#include <cstdlib>
#include <iostream>
#include <set>
#include <string>
#include <vector>

void run();

[[noreturn]] inline void die(const std::string& why) {
  std::cerr << why << '\n';
  std::_Exit(43);
}

[[noreturn]] inline void die_line(const std::string& why) { die(why); }

struct IntType {
  long long number;
  operator long long() const { return number; }
};

namespace IO {

inline char Char() { return static_cast<char>(std::cin.get()); }
inline void Char(char wanted) { Char() == wanted ? void() : die("another character"); }
inline void Space() { Char(' '); }
inline void Endl() { Char('\n'); }
inline void Eof() { Char(static_cast<char>(EOF)); }

template <class Number>
Number within(Number low, Number high) {
  Number number{};
  if (!(std::cin >> std::noskipws >> number) || number < low || number > high) die("out of range");
  return number;
}

inline IntType Int(long long low, long long high) { return {within(low, high)}; }
inline double Float(double low, double high, int /*decimals*/) { return within(low, high); }

inline std::string Line() {
  std::string line;
  std::getline(std::cin, line);
  return line;
}

template <class Number>
std::vector<Number> SpacedInts(long long count, Number low, Number high) {
  std::vector<Number> all(count);
  for (Number& one : all) {
    one = within(low, high);
    Char(--count > 0 ? ' ' : '\n');
  }
  return all;
}

// No test calls this.
std::vector<double> SpacedFloats(long long count, double low, double high, int decimals);

}  // namespace IO

using namespace IO;

template <class List>
void AssertUnique(const List& list) {
  if (std::set(list.begin(), list.end()).size() < list.size()) die("a repeat");
}

// The name by which judge knows the header.
inline struct {
  static void destroy() { Eof(), std::_Exit(42); }
} _validator_inst;

int main() {
  run();
  _validator_inst.destroy();
}
