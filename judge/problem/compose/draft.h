#pragma once

#include <cstdint>
#include <functional>
#include <set>
#include <string>
#include <string_view>
#include <vector>

// The judge's side of generators/composer.h.
namespace judge {

// What a validator asks for under one name, but for the bounds.
struct Field {
  enum class Kind { integer, decimal, text, option };

  Kind kind = Kind::integer;
  std::string name{};
  int decimals = 0;
  std::string alphabet{};
  std::vector<std::string> options{};
  int min_decimals = -1;  // Unless it is -1, zeros at a decimal's end are cut or added to reach it.
  std::string all_letters{};  // More than `alphabet`, if the validator names none.

  bool operator==(const Field&) const = default;
};

// An input as a validator composed it, read by read.
struct InputDraft {
  // A 1, and then a bit for each separator: 0 for a space, 1 for a line end.
  enum Separators : std::uint32_t { nothing = 0b1, space = 0b10, line_end = 0b11 };

  // Its numbers count units of a decimal's last place, or are an option's position. A text's
  // bounds are of its length, and its `number` is its place in `texts`.
  struct Read {
    std::int64_t low = 0;
    std::int64_t high = 0;
    std::int64_t number = 0;
    std::uint32_t field = 0;
    std::uint32_t separators = nothing;  // Those after it.
  };

  std::vector<Field> fields;
  std::vector<Read> reads;
  std::vector<std::string> texts;
  std::uint32_t first_separators = nothing;
  bool breaks_rule = false;  // A `require` failed.

  const Field& field_of(std::size_t read) const { return fields[reads[read].field]; }

  // A read's number, or the length of its text.
  std::int64_t size_of(std::size_t read) const;

  // In order of first reading.
  std::vector<std::string> names() const;
  std::vector<std::size_t> reads_of(const std::string& name) const;

  // A name's reads, in lists. A read of any of `sizes` ends a list.
  std::vector<std::vector<std::size_t>> lists_of(const std::string& name,
                                                 const std::set<std::string>& sizes) const;

  std::string text() const;

  // What asks the validator to compose these names' values again. It gives the others their least.
  std::string wishes(const std::set<std::string>& names) const;
  std::string wishes() const;
};

// From a composing validator's output. Lines that mean nothing are passed over.
InputDraft parse_draft(std::string_view output);

}  // namespace judge
