// What a submission in C or C++ must define.
#pragma once

long long total(int n, const int* a);
