// Adds the numbers in 64 bits, since the sum can reach 10^12. O(n).
#include "total.h"

long long total(int n, const int* a) {
  long long sum = 0;
  for (int i = 0; i < n; ++i) sum += a[i];
  return sum;
}
