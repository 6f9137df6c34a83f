// Mistake: pairs every element with the first one, and forgets that the last may be farther.
#include <algorithm>
#include <cstdio>
#include <vector>

int main() {
  int n = 0;
  if (std::scanf("%d", &n) != 1) return 1;
  std::vector<int> a(n);
  for (int& value : a) {
    if (std::scanf("%d", &value) != 1) return 1;
  }

  int k = 1'000'000'000;
  for (int i = 1; i < n; ++i) k = std::min(k, std::min(a[0], a[i]) / i);
  std::printf("%d\n", k);
}
