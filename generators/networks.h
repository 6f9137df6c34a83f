#pragma once

#include <algorithm>
#include <cstdint>
#include <unordered_set>

#include "arrays.h"
#include "graphs.h"

// Graphs of exactly m edges on the vertices 1..n, each edge from the lower number to the higher.
// They have no loops and no repeated edges, unless m is too large for that.
namespace judge::networks {

// The first m of `edges`, and random ones if those are too few.
inline Edges fitted(Random& random, std::int64_t n, std::int64_t m, Edges edges) {
  const auto given = static_cast<std::int64_t>(edges.size());
  edges.resize(m, {1, n});
  if (given >= m || n < 2) return edges;
  std::unordered_set<std::uint64_t> present;
  const auto is_new = [&](const Edge& edge) {
    return present.insert(static_cast<std::uint64_t>(edge.first) * n + edge.second).second;
  };
  for (std::int64_t i = 0; i < given; ++i) is_new(edges[i]);
  for (std::int64_t i = given; i < m;) {
    const std::int64_t from = random.integer(1, n);
    const std::int64_t to = random.integer(1, n);
    edges[i] = std::minmax(from, to);
    const bool is_full = present.size() >= WideInteger{n} * (n - 1) / 2;
    if (from != to && (is_full || is_new(edges[i]))) ++i;
  }
  return edges;
}

// With few edges, it falls apart.
inline Edges simple(Random& random, std::int64_t n, std::int64_t m) {
  return fitted(random, n, m, {});
}

inline Edges cycle(Random& random, std::int64_t n, std::int64_t m) {
  Edges edges = path_tree(n);
  if (n > 2) edges.emplace_back(1, n);
  return fitted(random, n, m, edges);
}

// Joins vertices with close numbers, so it is long and has very many paths from end to end.
inline Edges band(Random& random, std::int64_t n, std::int64_t m) {
  Edges edges;
  for (std::int64_t step = 1; step < n && static_cast<std::int64_t>(edges.size()) < m; ++step) {
    for (std::int64_t from = 1; from + step <= n; ++from) edges.emplace_back(from, from + step);
  }
  return fitted(random, n, m, edges);
}

// Layers of equal width, each joined fully to the next: very many shortest paths.
inline Edges layers(Random& random, std::int64_t n, std::int64_t m) {
  const std::int64_t width = std::max<std::int64_t>(2, (m + n - 1) / n);
  const std::int64_t last = std::min(n, m / width + 2);
  Edges edges;
  for (std::int64_t to = 2; to <= last; ++to) {
    const std::int64_t layer = to == last ? (to - 3 + width) / width : (to - 2) / width;
    for (std::int64_t from = std::max<std::int64_t>(1, 2 + (layer - 1) * width);
         from < std::min(to, 2 + layer * width); ++from)
      edges.emplace_back(from, to == last ? n : to);
  }
  return fitted(random, n, m, edges);
}

// A complete graph on the first vertices.
inline Edges clique(Random& random, std::int64_t n, std::int64_t m) {
  Edges edges;
  for (std::int64_t to = 2; to <= n && static_cast<std::int64_t>(edges.size()) < m; ++to) {
    for (std::int64_t from = 1; from < to; ++from) edges.emplace_back(from, to);
  }
  return fitted(random, n, m, edges);
}

// No edge joins the lower half to the upper, unless m leaves no other way.
inline Edges two_parts(Random& random, std::int64_t n, std::int64_t m) {
  const std::int64_t half = n / 2;
  const std::int64_t each = std::min(m / 2, half * (half - 1) / 2);
  Edges edges = simple(random, half, each);
  const std::int64_t rest = std::min(m - each, (n - half) * (n - half - 1) / 2);
  for (const auto& [from, to] : simple(random, n - half, rest))
    edges.emplace_back(half + from, half + to);
  return fitted(random, n, m, edges);
}

struct Weighted {
  Edges edges;
  Numbers weights;
};

// A long, narrow grid with light rungs and heavy rails, on which SPFA takes quadratic time.
inline Weighted against_spfa(Random& random, std::int64_t n, std::int64_t m, std::int64_t low,
                             std::int64_t high) {
  constexpr std::int64_t width = 10;
  const std::int64_t light = values::clamp(1, low, high);
  const std::int64_t last = std::min(n, m / 2 + 1);
  Weighted graph;
  for (std::int64_t from = 1; from < last; ++from) {
    for (const std::int64_t step : {std::int64_t{1}, width}) {
      if (from + step > last || (step == 1 && from % width == 0)) continue;
      graph.edges.emplace_back(from, from + step == last ? n : from + step);
      graph.weights.push_back(
          step == 1 ? light : random.integer(light, values::clamp(100'000, light, high)));
    }
  }
  graph.edges = fitted(random, n, m, graph.edges);
  graph.weights.resize(m, high);
  return graph;
}

// Each vertex of a path finds a better way to a hub with many edges. That is quadratic for a
// Dijkstra that does not skip the outdated entries of its queue.
inline Weighted against_stale_entries(Random& random, std::int64_t n, std::int64_t m,
                                      std::int64_t low, std::int64_t high) {
  const std::int64_t length = std::max<std::int64_t>(0, std::min({(n - 1) / 2, m / 3, high / 2}));
  const std::int64_t hub = length + 1;
  Weighted graph;
  const auto add = [&](std::int64_t from, std::int64_t to, std::int64_t weight) {
    graph.edges.emplace_back(from, to);
    graph.weights.push_back(values::clamp(weight, low, high));
  };
  for (std::int64_t i = 1; i <= length; ++i) {
    if (i < length) add(i, i + 1, 1);
    add(i, hub, 2 * (length - i) + 1);
    add(hub, n + 1 - i, high);
  }
  graph.edges = fitted(random, n, m, graph.edges);
  graph.weights.resize(m, high);
  return graph;
}

// Like that, and slow for SPFA too, but every vertex can be reached from the first if m >= n - 1.
// It does the most harm if m is 1.5 n or more.
inline Weighted hub(Random& random, std::int64_t n, std::int64_t m, std::int64_t low,
                    std::int64_t high) {
  const std::int64_t light = values::clamp(1, low, high);
  const std::int64_t length =
      values::clamp(std::min(m - n + 2, high / 2 / std::max<std::int64_t>(1, light)), 1,
                    std::max<std::int64_t>(1, n / 2));
  Weighted graph;
  const auto add = [&](std::int64_t from, std::int64_t to, WideInteger weight) {
    graph.edges.emplace_back(from, to);
    graph.weights.push_back(values::clamp(weight, low, high));
  };
  for (std::int64_t i = 1; i <= length && n > 1; ++i) {
    if (i < length) add(i, i + 1, light);
    add(i, length + 1, WideInteger{2 * (length - i) + 1} * light);
  }
  for (std::int64_t to = n; to > length + 1; --to) add(length + 1, to, high);
  graph.edges = fitted(random, n, m, graph.edges);
  graph.weights.resize(m, high);
  return graph;
}

}  // namespace judge::networks
