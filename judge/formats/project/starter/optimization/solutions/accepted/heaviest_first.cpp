// Puts the heaviest box that is left on the lighter truck. Good, but it can be beaten. O(n²).
#include <cstdio>

int weights[1000];
int trucks[1000];  // 0 for a box that is left.

int main() {
  int n = 0;
  std::scanf("%d", &n);
  for (int box = 0; box < n; ++box) std::scanf("%d", &weights[box]);
  long long loads[3] = {};
  for (int loaded = 0; loaded < n; ++loaded) {
    int heaviest = -1;
    for (int box = 0; box < n; ++box) {
      if (trucks[box] == 0 && (heaviest < 0 || weights[box] > weights[heaviest])) heaviest = box;
    }
    trucks[heaviest] = loads[1] <= loads[2] ? 1 : 2;
    loads[trucks[heaviest]] += weights[heaviest];
  }
  for (int box = 0; box < n; ++box) std::printf("%d%c", trucks[box], box + 1 < n ? ' ' : '\n');
}
