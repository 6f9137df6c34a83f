// Mistake: updates the average in floating point. Where it should be a whole number it comes out a
// hair above, and is rounded up.
#include <algorithm>
#include <cmath>
#include <cstdio>
#include <vector>

namespace {

using Array = std::vector<long long>;

long long solve(const Array& a) {
  double average = 0;
  long long answer = 0;
  long long length = 0;
  for (const long long value : a) {
    ++length;
    average += (static_cast<double>(value) - average) / static_cast<double>(length);
    answer = std::max(answer, static_cast<long long>(std::ceil(average)));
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
