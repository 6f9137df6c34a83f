"""The same a+b tests under other tools, for those that are on PATH."""

import shutil
import uuid
from pathlib import Path

from timing import Command
from workspace import A_PLUS_B, Workspace, write, write_tests

SPAWNER = """#include <fcntl.h>
#include <spawn.h>
#include <stdlib.h>
#include <sys/wait.h>
int main(int argc, char** argv) {
  for (int i = 2; i < argc; ++i) {
    posix_spawn_file_actions_t actions;
    posix_spawn_file_actions_init(&actions);
    posix_spawn_file_actions_addopen(&actions, 0, argv[i], O_RDONLY, 0);
    char* words[] = {argv[1], NULL};
    pid_t child;
    int status;
    if (posix_spawn(&child, argv[1], &actions, NULL, words, NULL) != 0) return 1;
    if (waitpid(child, &status, 0) < 0 || status != 0) return 1;
  }
}
"""

SHELL_LOOP = 'for t in test/*.in; do "$0" < "$t" | cmp -s - "${t%.in}.out" || exit 1; done'

ISOLATE_LOOP = """box=$(isolate --init)/box && cp "$0" "$box/add" || exit 1
for t in test/*.in; do isolate --time=1 --mem=262144 --run add < "$t" || exit 1; done
isolate --cleanup"""


def bapctools_problem(folder: Path, tests: int) -> Path:
    write(folder / "problem.yaml", "problem_format_version: 2025-09\nname: Sum\ntype: pass-fail\n"
          f"uuid: {uuid.uuid4()}\nlimits:\n  time_limit: 1\n")
    write(folder / "statement/problem.en.tex", "\\problemname{Sum}\n")
    write(folder / "submissions/accepted/add.c", A_PLUS_B)
    write_tests(folder / "data/secret", tests)
    return folder


def other_ways(workspace: Workspace, tests: int) -> dict[str, Command]:
    """The baselines and the installed peers. All but BAPCtools get the program ready built."""
    folder = workspace.folder / f"peers-{tests}"
    write_tests(folder / "test", tests, "out")
    program = str(workspace.static_program("add", A_PLUS_B))
    spawner = str(workspace.static_program("spawner", SPAWNER))
    inputs = [str(path) for path in sorted(folder.glob("test/*.in"))]
    commands = {
        "bare `posix_spawn`": Command([spawner, program, *inputs], folder),
        "shell loop with `cmp`": Command(["sh", "-c", SHELL_LOOP, program], folder),
    }
    if shutil.which("isolate"):
        commands["isolate, no checking"] = Command(["sh", "-c", ISOLATE_LOOP, program], folder)
    if shutil.which("oj"):
        commands["`oj test`"] = Command(["oj", "test", "-t", "1", "-c", program], folder)
    if shutil.which("bt"):
        problem = bapctools_problem(folder / "sum", tests)
        commands["BAPCtools `bt run`"] = Command(["bt", "run", "-G", "-j", "1"], problem)
    return commands
