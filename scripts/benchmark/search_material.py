"""The problems in search_problems/, and the project that they make.

A problem is one text file: its statement, then files that each start with a line `=== PATH`.
`wrong/NAME.cpp` passes the lazy tests, and fails on the input that `proof/NAME.py` prints.
`second.cpp`, if there is one, is right. Unlike the easy problems of Codeflaws, these have
solutions that are too slow, or that fail only on a large input of some shape.
"""

import json
import re
from dataclasses import dataclass
from pathlib import Path

from workspace import Workspace, write

# Any other file goes to candidates/, where judge doesn't look.
PLACES = {
    "statement.md": "testdata/{}/statement.md",
    "sample.in": "testdata/{}/sample/1.in",
    "sample.ans": "testdata/{}/sample/1.ans",
    "validator.cpp": "generators/{}/validator.cpp",
    "uniform.cpp": "generators/{}/uniform.cpp",
    "recipes.txt": "generators/{}/recipes.txt",
    "reference.cpp": "solutions/{}/accepted/reference.cpp",
}


@dataclass
class Problem:
    name: str
    project: Path
    candidates: Path

    def wrong(self) -> list[Path]:
        return sorted(self.candidates.glob("wrong/*.cpp"))

    def right(self) -> list[Path]:
        """Without the reference."""
        return list(self.candidates.glob("second.cpp"))

    def proof(self, solution: Path) -> Path:
        return self.candidates / "proof" / f"{solution.stem}.py"

    def file(self, name: str) -> Path:
        if name in PLACES:
            return self.project / PLACES[name].format(self.name)
        return self.candidates / name


def choose(names: list[str] | None) -> list[Path]:
    """The named problems, or else all."""
    root = Path(__file__).with_name("search_problems")
    known = {path.stem: path for path in sorted(root.glob("*.txt"))}
    names = names or list(known)
    if unknown := [name for name in names if name not in known]:
        raise SystemExit(f"no problem {', '.join(unknown)}; there are {', '.join(sorted(known))}")
    return [known[name] for name in names]


def unpack(workspace: Workspace, sources: list[Path], folder: Path) -> list[Problem]:
    """Writes folder/project, and beside it folder/candidates, so the project never sees those."""
    if folder.exists() and any(folder.iterdir()):
        raise SystemExit(f"{folder} is not empty; choose a new folder")
    folder.mkdir(parents=True, exist_ok=True)
    workspace.judge(folder, "init", "project", "--empty").seconds()
    problems = []
    for source in sources:
        problem = Problem(source.stem, folder / "project", folder / "candidates" / source.stem)
        parts = ["statement.md", *re.split(r"\n=== (.+)\n", source.read_text())]
        for name, text in zip(parts[::2], parts[1::2]):
            write(problem.file(name), text)
        problems.append(problem)
    entry = {"time_limit_s": 1, "memory_limit_mib": 256, "reference": "accepted/reference.cpp"}
    config = {"format": 1, "problems": {problem.name: entry for problem in problems}}
    write(folder / "project/config.json", json.dumps(config, indent=2) + "\n")
    return problems
