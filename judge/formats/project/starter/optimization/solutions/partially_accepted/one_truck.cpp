// Mistake: it leaves the second truck empty. That is legal, and earns about half.
#include <cstdio>

int main() {
  int n = 0;
  std::scanf("%d", &n);
  for (int box = 0; box < n; ++box) std::puts("1");
}
