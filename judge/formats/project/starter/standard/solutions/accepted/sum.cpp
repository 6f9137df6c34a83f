// Adds the numbers in 64 bits, since the sum can reach 10^12. O(n).
#include <iostream>

int main() {
  int n = 0;
  std::cin >> n;
  long long sum = 0;
  for (int i = 0; i < n; ++i) {
    long long a = 0;
    std::cin >> a;
    sum += a;
  }
  std::cout << sum << '\n';
}
