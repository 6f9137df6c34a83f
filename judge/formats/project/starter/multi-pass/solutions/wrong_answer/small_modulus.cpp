// Mistake: modulo 10^9, the number 10^9 looks like 0.
#include <cstdio>

constexpr long long modulus = 1'000'000'000;

int main() {
  long long note = 0;
  const bool is_second_run = std::scanf(" note %lld", &note) == 1;
  int n = 0;
  std::scanf("%d", &n);
  long long sum = 0;
  for (int i = 0; i < n; ++i) {
    long long a = 0;
    std::scanf("%lld", &a);
    sum = (sum + a) % modulus;
  }
  std::printf("%lld\n", is_second_run ? (note - sum + modulus) % modulus : sum);
}
