# Fill this in and hand it in. To try it: python3 main.py
def total(a: list[int]) -> int:
    return a[0]
