// Is compiled with each submission in Java.
import java.util.Scanner;

public class Main {
  public static void main(String[] args) {
    Scanner in = new Scanner(System.in);
    int[] a = new int[in.nextInt()];
    for (int i = 0; i < a.length; i++) a[i] = in.nextInt();
    System.out.println(Solution.total(a));
  }
}
