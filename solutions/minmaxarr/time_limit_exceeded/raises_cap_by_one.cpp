// Mistake: raises the cap by 1 until each prefix fits under it. That is O(N + answer) for one case,
// but there can be 1000 cases with answers near 10^9.
#include <cstdio>
#include <vector>

namespace {

using Array = std::vector<long long>;

long long solve(const Array& a) {
  long long cap = 0;
  long long sum = 0;
  long long length = 0;
  for (const long long value : a) {
    ++length;
    sum += value;
    while (cap * length < sum) ++cap;
  }
  return cap;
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
