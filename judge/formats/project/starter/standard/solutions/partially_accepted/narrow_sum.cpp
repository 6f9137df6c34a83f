// Mistake: 32 bits hold the sum only in the small group.
#include <iostream>

int main() {
  int n = 0;
  std::cin >> n;
  unsigned sum = 0;
  for (int i = 0; i < n; ++i) {
    unsigned a = 0;
    std::cin >> a;
    sum += a;
  }
  std::cout << sum << '\n';
}
