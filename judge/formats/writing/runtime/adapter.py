#!/usr/bin/env python3
"""`judge export` put this adapter around the problem's own program, whose text is at the end.

The judging system calls the adapter in one protocol, and that calls the program in another. It
starts no process, since some systems allow none.
"""
import gc
import os
import re
import shutil
import sys
import tempfile
import types
from typing import List, NamedTuple, NoReturn, Optional, Tuple


class Verdict(NamedTuple):
    accepts: bool
    share: float = 1
    points: Optional[float] = None


class Adapter(NamedTuple):
    role: str  # "checker", "interactor" or "validator"
    speaks: str  # The program's protocol: "kattis", "testlib" or "cms".
    called_as: str  # The judging system's.
    credit: str  # What the program may give: "none", "share" or "points". Or "ignored".
    full_points: float  # If not 0, the program's points become a share of this,
    takes_percent: int  # or of 100 if they are above it.
    # The last argument is what the test is worth. A system that does not pass it has no scores.
    takes_scale: int
    has_packed_input: int  # The input file is a length, an input of that length, and the answer.
    arguments: List[str]


def text_of(path: str) -> str:
    if not os.path.exists(path):
        return ""
    with open(path, errors="replace") as file:
        return file.read()


def save(path: str, content: bytes) -> str:
    with open(path, "wb") as file:
        file.write(content)
    return path


def take_score(folder: str, kind: str) -> Optional[str]:
    path = f"{folder}/score{kind}.txt"
    if not os.path.exists(path):
        return None
    text = text_of(path)
    os.remove(path)
    return text


def redirect(path: str, stream: int) -> None:
    opened = os.open(path, os.O_WRONLY | os.O_CREAT if stream else os.O_RDONLY, 0o600)
    os.dup2(opened, stream)
    os.close(opened)
    if stream == 0:
        sys.stdin = open(0, closefd=False)


def run(source: str, words: List[str]) -> int:
    """Runs the program as __main__, and gives its exit code."""
    adapter = sys.modules["__main__"]
    program = sys.modules["__main__"] = types.ModuleType("__main__")
    program.__file__ = sys.argv[0]
    sys.argv[1:] = words
    code = 0
    try:
        exec(compile(source, "program", "exec"), vars(program))
    except SystemExit as end:
        code = end.code if isinstance(end.code, int) else int(end.code is not None)
    # Its files close with the last names for them.
    vars(program).clear()
    gc.collect()
    sys.modules["__main__"] = adapter
    for stream in (sys.stdout, sys.stderr):
        try:
            stream.flush()
        except (BrokenPipeError, ValueError):
            pass
    return code


def find_files(it: Adapter, words: List[str], folder: str) -> Tuple[str, str, Optional[str]]:
    """The input, the answer, and the output unless that is on stdin."""
    talks = it.role == "interactor"
    if it.called_as == "kattis":
        return words[0], words[1], None
    if it.called_as == "testlib":
        answer = words[2] if len(words) > 2 else save(folder + "/answer", b"")
        return words[0], answer, None if talks else words[1]
    if not talks:
        return words[0], words[1], words[2]
    # A manager has the test in input.txt, and two FIFOs, to be opened as the submission opens them.
    with open("input.txt", "rb") as test:
        length = int(test.readline()) if it.has_packed_input else -1
        files = save(folder + "/input", test.read(length)), save(folder + "/answer", test.read())
    redirect(words[1], 1)
    redirect(words[0], 0)
    return files[0], files[1], None


def prepare(it: Adapter, words: List[str], folder: str, feedback: str) -> List[str]:
    """Arranges the program's streams, and gives its first three arguments."""
    given, answer, output = find_files(it, words, folder)
    if it.role == "checker":
        redirect(folder + "/printed", 1)
    if it.speaks == "kattis":
        take_score(feedback, "")
        if output:
            redirect(output, 0)
        return [given, answer, feedback + "/"]
    if it.role == "interactor":
        output = feedback + "/log"
    output = output or save(folder + "/output", sys.stdin.buffer.read())
    redirect(folder + "/errors", 2)
    return [given, answer, output] if it.speaks == "cms" else [given, output, answer]


# The three readers must agree with judge's own. One table of cases tests them all.


def read_kattis(code: int, feedback: str) -> Verdict:
    if code not in (42, 43):
        raise ValueError(f"the program gave no verdict, and exited with {code}")
    share, points = take_score(feedback, "_multiplier"), take_score(feedback, "")
    if code == 43:
        return Verdict(False)
    if share is not None and points is not None:
        raise ValueError("the program wrote two scores")
    return Verdict(True, 1 if share is None else float(share),
                   None if points is None else float(points))


def read_cms(code: int, printed: str, errors: str) -> Verdict:
    if code != 0 or errors.strip().startswith("Judge Failure"):
        raise ValueError(f"the program gave no verdict, and exited with {code}")
    share = float(printed.split("\n")[0])
    return Verdict(share != 0, share)


def read_testlib(it: Adapter, code: int, printed: str, errors: str) -> Verdict:
    """testlib's exit codes overlap, so the code and the words must agree."""
    def says(words: str) -> bool:
        return re.search(f"^({words})", errors, re.M) is not None

    has_rejecting_code = code in (1, 2, 4, 8)
    rejects = says("wrong answer|wrong output format|unexpected eof")
    if says("See file to check exit message") or code == 3 and says("FAIL "):
        raise ValueError("the program failed: " + errors)
    if has_rejecting_code and rejects:
        return Verdict(False)
    points = re.search(r"^points (\S*)", errors, re.M) if code == 7 else None
    partly = re.search(r"partially correct \((\d+)", errors)
    if not points and partly and code in (int(partly[1]) % 256, (int(partly[1]) + 50) % 256):
        points = partly
        if int(partly[1]) > 0 and (it.full_points == 0 or it.full_points == int(partly[1]) == 1):
            raise ValueError("nothing says what the score is out of")
    if points:
        return Verdict(float(points[1]) != 0, points=float(points[1]))
    if code == 0 and not says("ok") and (rejects or re.match(r"\s*[-+]?\.?\d", printed)):
        raise ValueError("the program's words and its exit code disagree")
    if code != 0 and not has_rejecting_code:
        raise ValueError("the program gave no verdict: " + errors)
    return Verdict(code == 0)


def read(it: Adapter, code: int, folder: str, feedback: str) -> Verdict:
    if it.speaks == "kattis":
        return read_kattis(code, feedback)
    printed, errors = text_of(folder + "/printed"), text_of(folder + "/errors")
    if it.speaks == "cms":
        return read_cms(code, printed, errors)
    return read_testlib(it, code, printed, errors)


def converted(it: Adapter, said: Verdict, scale: Optional[float]) -> Verdict:
    """Turns the program's credit into the package's."""
    accepts, share, points = said
    if points is not None and it.full_points:
        is_percent = it.takes_percent and points > it.full_points
        share, points = points / (100 if is_percent else it.full_points), None
    if not (0 <= share <= 1 + 1e-6 and 0 <= (points or 0) < 1e300):
        raise ValueError("the score is out of the test's range")
    if not accepts or it.credit == "ignored":
        return Verdict(accepts)
    share = min(share, 1)
    takes_share = it.credit == "share" or it.credit == "points" and it.called_as == "kattis"
    if share < 1 and not takes_share or points is not None and it.credit != "points":
        raise ValueError("the package has no place for this partial credit")
    if not it.takes_scale or points is not None:
        return Verdict(True, share, points)
    return Verdict(share == 1) if scale is None else Verdict(True, points=share * scale)


def tell(it: Adapter, said: Verdict, message: str, words: List[str]) -> int:
    """Gives the verdict to the judging system, and returns the exit code."""
    accepts, share, points = said
    has_credit = points is not None or share < 1
    if it.called_as == "kattis":
        if it.speaks != "kattis":
            save(words[2] + "/judgemessage.txt", message.encode())
        if has_credit:
            name = "score_multiplier.txt" if points is None else "score.txt"
            save(f"{words[2]}/{name}", f"{share if points is None else points}\n".encode())
        return 42 if accepts else 43
    if it.called_as == "cms":
        # Contestants see the first line, so the message, which may quote the answer, is the second.
        word = "wrong" if not accepts else "partial" if has_credit else "success"
        os.write(2, f"translate:{word}\nADMIN_MESSAGE: {message}\n".encode())
        os.write(1, f"{share if accepts else 0}\n".encode())
        return 0
    # A share is told in percent. An interactor leaves its verdict in its log, for the checker.
    # With 0 points, it would have failed.
    number = (100 * share if points is None else points) or 1e-12
    start = ["points", str(number)] if has_credit else ["ok"]
    line = " ".join([*(start if accepts else ["wrong answer"]), message + "\n"]).encode()
    if accepts and it.role == "interactor":
        save(words[1], line)
        return 0
    os.write(2, line)
    return 7 if has_credit else 0 if accepts else 1


def judge(it: Adapter, source: str, words: List[str], folder: str) -> int:
    scale = float(words.pop()) if it.takes_scale and len(words) > 3 else None
    arguments = it.arguments + (words[3:] if it.called_as == "kattis" else [])
    # A tool that converts the package to Kattis's format may leave this program as it is.
    # It drops the points, so partial credit must not pass for all of it.
    if it.called_as == "testlib" and len(words) > 2 and os.path.isdir(words[2]):
        credit = "ignored" if it.credit == "ignored" else "none"
        it = it._replace(called_as="kattis", credit=credit)
    feedback = words[2] if it.called_as == "kattis" else folder
    streams = {stream: os.dup(stream) for stream in ((1, 2) if it.called_as == "cms" else (2,))}
    try:
        code = run(source, prepare(it, words, folder, feedback) + arguments)
    finally:
        for stream, original in streams.items():
            os.dup2(original, stream)
    text = text_of(feedback + "/judgemessage.txt" if it.speaks == "kattis" else folder + "/errors")
    said = converted(it, read(it, code, folder, feedback), scale)
    return tell(it, said, " ".join(text[:1000].split()), words)


def validate(it: Adapter, source: str, words: List[str]) -> int:
    while it.called_as != "kattis" and words[:1] in (["--testset"], ["--group"]):
        del words[:2]
    is_legal = run(source, words) == (42 if it.speaks == "kattis" else 0)
    return (42 if is_legal else 43) if it.called_as == "kattis" else (0 if is_legal else 3)


def adapt(it: Adapter, source: str) -> NoReturn:
    if it.role == "validator":
        sys.exit(validate(it, source, sys.argv[1:]))
    places = [sys.argv[3] if it.called_as == "kattis" else ".", "/dev/shm", None]
    parent = next(place for place in places if place is None or os.access(place, os.W_OK))
    folder = tempfile.mkdtemp(dir=parent)
    try:
        sys.exit(judge(it, source, sys.argv[1:], folder))
    except Exception as error:
        # In every protocol, 3 is a fault of the problem.
        os.write(2, f"FAIL {error!r}\n".encode())
        sys.exit(3)
    finally:
        shutil.rmtree(folder, ignore_errors=True)
