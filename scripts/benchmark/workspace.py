"""The projects and programs that the benchmark works on, all in one temporary folder."""

import json
import random
import subprocess
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from timing import Command

FAILURES = {"WA", "TLE", "MLE", "RTE", "OLE"}

A_PLUS_B = """#include <stdio.h>
int main(void) {
  long a, b;
  if (scanf("%ld %ld", &a, &b) != 2) return 1;
  printf("%ld\\n", a + b);
}
"""


def write(path: Path, text: str) -> Path:
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(text)
    return path


def write_tests(folder: Path, count: int, answer_extension: str = "ans") -> None:
    numbers = random.Random(f"{folder.parent.name} {count}")
    for test in range(count):
        a, b = numbers.randrange(10**9), numbers.randrange(10**9)
        write(folder / f"{test:04}.in", f"{a} {b}\n")
        write(folder / f"{test:04}.{answer_extension}", f"{a + b}\n")


@dataclass
class Workspace:
    judge_path: Path
    folder: Path

    def judge(self, project: Path, *arguments: str) -> Command:
        level = [] if "--sandbox" in arguments else ["--sandbox", "full"]
        return Command([str(self.judge_path), *arguments, *level], project)

    def results(self, project: Path, *arguments: str) -> list[Any]:
        command = self.judge(project, *arguments, "--json", "-q")
        output = subprocess.run(command.words, cwd=project, stdout=subprocess.PIPE).stdout
        return list(json.loads(output)["results"])

    def report(self, project: Path, *arguments: str | Path) -> Any:
        """Exit code 1 is a finding. Anything worse ends the benchmark."""
        words = self.judge(project, *map(str, arguments), "--json", "-q").words
        run = subprocess.run(words, cwd=project, stdout=subprocess.PIPE, text=True)
        if run.returncode not in (0, 1):
            raise SystemExit(f"{' '.join(words)} exited with {run.returncode}\n{run.stdout[:2000]}")
        return json.loads(run.stdout)

    def static_program(self, name: str, source: str) -> Path:
        program = self.folder / name
        path = write(self.folder / f"{name}.c", source)
        subprocess.run(["gcc", "-O2", "-static", "-o", program, path], check=True)
        return program

    def sum_project(self, tests: int, problems: int = 1, time_limit_s: float = 1) -> Path:
        """Problems p0, p1, … that add two numbers, locked, with the solution also at add.c."""
        root = self.folder / f"sum-{tests}-{problems}-{time_limit_s}"
        if root.exists():
            return root
        entry = {"time_limit_s": time_limit_s, "memory_limit_mib": 256, "reference": "add.c"}
        ids = [f"p{number}" for number in range(problems)]
        write(root / "config.json", json.dumps({"problems": {id: entry for id in ids}}))
        write(root / "add.c", A_PLUS_B)
        for id in ids:
            write(root / "solutions" / id / "add.c", f"{A_PLUS_B}// {id}\n")
            write_tests(root / "testdata" / id / "manual", tests)
        self.settle(root)
        return root

    def shipped_project(self) -> Path:
        root = self.folder / "shipped"
        if not root.exists():
            self.judge(self.folder, "init", root.name).seconds()
            self.settle(root)
        return root

    def settle(self, project: Path) -> None:
        """The first run writes the data, and the second notes that it is in order."""
        for _ in range(2):
            self.judge(project, "gen").seconds()
