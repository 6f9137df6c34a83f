#pragma once

// For tests: a few calls of BAPCtools' validation.h, on top of iostream.

#include <cstdlib>
#include <iostream>
#include <set>
#include <string>
#include <vector>

inline struct UniqueTag {
} Unique;

enum Separator { Space, Newline };

class Validator {
 public:
  ~Validator() { std::exit(std::cin.get() == EOF ? 42 : 43); }

  [[noreturn]] static void WA(const std::string& why) {
    std::cerr << why << '\n';
    std::exit(43);
  }

  static void space() { std::cin.get() == ' ' ? void() : WA("no space"); }
  static void newline() { std::cin.get() == '\n' ? void() : WA("no line end"); }

  static long long read_integer(const std::string& name, long long low, long long high) {
    long long number = 0;
    if (!(std::cin >> number) || number < low || number > high) WA(name + " is out of range");
    return number;
  }

  static std::vector<long long> read_integers(const std::string& name, int count, long long low,
                                              long long high, UniqueTag /*tag*/,
                                              Separator between) {
    std::vector<long long> all(count);
    for (long long& one : all) {
      one = read_integer(name, low, high);
      --count > 0 && between == Space ? space() : newline();
    }
    if (std::set(all.begin(), all.end()).size() < all.size()) WA(name + " has a repeat");
    return all;
  }
};

class InputValidator : public Validator {
 public:
  InputValidator(int /*argc*/, char** /*argv*/) {}
};
