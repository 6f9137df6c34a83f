// Amounts only move left, so the sum of a prefix never falls, and some element of it stays at or
// above its average. Pushing every excess left attains that bound: the answer is the greatest
// average of a prefix, rounded up. O(N).
#include <algorithm>
#include <cstdio>

int main() {
  int cases = 0;
  if (std::scanf("%d", &cases) != 1) return 1;
  while (cases-- > 0) {
    int n = 0;
    if (std::scanf("%d", &n) != 1) return 1;
    long long sum = 0;
    long long answer = 0;
    for (int length = 1; length <= n; ++length) {
      int a = 0;
      if (std::scanf("%d", &a) != 1) return 1;
      sum += a;
      answer = std::max(answer, (sum + length - 1) / length);
    }
    std::printf("%lld\n", answer);
  }
}
