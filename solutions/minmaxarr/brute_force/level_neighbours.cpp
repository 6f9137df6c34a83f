// Make real steps: level any element with a smaller one on its left, which never raises the
// maximum, until the array nowhere rises. Its first element is then the largest, and can never
// shrink. About O(N^3 log A), so it refuses large inputs.
#include <algorithm>
#include <cstddef>
#include <cstdio>
#include <vector>

namespace {

using Array = std::vector<long long>;

// Levels each pair of neighbours that rises. Returns whether anything moved.
bool level(Array& a) {
  bool moved = false;
  for (std::size_t i = a.size() - 1; i > 0; --i) {
    if (a[i] <= a[i - 1]) continue;
    const long long amount = (a[i] - a[i - 1] + 1) / 2;
    a[i] -= amount;
    a[i - 1] += amount;
    moved = true;
  }
  return moved;
}

long long solve(Array a) {
  bool moved = true;
  while (moved) moved = level(a);
  return *std::max_element(a.begin(), a.end());
}

}  // namespace

int main() {
  int cases = 0;
  if (std::scanf("%d", &cases) != 1) return 1;
  while (cases-- > 0) {
    int n = 0;
    if (std::scanf("%d", &n) != 1) return 1;
    if (n > 200) {
      std::fputs("too large for brute force\n", stderr);
      return 1;
    }
    Array a(n);
    for (long long& value : a) {
      if (std::scanf("%lld", &value) != 1) return 1;
    }
    std::printf("%lld\n", solve(a));
  }
}
