"""A burst of submissions to `judge serve` while everybody has a page open, against `score`."""

import asyncio
import csv
import json
import os
import random
import re
import shutil
import signal
import statistics
import subprocess
import time
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from timing import print_table
from workspace import A_PLUS_B, Workspace, write

PEOPLE = 300
SUBMISSIONS = 1000
PAGES = ["/", "/problems/A", "/submissions", "/scoreboard"]


@dataclass
class Program:
    language: str
    extension: str
    code: str


def programs(count: int, salt: str) -> list[Program]:
    """Each is new to the cache. A fifth are wrong, and a few crash or do not compile."""
    draw = random.Random(1)
    made = []
    for number in range(count):
        fault = draw.choices(["a + b", "a - b", "a / (a - a)", "a +"], [74, 20, 3, 3])[0]
        if draw.random() < 0.5:
            code = f"{A_PLUS_B.replace('a + b', fault)}// {salt} {number}\n"
            made.append(Program("c", ".c", code))
        else:
            code = f"a, b = map(int, input().split())\nprint({fault})\n# {salt} {number}\n"
            made.append(Program("python", ".py", code))
    return made


class Connection:
    """One that stays open, as a browser's does. A library would take the server's cores."""

    def __init__(self, port: int, code: str) -> None:
        self.port, self.code = port, code
        self.streams: tuple[asyncio.StreamReader, asyncio.StreamWriter] | None = None
        self.last_use = 0.0

    async def ask(self, path: str, fields: Any = None, version: str = "") -> bytes:
        if self.streams is None or time.monotonic() - self.last_use > 25:
            self.streams = await asyncio.open_connection("127.0.0.1", self.port)
        reader, writer = self.streams
        body = b"" if fields is None else json.dumps(fields).encode()
        writer.write((f"{'POST' if body else 'GET'} {path} HTTP/1.1\r\nHost: localhost\r\n"
                      f"Authorization: Bearer {self.code}\r\nJudge-Version: {version}\r\n"
                      f"Content-Length: {len(body)}\r\n\r\n").encode() + body)
        head = await reader.readuntil(b"\r\n\r\n")
        if not head.startswith((b"HTTP/1.1 200", b"HTTP/1.1 204")):
            raise SystemExit(f"{path}: {head!r}")
        length = re.search(rb"Content-Length: (\d+)", head)
        self.last_use = time.monotonic()
        return await reader.readexactly(int(length[1])) if length else b""

    async def submit(self, program: Program) -> int:
        fields = {"problem": "p0", "language": program.language, "code": program.code}
        return int(json.loads(await self.ask("/api/submissions", fields))["id"])

    async def result(self, id: int, pause: float) -> Any:
        while True:
            answer = json.loads(await self.ask(f"/api/submissions/{id}"))
            if answer["status"] == "done":
                return answer
            await asyncio.sleep(pause)

    async def keep_page_open(self, path: str) -> None:
        """As the page's script does."""
        version = ""
        while True:
            if found := re.search(rb'data-version="(.*?)"', await self.ask(path, None, version)):
                version = found[1].decode()
                await asyncio.sleep(2 if path in PAGES[2:] else 0)

    async def browse(self, seconds: list[float]) -> None:
        while True:
            await asyncio.sleep(random.uniform(0, 20))
            start = time.perf_counter()
            await self.ask(random.choice(PAGES))
            seconds.append(time.perf_counter() - start)


@dataclass
class Server:
    port: int
    codes: list[str]
    process: subprocess.Popen[bytes]

    def peak_mebibytes(self) -> float:
        status = Path(f"/proc/{self.process.pid}/status").read_text()
        return int(status.split("VmHWM:")[1].split()[0]) / 1024


@contextmanager
def running_server(workspace: Workspace, project: Path) -> Iterator[Server]:
    os.sync()
    data = workspace.folder / "round"
    shutil.rmtree(data, ignore_errors=True)
    names = "".join(f"Person {number}\n" for number in range(PEOPLE))
    roster = write(workspace.folder / "people.csv", f"name\n{names}")
    command = workspace.judge(project, "serve", "--data", str(data), "--roster", str(roster),
                              "--port", "0", "--json", "-q")
    with subprocess.Popen(command.words, cwd=project, stdout=subprocess.PIPE) as process:
        assert process.stdout
        try:
            port = json.loads(process.stdout.readline())["port"]
            rows = csv.DictReader((data / "accounts.csv").read_text().splitlines())
            yield Server(port, [row["code"] for row in rows], process)
        finally:
            process.send_signal(signal.SIGINT)


async def burst(server: Server, pile: list[Program]) -> tuple[float, list[float], list[Any]]:
    """The pile's time, that of each page meanwhile, and the results."""
    page_seconds: list[float] = []
    visitors = []
    for number, code in enumerate(server.codes):
        page = PAGES[number % len(PAGES)]
        visitors.append(asyncio.create_task(Connection(server.port, code).keep_page_open(page)))
        visitors.append(asyncio.create_task(Connection(server.port, code).browse(page_seconds)))
    await asyncio.sleep(1)
    page_seconds.clear()
    senders = [Connection(server.port, code) for code in server.codes]
    ids: dict[int, int] = {}

    async def send_all(person: int) -> None:
        for number in range(person, len(pile), PEOPLE):
            ids[number] = await senders[person].submit(pile[number])

    start = time.perf_counter()
    await asyncio.gather(*map(send_all, range(PEOPLE)))
    results = [await senders[number % PEOPLE].result(ids[number], 0.05)
               for number in range(len(pile))]
    seconds = time.perf_counter() - start
    for visitor in visitors:
        if not visitor.cancel():
            visitor.result()
    return seconds, page_seconds, results


async def idle_verdict_seconds(server: Server, program: Program) -> float:
    connection = Connection(server.port, server.codes[0])
    start = time.perf_counter()
    await connection.result(await connection.submit(program), 0.002)
    return time.perf_counter() - start


def scored(workspace: Workspace, project: Path, pile: list[Program]) -> tuple[float, list[Any]]:
    folder = workspace.folder / "served-pile"
    shutil.rmtree(folder, ignore_errors=True)
    for number, program in enumerate(pile):
        write(folder / f"{number:04}{program.extension}", program.code)
    os.sync()  # Or each would pay for writing out the builds of the one before.
    start = time.perf_counter()
    results = workspace.results(project, "score", "p0", str(folder))
    return time.perf_counter() - start, results


def contest(workspace: Workspace, rounds: int) -> None:
    project = workspace.sum_project(tests=20, problems=8)
    scored(workspace, project, programs(10, "warm"))
    rows = []
    for turn in range(rounds):
        score_seconds, expected = scored(workspace, project, programs(SUBMISSIONS, f"score {turn}"))
        with running_server(workspace, project) as server:
            seconds, pages, results = asyncio.run(burst(server, programs(SUBMISSIONS, f"{turn}")))
            later = [asyncio.run(idle_verdict_seconds(server, ours))
                     - scored(workspace, project, [theirs])[0]
                     for ours, theirs in zip(programs(11, f"a{turn}"), programs(11, f"b{turn}"))]
            differing = sum((ours["verdict"], ours["score"]) != (theirs["verdict"], theirs["score"])
                            for ours, theirs in zip(results, expected, strict=True))
            rows.append([f"{score_seconds:.1f} s", f"{seconds / score_seconds:.2f}",
                         f"{1000 * statistics.quantiles(pages, n=100)[98]:.0f} ms of {len(pages)}",
                         str(differing), f"{server.peak_mebibytes():.0f} MiB",
                         f"{1000 * statistics.median(later):+.0f} ms"])
    print_table(["`score`", "`serve` ÷ `score`", "Pages, 99th percentile", "Verdicts that differ",
                 "Memory", "Idle verdict, after `score`'s"], rows)
