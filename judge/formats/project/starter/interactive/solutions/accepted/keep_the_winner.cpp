// Compares each number with the greatest so far: n - 1 questions.
#include <cstdio>

int main() {
  int n = 0;
  std::scanf("%d", &n);
  int best = 1;
  for (int i = 2; i <= n; ++i) {
    std::printf("? %d %d\n", best, i);
    std::fflush(stdout);
    int is_less = 0;
    std::scanf("%d", &is_less);
    if (is_less == 1) best = i;
  }
  std::printf("! %d\n", best);
}
