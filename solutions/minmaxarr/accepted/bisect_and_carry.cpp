// Bisect the cap. Going from right to left, carry along whatever exceeds the cap; the cap works if
// nothing is left over after the first element. O(N log A).
#include <algorithm>
#include <cstdio>
#include <vector>

namespace {

using Array = std::vector<long long>;

bool fits_under(const Array& a, long long cap) {
  long long carried = 0;
  for (int i = static_cast<int>(a.size()) - 1; i >= 0; --i) {
    carried = std::max(0LL, a[i] + carried - cap);
  }
  return carried == 0;
}

long long solve(const Array& a) {
  long long fails = -1;
  long long works = 1'000'000'000;
  while (works - fails > 1) {
    const long long middle = (fails + works) / 2;
    if (fits_under(a, middle)) {
      works = middle;
    } else {
      fails = middle;
    }
  }
  return works;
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
