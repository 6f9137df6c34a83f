// Mistake: it prints the sum, and writes no output.txt.
#include <cstdio>

int main() {
  std::freopen("input.txt", "r", stdin);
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
