// Mistake: modulo 10^9, the number 10^9 looks like 0.
#include <cstdio>

constexpr long long modulus = 1'000'000'000;

int main(int /*argc*/, char** argv) {
  const bool is_copy_1 = argv[1][0] == '1';
  long long note = 0;
  if (is_copy_1) std::scanf("%lld", &note);
  int n = 0;
  std::scanf("%d", &n);
  long long sum = 0;
  for (int i = 0; i < n; ++i) {
    long long a = 0;
    std::scanf("%lld", &a);
    sum = (sum + a) % modulus;
  }
  std::printf("%lld\n", is_copy_1 ? (note - sum + modulus) % modulus : sum);
}
