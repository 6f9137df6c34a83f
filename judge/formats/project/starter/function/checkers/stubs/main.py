# Starts each submission in Python, which it finds as solution.py.
from solution import total

input()
print(total([int(word) for word in input().split()]))
