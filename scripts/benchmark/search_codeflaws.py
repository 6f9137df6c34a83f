"""How many of people's rejected programs fail the tests that `judge harden` makes.

The programs and Codeforces' own tests come from a copy of Codeflaws' folder `benchmark`, which you
supply. A problem starts with one sample, and the validator and reference of search_codeflaws.txt.
"""

import argparse
import contextlib
import io
import itertools
import json
import random
import re
import shutil
import string
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from timing import print_table
from workspace import FAILURES, Workspace, write

UNIFORM_TESTS = 40
CHECKERS = {"404-B": {"float_tolerance": 1e-4}}

VALIDATOR = """#include <algorithm>
#include <array>
#include <tuple>
#include "validator.h"
int main(int argc, char** argv) {
judge::Validator in(argc, argv);
auto end = [&](char c) { c == ' ' ? in.space() : in.newline(); };
auto num = [&](const char* name, std::int64_t low, std::int64_t high, char after = '\\n') {
  auto value = in.integer(name, low, high); end(after); return value; };
auto row = [&](const char* name, std::int64_t count, std::int64_t low, std::int64_t high) {
  auto values = in.integers(name, count, low, high); in.newline(); return values; };
auto text = [&](const char* name, std::int64_t low, std::int64_t high, std::string_view letters) {
  auto word = in.word(name, low, high, letters); in.newline(); return word; };
BODY
return in.finish();
}
"""

# A reference gets only the helpers that it names, as one that a person wrote would have.
HELPERS = {
    "a": "long long a[1005];",
    "b": "long long b[1005];",
    "s": "char s[100005];",
    "next|fill": 'long long next(void) { long long x; scanf("%lld", &x); return x; }',
    "fill": "void fill(long long* v, int n) { for (int i = 0; i < n; ++i) v[i] = next(); }",
    "min": "long long min(long long x, long long y) { return x < y ? x : y; }",
    "max": "long long max(long long x, long long y) { return x > y ? x : y; }",
    "gcd": "int gcd(int x, int y) { return y == 0 ? x : gcd(y, x % y); }",
    "sort": """int order(const void* x, const void* y) { return *(long long*)x - *(long long*)y; }
void sort(long long* v, int n) { qsort(v, n, sizeof *v, order); }""",
}


@dataclass
class Problem:
    name: str
    validator: str
    reference: str
    uniform: str
    is_held_out: bool

    def reference_source(self) -> str:
        lines = [f"#include <{header}.h>" for header in ("math", "stdio", "stdlib", "string")]
        lines += [code for name, code in HELPERS.items()
                  if re.search(rf"\b({name})\b", self.reference)]
        return "\n".join([*lines, "int main(void) {", self.reference, "}\n"])

    def uniform_test(self, seed: int) -> str:
        draw = random.Random(f"{self.name} {seed}")
        names = {"r": draw.randint, "choice": draw.choice, "choices": draw.choices,
                 "sample": draw.sample, "permutations": itertools.permutations,
                 "fullmatch": re.fullmatch, **vars(string),
                 "row": lambda n, low, high: print(*(draw.randint(low, high) for _ in range(n))),
                 "word": lambda n, letters: print("".join(draw.choices(letters, k=n)))}
        with contextlib.redirect_stdout(io.StringIO()) as text:
            exec(self.uniform, names)
        return text.getvalue()


def read_problems() -> list[Problem]:
    parts = re.split(r"\n=== (.+)\n", Path(__file__).with_suffix(".txt").read_text())
    problems = []
    for number, (name, text) in enumerate(zip(parts[1::2], parts[2::2]), 1):
        validator, reference, uniform = text.split("\n---\n")
        problems.append(Problem(name, validator, reference, uniform, number % 3 == 0))
    return problems


class Trial:
    """One problem, with the pairs of a rejected and an accepted program that Codeflaws has."""

    def __init__(self, workspace: Workspace, problem: Problem, codeflaws: Path) -> None:
        self.workspace, self.problem = workspace, problem
        self.folders = sorted(codeflaws.resolve().glob(f"{problem.name}-bug-*"))
        if not self.folders:
            raise SystemExit(f"{codeflaws} has no folder {problem.name}-bug-*")
        copies: dict[str, Path] = {}  # A submission may be in several folders, and counts once.
        self.pairs = [[copies.setdefault(number, folder / f"{problem.name}-{number}.c")
                       for number in folder.name.split("-")[3:]] for folder in self.folders]
        if not all(path.exists() for pair in self.pairs for path in pair):
            raise SystemExit(f"some of Codeflaws' files are packed; run gunzip -r {codeflaws}")

    def report(self, project: Path, command: str, *arguments: str | Path) -> Any:
        return self.workspace.report(project, command, "p", *arguments)

    def project(self, purpose: str, tests: dict[str, str]) -> Path:
        root = self.workspace.folder / f"codeflaws-{self.problem.name}-{purpose}"
        shutil.rmtree(root, ignore_errors=True)
        self.workspace.judge(root.parent, "init", root.name, "--empty", "-q").seconds()
        entry = {"time_limit_s": 1, "memory_limit_mib": 256, "reference": "accepted/right.c",
                 "checker": CHECKERS.get(self.problem.name, {})}
        write(root / "config.json", json.dumps({"format": 1, "problems": {"p": entry}}))
        write(root / "generators/p/validator.cpp",
              VALIDATOR.replace("BODY", self.problem.validator))
        write(root / "solutions/p/accepted/right.c", self.problem.reference_source())
        for name, text in tests.items():
            write(root / "testdata/p" / name, text)
        return root

    def official_tests(self) -> dict[str, str]:
        """Answers by input, the sample first. Codeflaws has only the start of a long one."""
        tests: dict[str, str] = {}
        for folder in self.folders:
            for path in [*folder.glob("input-pos1"), *sorted(folder.glob("input-*[0-9]")),
                         *sorted(folder.glob("heldout-input-*[0-9]"))]:
                answer = path.with_name(path.name.replace("input", "output"))
                given, expected = (each.read_text().strip("\n") + "\n" for each in (path, answer))
                if not any(len(text) > 200 and text[-4:] == "...\n" for text in (given, expected)):
                    tests.setdefault(given, expected)  # Two later folders have wrong answers.
        return tests

    def failing(self, project: Path, *options: str) -> set[Path]:
        programs = {path.name: path for pair in self.pairs for path in pair}
        results = self.report(project, "score", *programs.values(), *options)["results"]
        if any(result["verdict"] not in {"AC", "CE", *FAILURES} for result in results):
            raise SystemExit(f"{self.problem.name}: not every program was run")
        return {programs[Path(result["submission"]).name] for result in results
                if result["verdict"] != "AC"}

    def baselines(self) -> tuple[set[Path], set[Path], set[Path]]:
        """Who fails the sample, Codeforces' tests and uniform ones. The second also tests our
        validator and reference."""
        files: dict[str, str] = {}
        for number, (given, expected) in enumerate(self.official_tests().items()):
            name = f"{'manual' if number else 'sample'}/{number}"
            files |= {f"{name}.in": given, f"{name}.ans": expected}
        official = self.project("official", files)
        self.report(official, "gen", "--update")
        if self.report(official, "run")["results"][0]["verdict"] != "AC":
            raise SystemExit(f"{self.problem.name}: the reference fails Codeforces' tests")
        uniform = self.project("uniform", {f"manual/{seed}.in": self.problem.uniform_test(seed)
                                           for seed in range(UNIFORM_TESTS)})
        self.report(uniform, "gen", "--update")
        return (self.failing(official, "--tests", "sample/*"), self.failing(official),
                self.failing(uniform))

    def hardened(self, seconds: float, seed: int) -> set[Path]:
        project = self.project("harden", {"sample/1.in": next(iter(self.official_tests()))})
        self.report(project, "gen", "--update")
        self.report(project, "harden", "--save", "--seconds", str(seconds), "--seed", str(seed))
        return self.failing(project)


def measure(trial: Trial, seconds: float, seed: int) -> list[int]:
    """A pair counts if its accepted program passes Codeforces' tests here, and its rejected one
    passes the sample. That one is wrong if any test shows it."""
    at_once, official, uniform = trial.baselines()
    hardened = trial.hardened(seconds, seed)
    pairs = [pair for pair in trial.pairs if pair[0] not in at_once and pair[1] not in official]
    rejected, accepted = ({pair[side] for pair in pairs} for side in (0, 1))
    wrong = rejected & (official | uniform | hardened)
    for title, paths in [("missed", wrong - hardened), ("never failed", rejected - wrong),
                         ("accepted, but failed", accepted & hardened)]:
        if paths:
            print(f"{title}: {' '.join(sorted(path.stem for path in paths))}", flush=True)
    return [len(each) for each in (rejected, wrong, wrong & hardened, wrong & uniform, accepted,
                                   accepted & hardened)]


def add_options(parser: argparse.ArgumentParser) -> None:
    group = parser.add_argument_group("the part mistakes")
    group.add_argument("--codeflaws", type=Path, metavar="FOLDER",
                       help="Codeflaws' folder `benchmark`, from its commit 7b4622922")
    group.add_argument("--set", choices=["tuning", "held-out"], default="tuning")
    group.add_argument("--harden-seconds", type=float, default=60)
    group.add_argument("--harden-seed", type=int, default=1)


def mistakes(workspace: Workspace, options: argparse.Namespace) -> None:
    if options.codeflaws is None:
        print("The part mistakes is left out: it needs --codeflaws.\n")
        return
    problems = {problem.name: problem for problem in read_problems()}
    names = options.problems or [name for name, problem in problems.items()
                                 if problem.is_held_out == (options.set == "held-out")]
    if unknown := set(names) - set(problems):
        raise SystemExit(f"no problem {', '.join(unknown)}; there are {', '.join(problems)}")
    rows = {name: measure(Trial(workspace, problems[name], options.codeflaws),
                          options.harden_seconds, options.harden_seed) for name in names}
    rows["all"] = [sum(column) for column in zip(*rows.values())]
    print_table(["Codeflaws", "rejected", "wrong here", "stopped by `harden`", "by uniform tests",
                 "accepted", "stopped by `harden`"],
                [[name, *map(str, counts)] for name, counts in rows.items()])
