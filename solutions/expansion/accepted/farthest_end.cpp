// The condition says that k * |i - j| <= a_i for every i and j. For a given i the hardest j is the
// farther end of the array, so k is the least of a_i / (distance to that end), rounded down. O(n).
#include <algorithm>
#include <cstdio>
#include <limits>

int main() {
  int n = 0;
  if (std::scanf("%d", &n) != 1) return 1;
  int k = std::numeric_limits<int>::max();
  for (int i = 0; i < n; ++i) {
    int a = 0;
    if (std::scanf("%d", &a) != 1) return 1;
    k = std::min(k, a / std::max(i, n - 1 - i));
  }
  std::printf("%d\n", k);
}
