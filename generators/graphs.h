#pragma once

#include <algorithm>
#include <cstdint>
#include <set>
#include <stdexcept>
#include <utility>
#include <vector>

#include "random.h"

// Undirected graphs on the vertices 1..n, with no loops and no repeated edges.
// An impossible request throws std::invalid_argument.
namespace judge {

using Edge = std::pair<std::int64_t, std::int64_t>;
using Edges = std::vector<Edge>;

// The tree in which each vertex v > 1 hangs from parent_of(v) < v. Edges are (parent, child).
template <class ParentOf>
Edges tree_from_parents(std::int64_t n, ParentOf parent_of) {
  if (n < 1) throw std::invalid_argument("a tree needs at least one vertex");
  Edges edges;
  for (std::int64_t child = 2; child <= n; ++child) edges.emplace_back(parent_of(child), child);
  return edges;
}

inline Edges path_tree(std::int64_t n) {
  return tree_from_parents(n, [](std::int64_t child) { return child - 1; });
}

inline Edges star_tree(std::int64_t n) {
  return tree_from_parents(n, [](std::int64_t) { return 1; });
}

inline Edges binary_tree(std::int64_t n) {
  return tree_from_parents(n, [](std::int64_t child) { return child / 2; });
}

// A path of `spine` vertices, with every other vertex a leaf on it.
inline Edges caterpillar_tree(Random& random, std::int64_t n, std::int64_t spine) {
  return tree_from_parents(
      n, [&](std::int64_t child) { return child <= spine ? child - 1 : random.integer(1, spine); });
}

// Each vertex hangs from one of the `reach` before it, so the depth is about 2n / reach.
inline Edges deep_tree(Random& random, std::int64_t n, std::int64_t reach) {
  return tree_from_parents(n, [&](std::int64_t child) {
    return random.integer(std::max<std::int64_t>(1, child - reach), child - 1);
  });
}

// Each vertex hangs from any earlier one, so the depth is logarithmic.
inline Edges random_tree(Random& random, std::int64_t n) { return deep_tree(random, n, n); }

// The same graph with its vertex numbers, its edges and the ends of each edge shuffled.
inline Edges relabel(Random& random, std::int64_t n, Edges edges) {
  const auto labels = random.permutation(n);
  for (auto& [from, to] : edges) {
    from = labels.at(from - 1);
    to = labels.at(to - 1);
    if (random.chance(0.5)) std::swap(from, to);
  }
  random.shuffle(edges);
  return edges;
}

// `edges` followed by random new ones, m in all.
inline Edges add_edges(Random& random, std::int64_t n, std::int64_t m, Edges edges) {
  const auto given = static_cast<std::int64_t>(edges.size());
  if (n < 0 || m < given || m > n * (n - 1) / 2) {
    throw std::invalid_argument("no graph of this kind has that many vertices and edges");
  }
  std::set<Edge> present;
  for (const auto& [from, to] : edges) present.insert(std::minmax(from, to));
  // Even a complete graph takes only O(m log m) draws.
  for (std::int64_t missing = m - given; missing > 0;) {
    const std::int64_t from = random.integer(1, n);
    const std::int64_t to = random.integer(1, n);
    if (from == to || !present.insert(std::minmax(from, to)).second) continue;
    edges.emplace_back(from, to);
    --missing;
  }
  return edges;
}

inline Edges simple_graph(Random& random, std::int64_t n, std::int64_t m) {
  return add_edges(random, n, m, {});
}

inline Edges connected_graph(Random& random, std::int64_t n, std::int64_t m) {
  return relabel(random, n, add_edges(random, n, m, random_tree(random, n)));
}

}  // namespace judge
