#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

// The judge's side of generators/composer.h.
namespace judge {

// What a validator asks for in one read.
struct Slot {
  enum class Kind { integer, decimal, text, option };

  Kind kind = Kind::integer;
  std::string name{};
  // Of a number in units of its last decimal, of a text's length, or of an option's position.
  std::int64_t low = 0;
  std::int64_t high = 0;
  int decimals = 0;
  std::string alphabet{};
  std::vector<std::string> options{};

  bool operator==(const Slot&) const = default;

  // The token for a number from `low` to `high`. Not for a text.
  std::string token_for(std::int64_t number) const;
};

// An input as a validator composed it, read by read.
struct Draft {
  struct Read {
    std::size_t slot = 0;
    std::string value;
    std::string separators{};  // Those after it.
    bool breaks_rule = false;  // A `require` failed before the next read.
  };

  std::string first_separators;
  std::vector<Slot> slots;
  std::vector<Read> reads;

  const Slot& slot_of(std::size_t read) const { return slots[reads[read].slot]; }

  // In order of first reading.
  std::vector<std::string> names() const;
  std::vector<std::size_t> reads_of(const std::string& name) const;
  bool breaks_rule() const;

  // How many reads and letters it has.
  std::size_t bulk() const;

  std::string text() const;

  // What asks the validator to compose these values again.
  std::string wishes() const;
};

// From a composing validator's output. Lines that mean nothing are passed over.
Draft parse_draft(std::string_view output);

}  // namespace judge
