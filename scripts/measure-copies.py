"""Prints the table of docs/performance.md: how well `judge grade` finds copies in IR-Plag.

Give it the unpacked data set. Its programs are only read, never compiled or run.
"""

import argparse
import collections
import itertools
import json
import os
import shutil
import subprocess
import tempfile
from pathlib import Path

CONFIG = {"problems": {"task": {"time_limit_s": 1, "memory_limit_mib": 64}},
          "shipped_languages": False,
          "languages": {"unbuilt": {"extensions": [".java"], "run": ["true", "{main}"]}}}


def likely_copies(judge: Path, project: Path, students: dict[str, Path]) -> set[frozenset[str]]:
    shutil.rmtree(project / "class", ignore_errors=True)
    for name, folder in students.items():
        (project / "class" / name).mkdir(parents=True)
        shutil.copy(next(folder.glob("*.java")), project / "class" / name / "task.java")
    run = subprocess.run([judge, "grade", "class", "--json", "-q"], cwd=project,
                         stdout=subprocess.PIPE)
    return {frozenset(pair["students"]) for pair in json.loads(run.stdout)["similar"]}


def measure(judge: Path, project: Path, data: Path) -> None:
    reported: collections.Counter[str] = collections.Counter()
    pairs: collections.Counter[str] = collections.Counter()
    for case in sorted(data.glob("case-*")):
        honest = {folder.name: folder for folder in case.glob("non-plagiarized/*")}
        honest["original"] = case / "original"
        reported["independent"] += len(likely_copies(judge, project, honest))
        pairs["independent"] += len(list(itertools.combinations(honest, 2)))
        # One copy at a time: in the whole set, most of each class has copied.
        for copy in case.glob("plagiarized/*/*"):
            found = likely_copies(judge, project, honest | {"copy": copy})
            reported[copy.parent.name] += frozenset(["original", "copy"]) in found
            pairs[copy.parent.name] += 1
    print("| Pairs | Reported | Of |\n|---|--:|--:|")
    for kind in sorted(pairs):
        print(f"| {kind} | {reported[kind]} | {pairs[kind]} |")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path, help="the folder that holds case-01 to case-07")
    parser.add_argument("--judge", type=Path,
                        default=Path(__file__).resolve().parents[1] / "build/bin/judge")
    arguments = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder:
        project = Path(folder)
        os.environ["JUDGE_CACHE"] = f"{folder}/cache"
        (project / "config.json").write_text(json.dumps(CONFIG))
        (project / "testdata/task/sample").mkdir(parents=True)
        for name in ("1.in", "1.ans"):
            (project / "testdata/task/sample" / name).write_text("1\n")
        measure(arguments.judge.resolve(), project, arguments.data)


main()
