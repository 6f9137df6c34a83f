"""How many wrong solutions `judge stress` and `judge harden` catch, and how fast the search is."""

import argparse
import shutil
import statistics
import subprocess
import sys
import time
from dataclasses import replace
from pathlib import Path
from typing import Any

from search_material import Problem, choose, unpack
from timing import print_table
from workspace import FAILURES, Workspace, write

SPEED_SECONDS = 5

SHELL_LOOP = """count=0
while ((SECONDS < $1)); do
  ./generator seed=$count "${@:2}" > input && ./solution < input > actual &&
    ./reference < input > expected && cmp -s actual expected || exit 1
  ((++count))
done
echo $count
"""


def report(workspace: Workspace, problem: Problem, command: str, *arguments: str | Path) -> Any:
    return workspace.report(problem.project, command, problem.name, *arguments)


def failing(workspace: Workspace, problem: Problem, solutions: list[Path],
            *options: str) -> list[Path]:
    if not solutions:
        return []
    results = report(workspace, problem, "score", *solutions, *options)["results"]
    verdicts = {Path(result["submission"]).name: result["verdict"] for result in results}
    if not set(verdicts.values()) <= FAILURES | {"AC"}:
        raise SystemExit(f"{problem.name}: not every solution was run: {verdicts}")
    return [solution for solution in solutions if verdicts[solution.name] != "AC"]


def names(problem: Problem, solutions: list[Path]) -> list[str]:
    return [f"{problem.name}/{solution.stem}" for solution in solutions]


def require_none(complaint: str, culprits: list[str]) -> None:
    if culprits:
        raise SystemExit(f"{complaint}: {', '.join(culprits)}")


def copy_project(workspace: Workspace, problem: Problem, purpose: str) -> Problem:
    copy = workspace.folder / f"search-{purpose}-{problem.name}"
    shutil.copytree(problem.project, copy)
    return replace(problem, project=copy)


def check_lazy_tests(workspace: Workspace, problems: list[Problem]) -> None:
    stopped = []
    for problem in problems:
        stopped += names(problem, failing(workspace, problem, problem.wrong() + problem.right()))
    require_none("These should pass the lazy tests", stopped)
    print(f"All {sum(len(problem.wrong()) for problem in problems)} wrong solutions "
          "pass the lazy tests.\n", flush=True)


def check_proofs(workspace: Workspace, problems: list[Problem]) -> None:
    """With three times the time limit, so that a timeout is beyond doubt."""
    unproven, accused = [], []
    for original in problems:
        problem = copy_project(workspace, original, "proofs")
        for solution in problem.wrong():
            write(problem.project / "testdata" / problem.name / "manual" / f"{solution.stem}.in",
                  subprocess.check_output([sys.executable, problem.proof(solution)], text=True))
        (problem.project / "testdata" / problem.name / "lock.json").unlink(missing_ok=True)
        for solution in problem.wrong():
            if not failing(workspace, problem, [solution], "--tests", f"manual/{solution.stem}",
                           "--time-limit", "3"):
                unproven += names(problem, [solution])
        accused += names(problem, failing(workspace, problem, problem.right()))
    require_none("These pass the input that should prove them wrong", unproven)
    require_none("These right solutions fail", accused)
    print("Every wrong solution fails on a legal input.\n", flush=True)


def stress_row(title: str, seconds: list[float], total: int) -> list[str]:
    median = f"{statistics.median(seconds):.1f}" if seconds else "–"
    return [title, f"{len(seconds)}/{total}", median]


def measure_stress(workspace: Workspace, problems: list[Problem]) -> None:
    rows, missed, accused = [], [], []
    all_seconds: list[float] = []
    for problem in problems:
        finds = {}
        for solution in problem.wrong() + problem.right():
            result = report(workspace, problem, "stress", solution, "--seconds", "15")
            if result["found"]:
                finds[solution] = float(result["seconds"])
        seconds = [finds[solution] for solution in problem.wrong() if solution in finds]
        rows.append(stress_row(problem.name, seconds, len(problem.wrong())))
        all_seconds += seconds
        missed += names(problem, [each for each in problem.wrong() if each not in finds])
        accused += names(problem, [each for each in problem.right() if each in finds])
    rows.append(stress_row("all", all_seconds, len(all_seconds) + len(missed)))
    print_table(["`judge stress`, 15 s", "found", "median seconds of a find"], rows)
    print(f"Missed: {', '.join(missed) or 'none'}.")
    print(f"{len(accused)} of {sum(len(problem.right()) for problem in problems)} "
          "right solutions were accused.\n", flush=True)
    require_none("Accused", accused)


def measure_harden(workspace: Workspace, problems: list[Problem]) -> None:
    rows, missed, accused = [], [], []
    for original in problems:
        problem = copy_project(workspace, original, "harden")
        report(workspace, problem, "harden", "--seconds", "60", "--save")
        failed = failing(workspace, problem, problem.wrong() + problem.right())
        passed = [solution for solution in problem.wrong() if solution not in failed]
        count = len(problem.wrong())
        rows.append([problem.name, f"{count - len(passed)}/{count}"])
        missed += names(problem, passed)
        accused += names(problem, [each for each in problem.right() if each in failed])
    total = sum(len(problem.wrong()) for problem in problems)
    rows.append(["all", f"{total - len(missed)}/{total}"])
    print_table(["After `judge harden`, 60 s", "fail"], rows)
    print(f"Missed: {', '.join(missed) or 'none'}.\n", flush=True)
    require_none("These right solutions fail the new tests", accused)


def shell_loop_rate(workspace: Workspace, problem: Problem, solution: Path) -> float:
    """Inputs a second, from the first and smallest recipe."""
    folder = workspace.folder / f"search-loop-{problem.name}"
    folder.mkdir()
    headers = problem.project / "generators"
    for name, source in [("generator", problem.file("uniform.cpp")), ("solution", solution),
                         ("reference", problem.file("reference.cpp"))]:
        subprocess.run(["g++", "-std=c++20", "-O2", "-I", headers, "-o", folder / name, source],
                       check=True)
    arguments = problem.file("recipes.txt").read_text().splitlines()[0].split()[2:]
    start = time.perf_counter()
    count = subprocess.check_output(["bash", "-c", SHELL_LOOP, "loop", str(SPEED_SECONDS),
                                     *arguments], cwd=folder)
    return int(count) / (time.perf_counter() - start)


STAGES = {"lazy": check_lazy_tests, "proofs": check_proofs, "stress": measure_stress,
          "harden": measure_harden}


def add_options(parser: argparse.ArgumentParser) -> None:
    group = parser.add_argument_group("the parts search, search-speed and mistakes")
    group.add_argument("--problems", nargs="+", help="only these")
    group.add_argument("--stages", choices=STAGES, nargs="*", default=["lazy", "stress", "harden"],
                       help="give none to only unpack")
    group.add_argument("--unpack", type=Path, metavar="FOLDER",
                       help="keep the project of the part search in this new folder")


def catches(workspace: Workspace, options: argparse.Namespace) -> None:
    folder = options.unpack or workspace.folder / "search"
    problems = unpack(workspace, choose(options.problems), folder.resolve())
    for stage in options.stages:
        STAGES[stage](workspace, problems)


def speed(workspace: Workspace, options: argparse.Namespace) -> None:
    rows = []
    sources = choose(options.problems)
    for problem in unpack(workspace, sources, workspace.folder / "search-speed"):
        for solution in problem.right():
            loop = shell_loop_rate(workspace, problem, solution)
            result = report(workspace, problem, "stress", solution, "--max-size", "200",
                            "--seconds", str(SPEED_SECONDS))
            require_none("Accused", names(problem, [solution] if result["found"] else []))
            rate = result["trials"] / result["seconds"]
            rows.append([problem.name, f"{rate:.0f}", f"{loop:.0f}", f"{rate / loop:.1f}"])
    if not rows:
        raise SystemExit("none of these problems has a second right solution")
    print_table(["Inputs a second", "`judge stress`", "shell loop", "× the loop"], rows)
