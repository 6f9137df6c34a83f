// Mistake: starts the minimum at 10^6. With n = 2 the answer can be 10^9.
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

  int k = 1'000'000;
  for (int i = 0; i < n; ++i) k = std::min(k, a[i] / std::max(i, n - 1 - i));
  std::printf("%d\n", k);
}
