#include "graphs.h"

#include <gtest/gtest.h>

#include <algorithm>
#include <numeric>
#include <set>
#include <stdexcept>
#include <vector>

namespace judge {
namespace {

bool is_simple(std::int64_t n, const Edges& edges) {
  std::set<Edge> seen;
  for (const auto& [from, to] : edges) {
    const Edge edge = std::minmax(from, to);
    if (from == to || edge.first < 1 || edge.second > n || !seen.insert(edge).second) return false;
  }
  return true;
}

bool is_connected(std::int64_t n, const Edges& edges) {
  std::vector<std::int64_t> component(n);
  std::iota(component.begin(), component.end(), 0);
  for (const auto& [from, to] : edges) {
    const std::int64_t absorbed = component.at(from - 1);
    const std::int64_t kept = component.at(to - 1);
    std::replace(component.begin(), component.end(), absorbed, kept);
  }
  return std::count(component.begin(), component.end(), component.front()) == n;
}

TEST(Graphs, FixedTreesHaveTheirShapes) {
  EXPECT_EQ(path_tree(4), (Edges{{1, 2}, {2, 3}, {3, 4}}));
  EXPECT_EQ(star_tree(4), (Edges{{1, 2}, {1, 3}, {1, 4}}));
  EXPECT_EQ(binary_tree(4), (Edges{{1, 2}, {1, 3}, {2, 4}}));
}

TEST(Graphs, RandomTreesAreTreesAlsoAfterRelabelling) {
  Random random(1);
  for (std::int64_t n = 1; n <= 20; ++n) {
    for (const Edges& tree :
         {random_tree(random, n), deep_tree(random, n, 3), caterpillar_tree(random, n, 5)}) {
      EXPECT_EQ(static_cast<std::int64_t>(tree.size()), n - 1);
      EXPECT_TRUE(is_connected(n, relabel(random, n, tree)));
    }
  }
}

TEST(Graphs, ConnectedGraphsComeInEveryDensity) {
  Random random(1);
  for (std::int64_t m = 7; m <= 28; ++m) {
    const Edges edges = connected_graph(random, 8, m);
    EXPECT_EQ(static_cast<std::int64_t>(edges.size()), m);
    EXPECT_TRUE(is_simple(8, edges));
    EXPECT_TRUE(is_connected(8, edges));
  }
}

// Every setter's locked test data depends on this.
TEST(Graphs, DrawsNeverChange) {
  Random random(2024);
  EXPECT_EQ(connected_graph(random, 5, 6), (Edges{{1, 3}, {3, 4}, {3, 5}, {2, 4}, {2, 1}, {5, 2}}));
}

TEST(Graphs, ImpossibleSizesAreRefused) {
  Random random(1);
  EXPECT_THROW(path_tree(0), std::invalid_argument);
  EXPECT_THROW(simple_graph(random, 4, 7), std::invalid_argument);
  EXPECT_THROW(connected_graph(random, 4, 2), std::invalid_argument);
}

}  // namespace
}  // namespace judge
