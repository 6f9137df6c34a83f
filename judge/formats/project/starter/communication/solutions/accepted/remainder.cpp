// The note is the sum modulo 10^9 + 1. What the other numbers lack of it is the lost one.
#include <cstdio>

constexpr long long modulus = 1'000'000'001;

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
