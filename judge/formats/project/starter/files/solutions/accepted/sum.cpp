// Adds the numbers in 64 bits, since the sum can reach 10^12. O(n).
#include <cstdio>

int main() {
  std::freopen("input.txt", "r", stdin);
  std::freopen("output.txt", "w", stdout);
  int n = 0;
  std::scanf("%d", &n);
  long long sum = 0;
  for (int i = 0; i < n; ++i) {
    long long a = 0;
    std::scanf("%lld", &a);
    sum += a;
  }
  std::printf("%lld\n", sum);
}
