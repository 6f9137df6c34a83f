// Mistake: O(n^2). Skipping the elements that are too large to matter hides that on random inputs,
// but not when every element is close to its limit.
#include <algorithm>
#include <cstdio>
#include <cstdlib>
#include <vector>

int main() {
  int n = 0;
  if (std::scanf("%d", &n) != 1) return 1;
  std::vector<int> a(n);
  for (int& value : a) {
    if (std::scanf("%d", &value) != 1) return 1;
  }

  int k = std::min(a.front(), a.back()) / (n - 1);
  for (int i = 0; i < n; ++i) {
    if (a[i] / (n - 1) >= k) continue;
    for (int j = 0; j < n; ++j) {
      if (j != i) k = std::min(k, std::min(a[i], a[j]) / std::abs(i - j));
    }
  }
  std::printf("%d\n", k);
}
