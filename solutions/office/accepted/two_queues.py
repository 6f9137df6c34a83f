"""Bisect the speed 1 + 2c, and check each candidate in O(N).

The cost of a turn is the least sum of turning distances of a walk that
ends with it. After a turn at p, the next may be at q on the other side
if cost(p) + q <= c * (the point beyond p). Costs grow along each side,
so each side's turns form a queue.
"""
import sys


def is_enough(sides: list[list[int]], c: float) -> bool:
    costs = [[0], [0]]
    expanded = [0, 0]
    while len(costs[0]) < len(sides[0]) and len(costs[1]) < len(sides[1]):
        here = 0 if expanded[0] < len(costs[0]) else 1
        if expanded[here] == len(costs[here]):
            return False
        cost = costs[here][expanded[here]]
        expanded[here] += 1
        budget = c * sides[here][expanded[here]]
        stops, found = sides[1 - here], costs[1 - here]
        while len(found) < len(stops) and cost + stops[len(found)] <= budget:
            found.append(cost + stops[len(found)])
    return True


def main() -> None:
    points = [int(word) for word in sys.stdin.read().split()[1:]]
    left = [0] + sorted(-x for x in points if x < 0)
    right = [0] + [x for x in points if x > 0]
    low, high = 0.0, 4.0
    for _ in range(50):
        middle = (low + high) / 2
        if is_enough([left, right], middle):
            high = middle
        else:
            low = middle
    print(f"{1 + 2 * high:.12f}")


if __name__ == "__main__":
    main()
