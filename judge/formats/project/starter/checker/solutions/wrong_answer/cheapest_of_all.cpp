// Mistake: it buys on the cheapest day of all, though the best rise may be over by then.
#include <cstdio>

int prices[1001];

int main() {
  int n = 0;
  std::scanf("%d", &n);
  int buy = 1;
  int sell = 1;
  for (int day = 1; day <= n; ++day) {
    std::scanf("%d", &prices[day]);
    if (prices[day] < prices[buy]) buy = sell = day;
    if (prices[day] > prices[sell]) sell = day;
  }
  std::printf("%d %d\n", buy, sell);
}
