#pragma once

#include <bitset>
#include <set>

#include "judge/search/inputs/learned_format.h"

// Each sees all the tokens that examples have in one field.
namespace judge {

// A number, or a text's length. None for a token of another kind.
std::optional<Number> measure_of(Field::Kind kind, const std::string& token);

// Of what kind they are.
class TokenSurvey {
 public:
  static constexpr std::size_t max_keywords = 8;

  void add(const std::string& token);

  // `kind` is what the layout has settled, if anything.
  void describe(Field& field, std::optional<Field::Kind> kind) const;

 private:
  Field::Kind likeliest_kind(const std::string& alphabet) const;

  bool are_integers_ = true;
  bool are_numbers_ = true;
  std::size_t count_ = 0;
  std::size_t min_decimals_ = SIZE_MAX;
  std::size_t max_decimals_ = 0;
  std::bitset<256> letters_;
  std::set<std::string> words_;  // The first few.
};

// How integers stand to the variables before them, and to their own positions.
class LimitSurvey {
 public:
  void add(std::int64_t value, std::int64_t position);
  void end_case(std::span<const std::int64_t> variables);

  // One that they never pass, and often come near.
  std::optional<LearnedField::Limit> limit() const;

 private:
  struct Standing {
    Number excess = Range{}.low;
    std::size_t near = 0;     // In so many cases,
    std::size_t reached = 0;  // like this.
  };

  std::optional<std::int64_t> greatest_;  // In this case.
  std::vector<Standing> standings_;
  std::size_t cases_ = 0;
  Number over_position_ = Range{}.low;
  bool is_near_position_ = false;
};

}  // namespace judge
