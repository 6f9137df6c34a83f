#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

namespace judge {

struct Shape;
struct Order;

// How to fill in what a validator reads under one name, or under two or three that make an edge, an
// interval or a point. In a recipe: `n=500`, `a=arrays.tiny,order:sorted`, `u,v=trees.star`.
struct Rule {
  // Which letters a word's shape gets, of which many shapes use only the first few.
  enum class Letters {
    usual,     // The validator's alphabet, or a few letters and signs if it names none.
    all,       // All that the validator allows.
    shuffled,  // Those, in a random order.
  };

  std::vector<std::string> names;
  const Shape* shape = nullptr;
  const Order* order = nullptr;
  const Shape* lengths = nullptr;  // How words share `size`. If null, evenly.
  std::string source{};  // What a derived shape is made from, or else what gives a word's length.
  std::int64_t size = 0;
  Letters letters = Letters::usual;
  std::optional<std::int64_t> min{};  // Narrower bounds than the validator's,
  std::optional<std::int64_t> max{};  // as a group may have.
  std::uint64_t seed = 0;
  // False if what is read later is known not to depend on it, which saves a run of the validator.
  bool steers = true;

  bool gives_size() const;
};

// What makes one input.
struct InputPlan {
  std::vector<Rule> rules;                         // They apply in this order.
  std::vector<std::string> validator_arguments{};  // In a recipe, those after "--".
};

// As a recipe's arguments, and back. A fault in those is a UsageError.
std::vector<std::string> words_of(const InputPlan& plan);
InputPlan parse_plan(const std::vector<std::string>& words);

}  // namespace judge
