#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <variant>
#include <vector>

#include "numbers.h"
#include "scanner.h"

namespace judge::detail {

// The loosest bounds that a name was given, and the extremes that it took.
template <class Number>
struct Extent {
  Number low;
  Number high;
  Number least;
  Number greatest;
};

// What a validator has read, by name, in order of first reading. It knows nothing of bytes.
class Record {
 public:
  template <class Number>
  void value(std::string_view name, Number low, Number high, Number seen) {
    auto& extent = find_or_add(name, Extent<Number>{low, high, seen, seen});
    if (low < extent.low) extent.low = low;
    if (high > extent.high) extent.high = high;
    if (seen < extent.least) extent.least = seen;
    if (seen > extent.greatest) extent.greatest = seen;
  }

  // A property of the input is one that held every time it was stated.
  void property(std::string_view name, bool holds) {
    bool& always = find_or_add(name, holds);
    always = always && holds;
  }

  // `side` is "low" or "high".
  void waive(std::string_view name, std::string_view side) {
    check_name(name);
    const std::string line = "waived " + std::string(name) + " " + std::string(side) + "\n";
    if (waivers_.find(line) == std::string::npos) waivers_ += line;
  }

  std::string report() const {
    std::string lines;
    for (const Entry& entry : entries_) {
      lines += std::visit([&](const auto& fact) { return line(entry.name, fact); }, entry.fact);
    }
    return lines + waivers_;
  }

 private:
  struct Entry {
    std::string name;
    std::variant<Extent<std::int64_t>, Extent<double>, bool> fact;
  };

  static std::string text(std::int64_t number) { return std::to_string(number); }
  static std::string text(double number) { return decimal_text(number); }

  static std::string line(const std::string& name, bool holds) {
    return "property " + name + (holds ? " 1\n" : " 0\n");
  }

  template <class Number>
  static std::string line(const std::string& name, const Extent<Number>& extent) {
    std::string result = "value " + name;
    for (const Number number : {extent.low, extent.high, extent.least, extent.greatest}) {
      result += ' ';
      result += text(number);
    }
    return result + '\n';
  }

  static void check_name(std::string_view name) {
    bool fits = !name.empty();
    for (const char letter : name) fits = fits && letter != ' ' && is_printable(letter);
    if (!fits) give_up("the name " + quote(name) + " must be printable ASCII without spaces");
  }

  // A statement has a handful of names, so a scan is the quickest search.
  template <class Fact>
  Fact& find_or_add(std::string_view name, const Fact& first) {
    for (Entry& entry : entries_) {
      if (entry.name != name) continue;
      Fact* const fact = std::get_if<Fact>(&entry.fact);
      if (fact == nullptr) give_up("the name " + quote(name) + " is used for two kinds of thing");
      return *fact;
    }
    check_name(name);
    entries_.push_back({std::string(name), first});
    return std::get<Fact>(entries_.back().fact);
  }

  std::vector<Entry> entries_;
  std::string waivers_;
};

}  // namespace judge::detail
