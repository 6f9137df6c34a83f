// Mistake: divides the least element by n - 1, though only an end has a partner that far away.
#include <algorithm>
#include <cstdio>
#include <vector>

int main() {
  int n = 0;
  if (std::scanf("%d", &n) != 1) return 1;
  std::vector<int> a(n);
  for (int& value : a) {
    if (std::scanf("%d", &value) != 1) return 1;
  }

  std::printf("%d\n", *std::min_element(a.begin(), a.end()) / (n - 1));
}
