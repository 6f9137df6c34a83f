// Apply the definition to every pair. O(n^2), so it refuses large inputs.
#include <algorithm>
#include <cstdio>
#include <vector>

int main() {
  int n = 0;
  if (std::scanf("%d", &n) != 1) return 1;
  if (n > 5000) {
    std::fputs("too large for brute force\n", stderr);
    return 1;
  }
  std::vector<int> a(n);
  for (int& value : a) {
    if (std::scanf("%d", &value) != 1) return 1;
  }

  int k = a[0];
  for (int i = 0; i < n; ++i) {
    for (int j = i + 1; j < n; ++j) k = std::min(k, std::min(a[i], a[j]) / (j - i));
  }
  std::printf("%d\n", k);
}
