// Is compiled with each submission in C.
#include <stdio.h>

#include "total.h"

int main(void) {
  int n = 0;
  scanf("%d", &n);
  int a[n];
  for (int i = 0; i < n; ++i) scanf("%d", &a[i]);
  printf("%lld\n", total(n, a));
}
