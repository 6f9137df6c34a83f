// Is compiled with each submission in C++.
#include <cstdio>
#include <vector>

#include "total.h"

int main() {
  int n = 0;
  std::scanf("%d", &n);
  std::vector<int> a(n);
  for (int& number : a) std::scanf("%d", &number);
  std::printf("%lld\n", total(n, a.data()));
}
