"""Drives a headless Chromium or Firefox with real keys and clicks, through WebDriver BiDi."""

import base64
import json
import os
import re
import signal
import subprocess
import tempfile
import time
from pathlib import Path
from typing import Any, Callable

import websocket  # type: ignore[import]

KEYS = {
    "Tab": "\ue004", "Enter": "\ue007", "Escape": "\ue00c", "PageUp": "\ue00e",
    "PageDown": "\ue00f", "End": "\ue010", "Home": "\ue011", "ArrowLeft": "\ue012",
    "ArrowUp": "\ue013", "ArrowRight": "\ue014", "ArrowDown": "\ue015", "Backspace": "\ue003",
}

# What every expression may use.
HELPERS = """
const all = (selector) => [...document.querySelectorAll(selector)];
const shown = (selector) => all(selector).filter((node) => node.checkVisibility());
const one = (selector) => shown(selector)[0];
const box = (node) => node.getBoundingClientRect();
const inSight = (node) => {
  const { left, top, height } = box(node);
  return node.contains(document.elementFromPoint(left + 3, top + Math.min(height / 2, 8)));
};
const aimAt = (find) => {
  window.aim?.abort();
  window.aim = new AbortController();
  addEventListener("click", (event) => {
    if (find()?.contains(event.target)) return void (window.aim = window.aim.abort());
    event.preventDefault();
    event.stopPropagation();
  }, { capture: true, signal: window.aim.signal });
  find().scrollIntoView({ block: "center", inline: "center" });
  return find().getClientRects()[0];
};
"""

# Neither browser may look up a name, so neither can call its maker.
FIREFOX_SETTINGS = """
user_pref("network.dns.disabled", true);
user_pref("general.smoothScroll", false);
"""
CHROMIUM_ARGUMENTS = [
    "--headless", "--disable-gpu", "--disable-smooth-scrolling", "--remote-debugging-pipe",
    "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1",
    *(["--no-sandbox"] if os.geteuid() == 0 else []),
]


def eventually(ask: Callable[[], Any]) -> Any:
    """The first true answer, or after a minute the last."""
    deadline = time.monotonic() + 60
    while not (answer := ask()) and time.monotonic() < deadline:
        time.sleep(0.05)
    return answer


class Browser:
    def __init__(self, name: str) -> None:
        self._folder = tempfile.TemporaryDirectory(ignore_cleanup_errors=True)
        home = Path(self._folder.name)
        (home / "user.js").write_text(FIREFOX_SETTINGS)
        command = ["chromedriver", "--port=0"] if name == "chromium" else [
            "firefox-esr", "--headless", "--no-remote", "--profile", str(home),
            "--remote-debugging-port=0"]
        log = home / "log"
        with log.open("w") as file:
            self._process = subprocess.Popen(
                command, stdout=file, stderr=file, start_new_session=True,
                env={"PATH": os.environ["PATH"], "HOME": str(home), "TMPDIR": str(home)})
        try:
            self._connect(log)
        except BaseException:
            self.close()
            raise

    def _connect(self, log: Path) -> None:
        listening = r"(?:successfully on port |listening on ws://.*:)(\d+)\.?\n"
        port = eventually(lambda: re.search(listening, log.read_text()))
        assert port, log.read_text()
        self._socket = websocket.create_connection(
            f"ws://127.0.0.1:{port[1]}/session", timeout=120, suppress_origin=True,
            http_no_proxy=["127.0.0.1"], skip_utf8_validation=True)
        self._last_id = 0
        options = {"goog:chromeOptions": {"args": CHROMIUM_ARGUMENTS},
                   "unhandledPromptBehavior": {"default": "accept"}}
        self._call("session.new", capabilities={"alwaysMatch": options})
        self._tab = self._call("browsingContext.create", type="tab")["context"]

    def close(self) -> None:
        os.killpg(self._process.pid, signal.SIGKILL)
        self._process.wait()
        self._folder.cleanup()

    def _call(self, method: str, **parameters: Any) -> Any:
        self._last_id += 1
        self._socket.send(json.dumps({"id": self._last_id, "method": method, "params": parameters}))
        while (reply := json.loads(self._socket.recv())).get("id") != self._last_id:
            pass
        assert "error" not in reply, reply
        return reply["result"]

    def _act(self, kind: str, actions: list[dict[str, Any]]) -> None:
        source = {"type": kind, "id": kind, "actions": actions}
        self._call("input.performActions", context=self._tab, actions=[source])

    def open(self, page: Path | str, width: int = 1280, height: int = 720) -> None:
        size = {"width": width, "height": height}
        self._call("browsingContext.setViewport", context=self._tab, viewport=size)
        self._call("browsingContext.navigate", context=self._tab, wait="complete",
                   url=page.as_uri() if isinstance(page, Path) else page)

    def value(self, expression: str) -> Any:
        reply = self._call(
            "script.evaluate", target={"context": self._tab}, awaitPromise=False,
            expression=f"{{ {HELPERS}; JSON.stringify(({expression}) ?? null); }}")
        assert reply["type"] == "success", reply["exceptionDetails"]["text"]
        return json.loads(reply["result"]["value"])

    def texts(self, selector: str, condition: str = "true") -> Any:
        """Of each `node` that is shown and meets the condition."""
        return self.value(f"shown({json.dumps(selector)}).filter((node) => {condition})"
                          ".map((node) => node.textContent)")

    def click_at(self, x: int, y: int, times: int = 1) -> None:
        click = [{"type": "pointerDown", "button": 0}, {"type": "pointerUp", "button": 0}]
        self._act("pointer", [{"type": "pointerMove", "x": x, "y": y}, *click * times])
        self._call("input.releaseActions", context=self._tab)

    def click(self, selector: str, index: int = 0, times: int = 1) -> None:
        """A live page can move under the pointer, and Firefox aims by what it last painted, which
        may be from before a scroll. So a click that misses does nothing, and is made again."""
        def lands() -> bool:
            place = self.value(f"aimAt(() => shown({json.dumps(selector)}).at({index}))")
            self.click_at(int(place["x"] + place["width"] / 2),
                          int(place["y"] + place["height"] / 2), times)
            try:
                return bool(self.value("!window.aim"))
            except AssertionError:  # It has led to another page.
                return True
        assert eventually(lands), f"no click reaches {selector}"

    def press(self, *keys: str) -> None:
        self._act("key", [{"type": kind, "value": KEYS.get(key, key)}
                          for key in keys for kind in ("keyDown", "keyUp")])

    def fill(self, selector: str, text: str) -> None:
        self.value(f"(one({json.dumps(selector)}).focus(), document.activeElement.select())")
        self.press("Backspace", *text)

    def choose_file(self, selector: str, file: Path) -> None:
        found = self._call("script.evaluate", target={"context": self._tab}, awaitPromise=False,
                           expression=f"document.querySelector({json.dumps(selector)})")
        self._call("input.setFiles", context=self._tab, files=[str(file)],
                   element={"sharedId": found["result"]["sharedId"]})

    def screenshot(self) -> bytes:
        reply = self._call("browsingContext.captureScreenshot", context=self._tab)
        return base64.b64decode(reply["data"])

    def print_on_a4(self) -> bytes:
        """A PDF at full size, so what is too wide is cut off."""
        reply = self._call("browsingContext.print", context=self._tab, shrinkToFit=False,
                           page={"width": 21.0, "height": 29.7})
        return base64.b64decode(reply["data"])
