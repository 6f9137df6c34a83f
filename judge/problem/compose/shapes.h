#pragma once

#include <span>
#include <string_view>
#include <variant>

#include "generators/grids.h"
#include "generators/networks.h"

// The shapes of the headers in generators/, by the names that recipes give them. A name's result
// for a seed never changes, since saved recipes depend on it.
namespace judge {

struct Shape {
  using Count = std::int64_t;
  using OfNumbers = Numbers (*)(Random&, Count, std::int64_t, std::int64_t);
  using OfPairs = Pairs (*)(Random&, Count, std::int64_t, std::int64_t);
  using OfWord = std::string (*)(Random&, Count, std::string_view);
  using OfGrid = grids::Grid (*)(Random&, Count, Count);
  using OfTree = Edges (*)(Random&, Count);
  using OfNetwork = Edges (*)(Random&, Count, Count);
  using OfWeighted = networks::Weighted (*)(Random&, Count, Count, std::int64_t, std::int64_t);
  using FromNumbers = Numbers (*)(Random&, const Numbers&, Count);
  using FromWord = std::string (*)(Random&, const std::string&, Count, std::string_view);

  std::string_view name;  // Its header's and its function's, such as "trees.star".
  std::variant<OfNumbers, OfPairs, OfWord, OfGrid, OfTree, OfNetwork, OfWeighted, FromNumbers,
               FromWord>
      make;
  int small_weight;  // How often it exposes a mistake in a small input, from 0 to 9;
  int large_weight;  // and in a large one.
  std::string_view description;

  std::string_view family() const { return name.substr(0, name.find('.')); }
  bool makes_words() const {
    return std::holds_alternative<OfWord>(make) || std::holds_alternative<FromWord>(make);
  }
};

// An item of a list: a number, a pair, or an edge with its weight.
using Item = std::array<std::int64_t, 3>;

struct Order {
  using OfNumbers = void (*)(Random&, Numbers&, std::int64_t, std::int64_t);
  using OfPairs = void (*)(Random&, std::vector<Item>&, std::int64_t, std::int64_t);

  std::string_view name;
  std::variant<OfNumbers, OfPairs> arrange;
  int small_weight;
  int large_weight;
  std::string_view description;
};

std::span<const Shape> all_shapes();
std::span<const Order> all_orders();

// Null if there is none.
const Shape* shape_named(std::string_view name);
const Order* order_named(std::string_view name, bool of_pairs);

}  // namespace judge
