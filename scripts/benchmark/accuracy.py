"""How true the reported figures are, on programs whose use is known."""

import os
import statistics
import subprocess
from collections import Counter
from typing import Any

from timing import print_table
from workspace import A_PLUS_B, Workspace, write

LIMIT_S = 0.5


def a_plus_b_after(work: str) -> str:
    headers = "#include <stdlib.h>\n#include <time.h>\n"
    return headers + A_PLUS_B.replace("long a, b;", f"long a, b; {work}")


def spinning(seconds: float) -> str:
    """Until its own CPU clock shows that much."""
    return a_plus_b_after(f"while (clock() < {seconds * 1e6}) for (volatile int i = 999; i; i--);")


def counting(steps: int) -> str:
    """A fixed amount of work, whose time depends on what else the machine does."""
    return a_plus_b_after(f"unsigned long x = 1; for (long i = 0; i < {steps}; i++) "
                          "x = x * 6364136223846793005 + (x >> 33); if (x == 0) return 1;")


def touching(mebibytes: int) -> str:
    return a_plus_b_after(f"volatile char* p = malloc({mebibytes}L << 20); "
                          f"for (long i = 0; i < {mebibytes}L << 20; i += 4096) p[i] = 1;")


def measured_tests(workspace: Workspace, source: str, tests: int = 5) -> list[Any]:
    project = workspace.sum_project(tests, time_limit_s=LIMIT_S)
    write(project / "known.c", source)
    return list(workspace.results(project, "score", "p0", "known.c", "--all-tests")[0]["tests"])


def figures(workspace: Workspace, _rounds: int) -> None:
    def row(name: str, source: str, field: str, unit: str) -> list[str]:
        tests = measured_tests(workspace, source)
        values = [test[field] / (1024 if unit == "MiB" else 1) for test in tests]
        return [name, tests[0]["verdict"], f"{min(values):.1f} to {max(values):.1f} {unit}"]

    print_table(["Program (limits: 500 ms, 256 MiB)", "verdict", "reported, 5 runs"], [
        row("uses 10 ms", spinning(0.01), "cpu_ms", "ms"),
        row("uses 400 ms", spinning(0.4), "cpu_ms", "ms"),
        row("never ends; is to be stopped at 625 ms", spinning(30), "cpu_ms", "ms"),
        row("touches nothing", A_PLUS_B, "memory_kib", "MiB"),
        row("touches 100 MiB", touching(100), "memory_kib", "MiB"),
        row("touches 2 GiB as fast as it can", touching(2048), "memory_kib", "MiB"),
    ])


def stability(workspace: Workspace, _rounds: int) -> None:
    trial_steps = 10**8
    trial_ms = statistics.median(
        test["cpu_ms"] for test in measured_tests(workspace, counting(trial_steps), tests=1))
    busy = ["timeout", "600", "sh", "-c", "while :; do :; done"]
    rivals = [subprocess.Popen(busy) for _ in os.sched_getaffinity(0)]
    rows = []
    try:
        for share in 0.8, 1.2:
            steps = int(trial_steps * share * LIMIT_S * 1000 / trial_ms)
            tests = measured_tests(workspace, counting(steps), tests=100)
            verdicts = Counter(test["verdict"] for test in tests)
            times = [test["cpu_ms"] for test in tests]
            rows.append([f"{share:.0%} of the 500 ms limit",
                         ", ".join(f"{count} {verdict}" for verdict, count in verdicts.items()),
                         f"{min(times):.0f} to {max(times):.0f} ms",
                         str(sum(test.get("close", False) for test in tests))])
    finally:
        for rival in rivals:
            rival.terminate()
    print_table(["Fixed work, with a busy loop on every core", "100 runs", "CPU time",
                 "measured again"], rows)
