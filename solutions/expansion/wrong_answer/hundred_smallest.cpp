// Mistake: looks only at the 100 smallest elements. One at an end can decide the answer while it is
// nearly twice as large as those in the middle.
#include <algorithm>
#include <cstdio>
#include <numeric>
#include <vector>

int main() {
  int n = 0;
  if (std::scanf("%d", &n) != 1) return 1;
  std::vector<int> a(n);
  for (int& value : a) {
    if (std::scanf("%d", &value) != 1) return 1;
  }

  std::vector<int> order(n);
  std::iota(order.begin(), order.end(), 0);
  std::stable_sort(order.begin(), order.end(), [&](int i, int j) { return a[i] < a[j]; });
  order.resize(std::min(n, 100));

  int k = 1'000'000'000;
  for (const int i : order) k = std::min(k, a[i] / std::max(i, n - 1 - i));
  std::printf("%d\n", k);
}
