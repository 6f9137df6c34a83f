// Mistake: 32 bits hold the sum only in the small group.
#include "total.h"

long long total(int n, const int* a) {
  unsigned sum = 0;
  for (int i = 0; i < n; ++i) sum += a[i];
  return sum;
}
