"""How fast the everyday commands are, each against a baseline of the same run."""

import itertools
import os
import random
from pathlib import Path

from peers import other_ways
from timing import Command, least_seconds, print_table
from workspace import Workspace, write


def per_test(workspace: Workspace, rounds: int) -> None:
    project = workspace.sum_project(200)
    lesser_levels = ["reduced", "namespaces", *(["users"] if os.geteuid() == 0 else [])]
    commands = {
        f"`judge score {options}`": workspace.judge(project, "score", "p0", "add.c",
                                                    *options.split())
        for options in ["-j 1 --sandbox full", "-j 2 --sandbox full",
                        *(f"-j 1 --sandbox {level}" for level in lesser_levels)]
    }
    times = least_seconds(commands | other_ways(workspace, 200), rounds)
    loop, spawn = times["shell loop with `cmp`"], times["bare `posix_spawn`"]
    print_table(["200 a+b tests", "per test", "× shell loop", "× bare spawn"],
                [[name, f"{seconds * 5:.2f} ms", f"{seconds / loop:.2f}", f"{seconds / spawn:.2f}"]
                 for name, seconds in times.items()])
    one_job, two_jobs = list(times.values())[:2]
    print(f"`-j 2` is {one_job / two_jobs:.2f} × as fast as `-j 1`.\n")


def one_test(workspace: Workspace, rounds: int) -> None:
    shipped, single = workspace.shipped_project(), workspace.sum_project(1)
    commands = {
        "`judge score`, one test": workspace.judge(single, "score", "p0", "add.c"),
        "`judge run office --tests sample/1`": workspace.judge(shipped, "run", "office",
                                                               "--tests", "sample/1"),
        "`judge gen`, three problems, nothing to do": workspace.judge(shipped, "gen"),
    }
    peers = {name: command for name, command in other_ways(workspace, 1).items()
             if command.words[0] in ("oj", "bt")}
    times = least_seconds(commands | peers, rounds)
    bt = times.get("BAPCtools `bt run`")
    print_table(["All cached", "time", "× `bt run`"],
                [[name, f"{seconds * 1000:.1f} ms", f"{seconds / bt:.3f}" if bt else "–"]
                 for name, seconds in times.items()])


def new_submission(workspace: Workspace, rounds: int) -> None:
    shipped = workspace.shipped_project()
    solution = (shipped / "solutions/office/accepted/linear_check.cpp").read_text()
    versions = itertools.count()
    openings = {
        "`bits/stdc++.h`": "#include <bits/stdc++.h>\n",
        "`#pragma GCC optimize` and `bits/stdc++.h`":
            '#pragma GCC optimize("O3,unroll-loops")\n#include <bits/stdc++.h>\n',
        "separate standard headers":
            "".join(f"#include <{name}>\n" for name in ["iostream", "map", "set", "string"]),
    }
    rows = []
    for name, opening in openings.items():
        def edit(text: str = opening + solution) -> None:
            write(shipped / "new.cpp", f"{text}// {next(versions)}\n")

        score = workspace.judge(shipped, "score", "office", "new.cpp")
        score.before = edit
        score_s = [score.seconds() for _ in range(3)]
        plain = Command(["g++", "-std=c++20", "-O2", "new.cpp", "-o", "new"], shipped, edit)
        ours, compiler = least_seconds({"judge": score, "g++": plain}, rounds).values()
        rows.append([name, f"{ours:.2f} s", f"{compiler:.2f} s", f"{ours / compiler:.2f}",
                     ", ".join(f"{seconds:.1f}" for seconds in score_s) + " s"])
    print_table(["An edited file that opens with", "`judge score office`, compile and all tests",
                 "`g++ -std=c++20 -O2` alone", "ratio", "the first three edits"], rows)


def fresh_clone(workspace: Workspace, _rounds: int) -> None:
    repository = Path(__file__).resolve().parents[2]
    Command(["git", "clone", str(repository), "clone"], workspace.folder).seconds()
    start = Command(["env", f"JUDGE_CACHE={workspace.folder}/cold", "scripts/start"],
                    workspace.folder / "clone")
    print(f"`scripts/start` in a fresh clone takes {start.seconds():.0f} s.\n")


def compare(workspace: Workspace, rounds: int) -> None:
    folder = workspace.folder
    numbers = random.Random(1)
    values = [numbers.uniform(-1e6, 1e6) for _ in range(10**6)]
    answer = write(folder / "answer", "".join(f"{value:.9f}\n" for value in values))
    output = write(folder / "output", "".join(f"{value * (1 + 1e-11):.12f}\n" for value in values))
    ours = workspace.judge(folder, "compare", "answer", "output", "float_tolerance", "1e-9")
    count = Command(["env", "LC_ALL=C.UTF-8", "wc", "-w", "answer", "output"], folder)
    times = least_seconds({"`judge compare`": ours, "`wc -w`": count}, rounds)
    print_table(["10^6 floats, none equal as text", "time", "ratio"],
                [[name, f"{seconds * 1000:.0f} ms", f"{seconds / times['`wc -w`']:.2f}"]
                 for name, seconds in times.items()])
    small = ours.seconds_and_mebibytes()[1]
    for path in answer, output:
        path.write_text(path.read_text() * 20)
    large = ours.seconds_and_mebibytes()[1]
    print(f"Its memory is {small:.0f} MiB, and {large:.0f} MiB on files 20 × as large.\n")
