// Mistake: keeps the sum in 32 bits, while it can reach 10^14.
#include <algorithm>
#include <cstdint>
#include <cstdio>
#include <vector>

namespace {

using Array = std::vector<long long>;

long long solve(const Array& a) {
  std::uint32_t sum = 0;
  long long answer = 0;
  long long length = 0;
  for (const long long value : a) {
    ++length;
    sum += static_cast<std::uint32_t>(value);
    answer = std::max(answer, (sum + length - 1) / length);
  }
  return answer;
}

}  // namespace

int main() {
  int cases = 0;
  if (std::scanf("%d", &cases) != 1) return 1;
  while (cases-- > 0) {
    int n = 0;
    if (std::scanf("%d", &n) != 1) return 1;
    Array a(n);
    for (long long& value : a) {
      if (std::scanf("%lld", &value) != 1) return 1;
    }
    std::printf("%lld\n", solve(a));
  }
}
