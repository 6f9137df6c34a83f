"""The hardest partner of any element is the farther end of the array.

So k is the least quotient of an element by its distance to either end. O(n).
"""
import sys
from operator import floordiv


def main() -> None:
    n, *a = map(int, sys.stdin.buffer.read().split())
    from_first = min(map(floordiv, a[1:], range(1, n)))
    from_last = min(map(floordiv, a[:-1], range(n - 1, 0, -1)))
    print(min(from_first, from_last))


if __name__ == "__main__":
    main()
