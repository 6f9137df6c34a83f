#include "judge/problem/compose/shapes.h"

#include "generators/cases.h"
#include "generators/derived.h"
#include "generators/geometry.h"
#include "generators/hashes.h"
#include "generators/intervals.h"
#include "generators/orders.h"
#include "generators/queries.h"
#include "generators/trees.h"

namespace judge {
namespace {

using Items = std::vector<Item>;

template <void (*arrange)(Random&, Numbers&)>
void in_order(Random& random, Numbers& numbers, std::int64_t /*low*/, std::int64_t /*high*/) {
  arrange(random, numbers);
}

template <void (*arrange)(Random&, Numbers&)>
void distinct_in_order(Random& random, Numbers& numbers, std::int64_t low, std::int64_t high) {
  orders::make_increasing(numbers, low, high);
  arrange(random, numbers);
}

void shuffle_pairs(Random& random, Items& items, std::int64_t /*low*/, std::int64_t /*high*/) {
  random.shuffle(items);
}

void reverse_pairs(Random& /*random*/, Items& items, std::int64_t /*low*/, std::int64_t /*high*/) {
  std::ranges::reverse(items);
}

void flip_pairs(Random& /*random*/, Items& items, std::int64_t /*low*/, std::int64_t /*high*/) {
  for (Item& item : items) std::swap(item[0], item[1]);
}

void part_ends(Random& /*random*/, Items& items, std::int64_t low, std::int64_t high) {
  for (Item& item : items) {
    if (item[0] != item[1] || low == high) continue;
    item[1] < high ? ++item[1] : --item[0];
  }
}

void relabel_pairs(Random& random, Items& items, std::int64_t low, std::int64_t high) {
  constexpr std::int64_t max_labels = 10'000'000;
  if (WideInteger{high} - low >= max_labels) return;
  const Numbers labels = random.permutation(high - low + 1, low);
  for (Item& item : items) {
    item = {labels[item[0] - low], labels[item[1] - low], item[2]};
    if (random.chance(0.5)) std::swap(item[0], item[1]);
  }
  random.shuffle(items);
}

}  // namespace

std::span<const Shape> all_shapes() {
  using arrays::of_kind;
  static const std::vector<Shape> shapes{
      {"cases.each", cases::each, 3, 2, "the same in each case"},
      {"cases.up_to", cases::up_to, 6, 0, "random"},
      {"cases.even", cases::even, 2, 6, "shared evenly among the cases"},
      {"cases.uneven", cases::uneven, 1, 3, "falling from case to case"},
      {"cases.one_large", cases::one_large, 0, 4, "large in one case and least in the rest"},

      {"arrays.uniform", arrays::uniform, 4, 3, "random"},
      {"arrays.mixed", arrays::mixed, 9, 3, "of mixed shapes"},
      {"arrays.least", arrays::least, 2, 7, "at the lower bound"},
      {"arrays.greatest", arrays::greatest, 2, 9, "at the upper bound"},
      {"arrays.zeros", arrays::zeros, 1, 4, "all as near to 0 as can be"},
      {"arrays.equal", arrays::equal, 2, 3, "all equal"},
      {"arrays.tiny", arrays::tiny, 9, 5, "close to 0, with many ties"},
      {"arrays.near_top", arrays::near_top, 3, 6, "close to the upper bound"},
      {"arrays.near_bottom", arrays::near_bottom, 2, 2, "close to the lower bound"},
      {"arrays.extremes", arrays::extremes, 4, 4, "at both bounds"},
      {"arrays.magnitudes", arrays::magnitudes, 5, 3, "of every magnitude"},
      {"arrays.modest", arrays::modest, 5, 3, "far inside the bounds"},
      {"arrays.negative", arrays::negative, 2, 2, "below 0"},
      {"arrays.positive", arrays::positive, 2, 2, "above 0"},
      {"arrays.few_values", arrays::few_values, 3, 3, "of a few different values"},
      {"arrays.clusters", arrays::clusters, 4, 2, "in tight clusters"},
      {"arrays.consecutive", arrays::consecutive, 3, 7, "consecutive numbers"},
      {"arrays.spread", arrays::spread, 1, 4, "evenly spaced"},
      {"arrays.doubling", arrays::doubling, 1, 2, "doubling"},
      {"arrays.outlier", arrays::outlier, 2, 3, "alike but for one"},
      {"arrays.periodic", arrays::periodic, 1, 2, "periodic"},
      {"arrays.walk", arrays::walk, 1, 1, "a random walk"},
      {"arrays.multiples", arrays::multiples, 1, 1, "with a common factor"},
      {"values.power", of_kind<values::power>, 2, 2, "next to powers of 2 and 10"},
      {"values.square", of_kind<values::square>, 1, 2, "next to squares"},
      {"values.prime", of_kind<values::prime>, 1, 2, "prime"},
      {"values.semiprime", of_kind<values::semiprime>, 1, 2, "products of two close primes"},
      {"values.many_divisors", of_kind<values::many_divisors>, 1, 1, "with many divisors"},
      {"values.fibonacci", of_kind<values::fibonacci>, 1, 1, "Fibonacci numbers"},
      {"values.pseudoprime", of_kind<values::pseudoprime>, 1, 1, "pseudoprimes"},
      {"values.sentinel", of_kind<values::sentinel>, 1, 1, "next to usual moduli and infinities"},
      {"hashes.against_unordered_map", hashes::against_unordered_map, 0, 6,
       "colliding in std::unordered_map"},
      {"hashes.against_python_dict", hashes::against_python_dict, 0, 3,
       "colliding in Python's dict"},

      {"queries.uniform", queries::uniform, 9, 6, "of random kinds"},
      {"queries.phases", queries::phases, 3, 6, "one kind after the other"},
      {"queries.alternating", queries::alternating, 2, 4, "of alternating kinds"},
      {"queries.two_kinds", queries::two_kinds, 2, 7, "of one kind, and then of another"},
      {"queries.mostly_one", queries::mostly_one, 2, 7, "nearly all of one kind"},
      {"queries.balanced", queries::balanced, 3, 2, "balanced, like pushes and pops"},

      {"words.uniform", words::uniform, 2, 4, "random"},
      {"words.mixed", words::mixed, 7, 3, "of mixed shapes"},
      {"words.one_letter", words::one_letter, 1, 9, "one letter repeated"},
      {"words.few_letters", words::few_letters, 9, 6, "of two or three letters"},
      {"words.one_odd_letter", words::one_odd_letter, 2, 6, "one letter repeated, but for one"},
      {"words.periodic", words::periodic, 3, 5, "periodic"},
      {"words.runs", words::runs, 2, 3, "runs of equal letters"},
      {"words.sorted", words::sorted, 1, 1, "sorted"},
      {"words.palindrome", words::palindrome, 2, 3, "a palindrome"},
      {"words.borders", words::borders, 5, 5, "made of its own beginnings"},
      {"words.fibonacci", words::fibonacci, 1, 4, "a Fibonacci word"},
      {"words.ruler", words::ruler, 1, 2, "like abacaba"},
      {"words.thue_morse", words::thue_morse, 0, 8, "Thue–Morse, against hashes modulo 2^64"},
      {"words.brackets", words::brackets, 2, 3, "balanced brackets"},
      {"hashes.against_usual_hashes", hashes::against_usual_hashes, 0, 3,
       "colliding under the usual polynomial hashes"},

      {"grids.open", grids::open, 2, 8, "a grid with no walls"},
      {"grids.scattered", grids::scattered, 9, 5, "a grid with scattered walls"},
      {"grids.checkered", grids::checkered, 1, 4, "a checkered grid"},
      {"grids.snake", grids::snake, 2, 9, "one winding corridor"},
      {"grids.divided", grids::divided, 1, 5, "a grid parted by a wall"},
      {"grids.maze", grids::maze, 3, 6, "a maze"},

      {"trees.mixed", trees::mixed, 9, 3, "trees of mixed shapes"},
      {"trees.path", trees::path, 2, 9, "a path"},
      {"trees.star", trees::star, 1, 9, "a star"},
      {"trees.binary", trees::binary, 1, 4, "a binary tree"},
      {"trees.shallow", trees::shallow, 6, 3, "a random tree"},
      {"trees.deep", trees::deep, 4, 4, "a deep tree"},
      {"trees.caterpillar", trees::caterpillar, 1, 5, "a caterpillar"},
      {"trees.broom", trees::broom, 1, 5, "a path that ends in a star"},
      {"trees.spider", trees::spider, 1, 3, "long paths from one vertex"},
      {"trees.binomial", trees::binomial, 0, 2, "a binomial tree"},
      {"networks.simple", networks::simple, 9, 4, "a random graph"},
      {"networks.cycle", networks::cycle, 2, 4, "a long cycle"},
      {"networks.band", networks::band, 3, 6, "a long, narrow graph"},
      {"networks.layers", networks::layers, 2, 5, "layers with very many shortest paths"},
      {"networks.clique", networks::clique, 2, 4, "a complete graph"},
      {"networks.two_parts", networks::two_parts, 2, 5, "a graph in two parts"},
      {"networks.against_spfa", networks::against_spfa, 0, 9, "a grid on which SPFA is slow"},
      {"networks.against_stale_entries", networks::against_stale_entries, 0, 0,
       "a hub that a careless Dijkstra visits again and again"},

      {"intervals.uniform", intervals::uniform, 9, 4, "random intervals"},
      {"intervals.crowded", intervals::crowded, 7, 4, "intervals that share their ends"},
      {"intervals.whole", intervals::whole, 1, 8, "the whole range"},
      {"intervals.wide", intervals::wide, 2, 6, "nearly the whole range"},
      {"intervals.narrow", intervals::narrow, 3, 5, "short intervals"},
      {"intervals.nested", intervals::nested, 1, 4, "nested intervals"},
      {"intervals.chained", intervals::chained, 2, 5, "intervals that touch"},
      {"intervals.aligned", intervals::aligned, 1, 3, "blocks as long as a power of 2"},
      {"intervals.anchored", intervals::anchored, 2, 3, "prefixes or suffixes"},
      {"geometry.vertical", geometry::vertical, 1, 5, "points on a vertical line"},
      {"geometry.horizontal", geometry::horizontal, 1, 4, "points on a horizontal line"},
      {"geometry.diagonal", geometry::diagonal, 2, 4, "points on or next to a diagonal"},
      {"geometry.lattice", geometry::lattice, 2, 4, "a lattice of points"},
      {"geometry.convex", geometry::convex, 2, 4, "a convex polygon"},
      {"geometry.corners", geometry::corners, 2, 5, "points in the corners of the range"},

      {"derived.same", derived::same, 2, 2, "a copy of"},
      {"derived.backwards", derived::backwards, 1, 1, "the reverse of"},
      {"derived.rearranged", derived::rearranged, 3, 3, "drawn from"},
      {"derived.close", derived::close, 2, 2, "close to"},
      {"derived.ends", derived::ends, 2, 2, "close to the least or greatest"},
      {"derived.sums", derived::sums, 5, 3, "a sum of some"},
      {"derived.prefix", derived::prefix, 3, 6, "a prefix or a repetition of"},
      {"derived.substring", derived::substring, 8, 6, "a substring of"},
      {"derived.near_miss", derived::near_miss, 4, 7, "nearly a substring of"},
      {"derived.complement", derived::complement, 1, 1, "the complement of"},
      {"derived.mirrored", derived::mirrored, 1, 1, "the reverse of"},
      {"derived.rotated", derived::rotated, 1, 2, "a rotation of"},
      {"derived.anagram", derived::anagram, 1, 1, "an anagram of"},

      {"networks.hub", networks::hub, 1, 9,
       "a hub that SPFA and a careless Dijkstra visit again and again"},
      {"arrays.steps", arrays::steps, 2, 2, "with many equal gaps"},
      {"derived.gaps", derived::gaps, 4, 7, "with gaps at or next to"},
      {"derived.multiples", derived::multiples, 4, 3, "at or next to a multiple of"},
      {"intervals.matched", intervals::matched, 3, 3, "pairs that share no end"}};
  return shapes;
}

std::span<const Order> all_orders() {
  using namespace orders;
  static const std::vector<Order> all{
      {"shuffled", in_order<shuffled>, 3, 3, "shuffled"},
      {"sorted", in_order<sorted>, 3, 5, "sorted"},
      {"reversed", in_order<reversed>, 2, 6, "sorted downwards"},
      {"distinct", distinct_in_order<shuffled>, 3, 3, "all different"},
      {"increasing", distinct_in_order<sorted>, 3, 6, "increasing"},
      {"decreasing", distinct_in_order<reversed>, 1, 6, "decreasing"},
      {"nearly_sorted", in_order<nearly_sorted>, 1, 1, "nearly sorted"},
      {"peak", in_order<peak>, 1, 2, "rising and then falling"},
      {"valley", in_order<valley>, 1, 2, "falling and then rising"},
      {"zigzag", in_order<zigzag>, 1, 2, "in a zigzag"},
      {"mirrored", in_order<mirrored>, 1, 1, "as a palindrome"},
      {"against_middle_pivot", distinct_in_order<against_middle_pivot>, 0, 3,
       "against a quicksort with the middle pivot"},
      {"against_median_of_three", distinct_in_order<against_median_of_three>, 0, 2,
       "against a quicksort with the median of three"},

      {"shuffled", shuffle_pairs, 6, 3, "shuffled"},
      {"reversed", reverse_pairs, 1, 4, "in reverse order"},
      {"flipped", flip_pairs, 1, 4, "with the ends swapped"},
      {"strict", part_ends, 1, 1, "with different ends"},
      {"relabelled", relabel_pairs, 9, 4, "relabelled"},

      {"rotated", distinct_in_order<rotated>, 1, 3, "increasing, but rotated"},
      {"one_cycle", distinct_in_order<one_cycle>, 1, 4, "permuted in one long cycle"},
      {"swapped_pairs", distinct_in_order<swapped_pairs>, 1, 2, "permuted in cycles of two"}};
  return all;
}

const Shape* shape_named(std::string_view name) {
  const auto found = std::ranges::find(all_shapes(), name, &Shape::name);
  return found == all_shapes().end() ? nullptr : &*found;
}

const Order* order_named(std::string_view name, bool of_pairs) {
  for (const Order& order : all_orders()) {
    if (order.name == name && std::holds_alternative<Order::OfPairs>(order.arrange) == of_pairs)
      return &order;
  }
  return nullptr;
}

}  // namespace judge
