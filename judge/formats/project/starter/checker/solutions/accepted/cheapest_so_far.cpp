// Tries to sell on each day, having bought on the cheapest day up to then. O(n).
#include <cstdio>

int prices[1001];

int main() {
  int n = 0;
  std::scanf("%d", &n);
  int cheapest = 1;
  int buy = 1;
  int sell = 1;
  for (int day = 1; day <= n; ++day) {
    std::scanf("%d", &prices[day]);
    if (prices[day] < prices[cheapest]) cheapest = day;
    if (prices[day] - prices[cheapest] > prices[sell] - prices[buy]) {
      buy = cheapest;
      sell = day;
    }
  }
  std::printf("%d %d\n", buy, sell);
}
