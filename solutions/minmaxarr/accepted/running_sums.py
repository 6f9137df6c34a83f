"""The answer is the greatest average of a prefix, rounded up. O(N)."""
from itertools import accumulate


def main() -> None:
    for _ in range(int(input())):
        input()
        sums = enumerate(accumulate(map(int, input().split())), start=1)
        print(max((total + length - 1) // length for length, total in sums))


if __name__ == "__main__":
    main()
