import json
import shutil
import signal
import subprocess
import tempfile
import urllib.request
from pathlib import Path

from browser import eventually
from page_case import CUT_OFF, JUDGE, PageCase

RIGHT = "a, b = map(int, input().split())\nprint(a + b)\n"
ONLY_SMALL = "a, b = map(int, input().split())\nprint(a + b if a < 10 else 0)\n"
FILES = {
    "config.json": json.dumps({
        "contest": {"title": "Spring <Round>", "ranking": "best_subtasks"},
        "problems": {"sum": {
            "time_limit_s": 2, "memory_limit_mib": 256, "reference": "accepted/add.py",
            "groups": [{"name": "small", "points": 30, "tests": ["sample/*", "manual/small"]},
                       {"name": "full", "points": 70}]}}}),
    "solutions/sum/accepted/add.py": RIGHT,
    "testdata/sum/statement.md": "# Two numbers\n\nPrint $a + b$.\n",
    "testdata/sum/sample/1.in": "1 2\n",
    "testdata/sum/sample/1.ans": "3\n",
    "testdata/sum/manual/small.in": "4 4\n",
    "testdata/sum/manual/large.in": "1000 1000\n",
    "people.csv": "name\nAna\nBo\n",
}


class ServerCase(PageCase):
    def setUp(self) -> None:
        self.project = Path(self.enterContext(tempfile.TemporaryDirectory()))
        for name, text in FILES.items():
            (self.project / name).parent.mkdir(parents=True, exist_ok=True)
            (self.project / name).write_text(text)
        self.start(0)
        self.addCleanup(self.stop)

    def start(self, port: int) -> None:
        self.server = subprocess.Popen(
            [JUDGE, "serve", "--data", "data", "--roster", "people.csv", "--port", str(port),
             "--json"], cwd=self.project, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL)
        assert self.server.stdout
        with self.server.stdout:
            self.said = json.loads(self.server.stdout.readline())
        self.url = self.said["url"]
        rows = (self.project / "data/accounts.csv").read_text().replace('"', "").splitlines()
        self.codes = {row.split(",")[0]: row.split(",")[1] for row in rows}
        self.codes["Organiser"] = self.said["organiser_url"].split("#")[1]

    def stop(self) -> None:
        self.server.send_signal(signal.SIGINT)
        self.server.wait()

    def post(self, name: str, path: str, **fields: object) -> None:
        request = urllib.request.Request(self.url + path, json.dumps(fields).encode(),
                                         {"Authorization": "Bearer " + self.codes[name]})
        urllib.request.build_opener(urllib.request.ProxyHandler({})).open(request).close()

    def submit_as(self, name: str, code: str) -> None:
        self.post(name, "/api/submissions", problem="sum", language="python", code=code)

    def visit(self, path: str, width: int = 1280) -> None:
        self.browser.open(self.url + path, width)

    def wait_for(self, selector: str, *parts: str) -> None:
        def shown() -> str:
            try:
                return " ".join(" ".join(self.browser.texts(selector)).split())
            except AssertionError:  # Another page is being loaded.
                return ""

        def has_all(text: str) -> bool:
            return all(part in text for part in parts)
        if not eventually(lambda: has_all(shown())):
            self.fail(f"{selector} lacks some of {parts}: {shown()}")

    def sign_in(self, name: str) -> None:
        self.visit("/sign-in")
        self.browser.fill("[name=code]", self.codes[name].upper())
        self.browser.press("Enter")
        self.wait_for("#sign-out", name)

    def type_program(self, text: str) -> None:
        self.browser.value("one('[name=language]').value = 'python'")
        self.browser.fill("[name=code]", text.replace("\n", "\ue007"))


class Contestant(ServerCase):
    def test_signs_in_after_a_slip_and_out_again(self) -> None:
        self.visit("/scoreboard")
        self.browser.fill("[name=code]", "wrong")
        self.browser.press("Enter")
        self.wait_for("[role=alert]", "Nobody has that code")
        self.browser.fill("[name=code]", self.codes["Ana"])
        self.browser.press("Enter")
        self.wait_for(".own", "Ana")
        self.browser.click("#sign-out button")
        self.wait_for("h1", "Sign in")

    def test_reads_tries_and_submits_without_reloading(self) -> None:
        self.sign_in("Ana")
        self.browser.click(".problems a")
        self.wait_for("#statement", "Download the kit")
        if shutil.which("pandoc"):
            self.assertTrue(self.browser.value("!!one('.sheet').shadowRoot.querySelector('math')"))
        self.browser.value("window.isSamePage = true")

        self.type_program("print(4)")
        self.browser.click("[name=samples]")
        self.wait_for("#latest", "wrong answer", "does not count")
        self.assert_shown("#latest mark", "3", "4")

        self.type_program("a = [1]\nprint(a[int(input()[0])])")
        self.browser.click("#submit")
        self.wait_for("#latest", "run-time error", "submission.py:2")

        self.type_program(ONLY_SMALL)
        self.browser.click("#solve summary")
        self.browser.fill("#own-input", "5 6")
        self.browser.click("#run-input")
        self.wait_for("#latest .output", "11")
        self.browser.click("#submit")
        self.wait_for("#latest", "30 / 100", "small: 30 / 30", "full: 0 / 70")
        self.wait_for("#earlier", "#2", "RTE")
        self.assertTrue(self.browser.value("window.isSamePage"))

    def test_a_late_receipt_does_not_make_a_later_update_scroll(self) -> None:
        self.sign_in("Ana")
        self.visit("/problems/A")
        self.browser.value("void (scrolls = 0, all('#latest')[0].scrollIntoView = () => ++scrolls)")
        self.browser.value("""void (fetch = ((send) => (path, request) => send(path, request).then(
            (reply) => request.method !== "POST" ? reply :
                new Promise((resolve) => (window.deliver = () => resolve(reply)))))(fetch))""")
        self.type_program(RIGHT)
        self.browser.click("#submit")
        self.wait_for("#latest", "accepted")
        self.assertTrue(eventually(lambda: self.browser.value("!!window.deliver")))
        self.browser.value("deliver()")
        self.wait_for("#editor:not([aria-busy])", "Submit")
        self.assertEqual(self.browser.value("scrolls"), 1)
        self.submit_as("Ana", ONLY_SMALL)
        self.wait_for("#latest", "30 / 100")
        self.assertEqual(self.browser.value("scrolls"), 1)

    def test_uploads_a_file_whose_name_gives_the_language(self) -> None:
        self.sign_in("Ana")
        self.visit("/problems/A")
        self.browser.click("#submit")
        self.wait_for("[role=alert]", "empty")
        self.browser.choose_file("[name=file]", self.project / "solutions/sum/accepted/add.py")
        self.browser.click("#submit")
        self.wait_for("#latest", "accepted", "python", "full: 70 / 70")
        self.browser.click("#latest a")
        self.wait_for(".source", "add.py", "print(a + b)")

    def test_submits_by_keyboard_alone_and_keeps_the_draft(self) -> None:
        self.sign_in("Ana")
        self.visit("/problems/A")
        self.type_program(RIGHT)
        self.browser.press("Tab", "Tab", "Tab", "Enter")
        self.wait_for("#latest", "accepted")
        self.visit("/problems/A")
        self.assertEqual(self.browser.value("one('[name=code]').value"), RIGHT)

    def test_sees_the_start_announcements_and_scores_arrive(self) -> None:
        self.post("Organiser", "/api/times", start="2200-01-01 09:00Z")
        self.sign_in("Ana")
        self.wait_for("body", "Starts in", "The problems will appear")
        self.post("Organiser", "/api/times", start="now", minutes=90)
        self.wait_for("body", "Time left 1:", "0 / 100")
        self.visit("/scoreboard")
        self.post("Organiser", "/api/announcements", text="<b>Lunch</b>")
        self.submit_as("Bo", RIGHT)
        self.wait_for("#news", "<b>Lunch</b>")
        self.wait_for(".board tbody tr:first-child", "Bo", "100")

    def test_a_page_catches_up_after_a_restart(self) -> None:
        self.sign_in("Ana")
        self.stop()
        self.wait_for("#offline", "does not answer")
        self.start(self.said["port"])
        self.submit_as("Ana", RIGHT)
        self.wait_for(".problems", "100 / 100")
        self.assert_shown("#offline")


class Organiser(ServerCase):
    def test_opens_the_link_adds_a_person_and_replaces_a_code(self) -> None:
        self.browser.open(self.said["organiser_url"])
        self.wait_for("#sign-out", "Organiser")
        self.assertEqual(self.browser.value("location.href"), self.url + "/")
        self.visit("/people")
        self.browser.fill("[name=names]", "Cy")
        self.browser.click("#add-people button")
        self.wait_for("#people", "Cy")
        self.browser.click("#code-1 summary")
        self.wait_for("#code-1 code", self.codes["Ana"])
        self.browser.click("#replace-1")
        self.assertTrue(eventually(
            lambda: self.browser.texts("#code-1 code")[0] != self.codes["Ana"]))

    def test_runs_the_round(self) -> None:
        self.sign_in("Organiser")
        self.visit("/organiser")
        self.browser.click("#start-now button")
        self.wait_for("#clock", "Time left")
        self.browser.fill("#announce textarea", "Good luck")
        self.browser.click("#announce button")
        self.wait_for("#news", "Good luck")
        for button, state in [("freeze", "frozen since"), ("hide", "hidden"), ("hide", "can see"),
                              ("freeze", "Freeze now")]:
            self.browser.click("#" + button)
            self.wait_for("#scoreboard-state", state)
        self.browser.value("one('#set-times [name=end]').value = '2200-01-01T09:00'")
        self.browser.click("#set-times button")
        self.wait_for("#times", "2200")

    def test_sees_a_hidden_failure_and_rejudges(self) -> None:
        self.sign_in("Organiser")
        self.submit_as("Ana", ONLY_SMALL)
        self.visit("/submissions")
        self.wait_for("#entries", "Ana", "30 / 100")
        self.browser.click("#entries a")
        self.wait_for("#result", "1000 1000")
        (self.project / "testdata/sum/manual/large.in").write_text("9 1000\n")
        self.visit("/organiser")
        self.browser.click("#rejudge-all")
        self.wait_for("#rejudge [role=alert]", "--update")
        subprocess.run([JUDGE, "gen", "--update"], cwd=self.project, check=True,
                       capture_output=True)
        self.browser.click("#rejudge-all")
        self.wait_for("#moved tbody", "Ana30100")

    def test_every_page_fits_a_phone_and_loads_nothing_from_elsewhere(self) -> None:
        self.sign_in("Organiser")
        self.post("Organiser", "/api/people", names="W" * 100)
        self.submit_as("Organiser", "print('x' * 500)")
        self.post("Organiser", "/api/rejudgings")
        for path in ["/", "/problems/A", "/submissions", "/submissions/1", "/scoreboard", "/people",
                     "/organiser", "/rejudgings/1"]:
            with self.subTest(path):
                self.visit(path, 360)
                self.assert_none("body > *, section:not(.scrolls)", CUT_OFF)
                loaded = self.browser.value("performance.getEntriesByType('resource')")
                self.assertEqual({one["name"].startswith(self.url) for one in loaded}, {True})
