class Solution {
  static long total(int[] a) {
    long sum = 0;
    for (int number : a) sum += number;
    return sum;
  }
}
