// Fill this in and hand it in. To try it: g++ solution.cpp grader.cpp
#include "total.h"

long long total(int n, const int* a) { return n > 0 ? a[0] : 0; }
