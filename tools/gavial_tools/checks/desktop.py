"""An X server of our own, and a gavial window on it that is worked by keys and the mouse."""

import os
import subprocess
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path

from gavial_tools.shared import gavial, process, scripts


def run(*command: str | Path) -> str:
    return process.output(*command).decode().strip()


def xdotool(*words: str) -> str:
    return run("xdotool", *words)


def eventually(what: str, holds: Callable[[], object], seconds: float = 20) -> None:
    deadline = time.monotonic() + seconds
    while not holds():
        assert time.monotonic() < deadline, f"never true: {what}"
        time.sleep(0.1)


@contextmanager
def display() -> Iterator[subprocess.Popen[str]]:
    """An X server of our own, which DISPLAY names for as long as it runs."""
    screen = ["-screen", "0", "1400x900x24"]
    command = ["Xvfb", "-displayfd", "1", *screen, "-noreset", "-nolisten", "tcp"]
    before = os.environ.get("DISPLAY", "")
    with subprocess.Popen(
        command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL, text=True
    ) as server:
        assert server.stdout
        os.environ["DISPLAY"] = ":" + server.stdout.readline().strip()
        try:
            yield server
        finally:
            server.terminate()
            os.environ["DISPLAY"] = before


def pixel(window: str, x: int, y: int) -> str:
    crop = ["-crop", f"1x1+{x}+{y}", "-depth", "8", "-type", "TrueColor"]
    return run("import", "-window", window, *crop, "txt:").split()[-2]


class Cpc:
    """A gavial in a window, which also answers a script on its standard input."""

    def __init__(self, session: scripts.Session) -> None:
        self.session = session
        self.ask("clock")
        self.window = xdotool("search", "--sync", "--name", "gavial")
        xdotool("windowfocus", "--sync", self.window)

    def ask(self, command: str) -> str:
        return self.session.ask(command)

    def screen(self) -> str:
        return self.session.ask("screen", scripts.SCREEN_ROWS)

    def text(self) -> str:
        return self.screen().replace("\n", "")

    def shows(self, text: str) -> None:
        try:
            eventually(f"the screen shows {text!r}", lambda: text in self.text())
        except AssertionError as error:
            raise AssertionError(f"{error}\n{self.screen().rstrip()}") from None

    def holds(self, name: str, value: str) -> None:
        eventually(f"{name} is {value}", lambda: self.ask(f"var {name}") == value)

    def seconds(self) -> float:
        return float(self.ask("clock"))

    def click(self, x: int, y: int) -> None:
        """At a point of the 640 x 200 display."""
        xdotool("mousemove", "--window", self.window, str(64 + x), str(72 + 2 * y), "click", "1")

    def click_on(self, text: str, cell: int) -> None:
        self.shows(text)
        time.sleep(0.5)
        for y, row in enumerate(self.screen().split("\n")):
            if text in row:
                return self.click(cell * (row.index(text) + 1), 8 * y + 4)


@contextmanager
def open_window(*arguments: str, layout: str = "us", listing: str = "") -> Iterator[Cpc]:
    run("setxkbmap", layout)
    if listing:
        Path("prog.bas").write_text(listing)
        arguments += ("prog.bas",)
    with scripts.session(gavial.command(*arguments, "--mute")) as session:
        yield Cpc(session)
