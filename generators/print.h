#pragma once

#include <charconv>
#include <cstdio>
#include <stdexcept>
#include <string>
#include <string_view>
#include <type_traits>
#include <utility>

namespace judge {

// A real number as text with exactly this many decimals, and never a negative zero.
inline std::string fixed(double value, int decimals) {
  if (decimals < 0) throw std::invalid_argument("fixed: the number of decimals is negative");
  std::string text(320 + decimals, ' ');  // A double has at most 309 digits before the point.
  char* const start = text.data();
  const auto result =
      std::to_chars(start, start + text.size(), value, std::chars_format::fixed, decimals);
  text.resize(result.ptr - start);
  if (text.front() == '-' && text.find_first_not_of("-0.") == std::string::npos) text.erase(0, 1);
  return text;
}

namespace detail {

template <class Item>
inline constexpr bool is_pair = false;
template <class First, class Second>
inline constexpr bool is_pair<std::pair<First, Second>> = true;

// Appends each value in the item, with a space after it.
template <class Item>
void append_values(std::string& line, const Item& item) {
  static_assert(!std::is_floating_point_v<Item>, "print a real with judge::fixed(value, decimals)");
  if constexpr (std::is_same_v<Item, char> || std::is_convertible_v<Item, std::string_view>) {
    line += item;
    line += ' ';
  } else if constexpr (std::is_integral_v<Item>) {
    line += std::to_string(item);
    line += ' ';
  } else if constexpr (is_pair<Item>) {
    append_values(line, item.first);
    append_values(line, item.second);
  } else {
    for (const auto& element : item) append_values(line, element);
  }
}

}  // namespace detail

// Prints integers, characters, strings, and pairs and sequences of them, with single spaces.
template <class... Items>
void print_line(const Items&... items) {
  std::string line;
  (detail::append_values(line, items), ...);
  if (!line.empty()) line.pop_back();
  line += '\n';
  std::fwrite(line.data(), 1, line.size(), stdout);
}

// Prints each element on a line of its own.
template <class Sequence>
void print_lines(const Sequence& items) {
  for (const auto& item : items) print_line(item);
}

}  // namespace judge
