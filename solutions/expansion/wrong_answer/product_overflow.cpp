// Mistake: bisects k, but computes k * distance in 32 bits, where it wraps round.
#include <algorithm>
#include <cstdint>
#include <cstdio>
#include <vector>

namespace {

bool is_expansion(const std::vector<int>& a, std::uint32_t k) {
  const int n = static_cast<int>(a.size());
  for (int i = 0; i < n; ++i) {
    const std::uint32_t needed = k * std::max(i, n - 1 - i);
    if (static_cast<std::int32_t>(needed) > a[i]) return false;
  }
  return true;
}

}  // namespace

int main() {
  int n = 0;
  if (std::scanf("%d", &n) != 1) return 1;
  std::vector<int> a(n);
  for (int& value : a) {
    if (std::scanf("%d", &value) != 1) return 1;
  }

  int works = 0;
  int fails = 1'000'000'001;
  while (fails - works > 1) {
    const int middle = works + (fails - works) / 2;
    if (is_expansion(a, middle)) {
      works = middle;
    } else {
      fails = middle;
    }
  }
  std::printf("%d\n", works);
}
