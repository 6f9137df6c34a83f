// Mistake: divides in float, whose 24 bits round a quotient just below an integer up to it.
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
  for (int i = 0; i < n; ++i) {
    const float quotient = static_cast<float>(a[i]) / static_cast<float>(std::max(i, n - 1 - i));
    k = std::min(k, static_cast<int>(quotient));
  }
  std::printf("%d\n", k);
}
