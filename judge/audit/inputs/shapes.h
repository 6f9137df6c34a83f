#pragma once

#include <array>

#include "generators/random.h"
#include "judge/audit/inputs/draft.h"

// The kinds of values on which programs tend to go wrong.
namespace judge {

// One way of drawing numbers, to be used for a whole list.
struct Palette {
  enum class Kind { tiny, scattered, uniform, top, bottom, edges, cluster, round, spikes, mixed };

  Kind kind = Kind::uniform;
  std::int64_t reach = 0;  // How far numbers stray from where the kind puts them.
  double anchor = 0;       // From 0 to 1: where a cluster lies, or how far numbers scatter.
  int side = 0;            // -1 or 1 keeps numbers to that side of 0, where there are two.

  static Palette any(Random& random);
  std::int64_t draw(Random& random, std::int64_t low, std::int64_t high) const;
};

enum class Order { any, distinct, rising, falling, strictly_rising, strictly_falling };

inline constexpr std::array all_orders{
    Order::any,     Order::distinct,        Order::rising,
    Order::falling, Order::strictly_rising, Order::strictly_falling};

// Puts numbers into that order. Where it wants them distinct, they move as little as the bounds
// let.
void arrange(std::vector<std::int64_t>& numbers, Order order, std::int64_t low, std::int64_t high,
             Random& random);

// Of few or many different letters: random, periodic, sorted or a palindrome.
std::string draw_text(Random& random, std::size_t length, std::string alphabet);

}  // namespace judge
