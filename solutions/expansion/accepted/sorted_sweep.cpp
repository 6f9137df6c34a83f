// Take the elements from the largest down. Each is the minimum of every pair that it forms with
// those before it, so only the leftmost and the rightmost of those matter. O(n log n).
#include <algorithm>
#include <cstdio>
#include <functional>
#include <utility>
#include <vector>

int main() {
  int n = 0;
  if (std::scanf("%d", &n) != 1) return 1;
  std::vector<std::pair<int, int>> elements;  // Value and position.
  for (int i = 0; i < n; ++i) {
    int value = 0;
    if (std::scanf("%d", &value) != 1) return 1;
    elements.emplace_back(value, i);
  }
  std::sort(elements.begin(), elements.end(), std::greater<>());

  int k = elements.front().first;
  int leftmost = n;
  int rightmost = -1;
  for (const auto& [value, position] : elements) {
    leftmost = std::min(leftmost, position);
    rightmost = std::max(rightmost, position);
    const int distance = std::max(position - leftmost, rightmost - position);
    if (distance > 0) k = std::min(k, value / distance);
  }
  std::printf("%d\n", k);
}
