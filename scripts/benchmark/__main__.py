"""Measures judge against baselines and peers, and prints the tables of docs/performance.md."""

import argparse
import os
import tempfile
from pathlib import Path

import accuracy
import course
import languages
import load
import piles
import scale
import reuse
import search
import search_codeflaws
import serving
import speed
import streams
import unit_tests
import trying
from workspace import Workspace

PARTS = {
    "unit-tests": unit_tests.unit_tests,
    "per-test": speed.per_test,
    "one-test": speed.one_test,
    "new-submission": speed.new_submission,
    "stream": streams.speed,
    "serve": serving.contest,
    "edited-go": languages.edited_go,
    "try": trying.three_samples,
    "diagnoses": trying.diagnoses,
    "reuse": reuse.reuse,
    "cold-verify": reuse.cold_verify,
    "compare": speed.compare,
    "growth": scale.growth,
    "class": course.gradebook,
    "figures": accuracy.figures,
    "stability": accuracy.stability,
    "load": load.flips,
    "fresh-clone": speed.fresh_clone,
}
PARTS_WITH_OPTIONS = {"piles": piles.piles, "stream-memory": streams.memory,
                      "search": search.catches, "search-speed": search.speed,
                      "mistakes": search_codeflaws.mistakes}


def main() -> None:
    parser = argparse.ArgumentParser(prog="python3 scripts/benchmark", description=__doc__)
    parts = [*PARTS, *PARTS_WITH_OPTIONS]
    parser.add_argument("--only", choices=parts, nargs="+", default=parts)
    parser.add_argument("--rounds", type=int, default=5)
    parser.add_argument("--judge", type=Path,
                        default=Path(__file__).resolve().parents[2] / "build/bin/judge")
    piles.add_options(parser)
    search.add_options(parser)
    search_codeflaws.add_options(parser)
    streams.add_options(parser)
    arguments = parser.parse_args()
    with tempfile.TemporaryDirectory(prefix="judge-benchmark-") as folder:
        os.environ["JUDGE_CACHE"] = f"{folder}/cache"
        workspace = Workspace(arguments.judge.resolve(), Path(folder))
        for part in arguments.only:
            if part in PARTS_WITH_OPTIONS:
                PARTS_WITH_OPTIONS[part](workspace, arguments)
            else:
                PARTS[part](workspace, arguments.rounds)


main()
