// Mistake: considers only the first element and the average of the whole array. Any prefix in
// between can be the heaviest.
#include <algorithm>
#include <cstdio>
#include <numeric>
#include <vector>

namespace {

using Array = std::vector<long long>;

long long solve(const Array& a) {
  const auto n = static_cast<long long>(a.size());
  const long long sum = std::accumulate(a.begin(), a.end(), 0LL);
  return std::max(a.front(), (sum + n - 1) / n);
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
