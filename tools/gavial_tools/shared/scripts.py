"""Writes scripts (see docs/scripts.md), and runs them on gavial or on MAME."""

import subprocess
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from gavial_tools.shared.folders import temporary_folder
from gavial_tools.shared.process import Command

SCREEN_ROWS = 25
UNTIL_READY = 'until "Ready" 20\n'


def quoted(text: str) -> str:
    """Text as a script's string."""
    escaped = text.replace("\\", "\\\\").replace('"', '\\"').replace("\n", "\\n")
    return f'"{escaped}"'


def start_program(name: str) -> str:
    """The lines that wait for the prompt, then RUN a file of the disc."""
    return UNTIL_READY + "type " + quoted(f'run"{name.lower()}\n') + "\n"


def run(
    emulator: Command, script: str, limit: float | None = None
) -> subprocess.CompletedProcess[str]:
    """Runs a script, which may fail. After `limit` seconds by the clock, it gets SIGKILL."""
    # Unlike Python's own time limit, `timeout` also ends the MAME that mame-cpc has started.
    limiter = ["timeout", "--signal=KILL", str(limit)] if limit else []
    with temporary_folder() as work:
        file = work / "script.keys"
        file.write_text(script, encoding="utf-8")
        return subprocess.run(
            [*limiter, *emulator, "--script", file],
            capture_output=True,
            check=False,
            encoding="utf-8",
            errors="replace",
        )


class Session:
    """A running emulator that takes its script from a pipe, a few lines at a time."""

    def __init__(self, process: subprocess.Popen[str]) -> None:
        self.process = process

    def ask(self, commands: str, lines: int = 1) -> str:
        """Sends commands that print so many lines in all, and returns those."""
        assert self.process.stdin and self.process.stdout
        print(commands, file=self.process.stdin, flush=True)
        return "\n".join(self.process.stdout.readline().rstrip("\n") for _ in range(lines))

    def obey(self, commands: str) -> None:
        """Sends commands that print nothing, and waits until they are done."""
        float(self.ask(f"{commands}\nclock"))

    def peak_megabytes(self) -> float:
        """Needs Linux. It asks while the process lives: `wait4` would count our own memory too."""
        status = Path(f"/proc/{self.process.pid}/status").read_text()
        return int(status.partition("VmHWM:")[2].split()[0]) / 1024


@contextmanager
def session(emulator: Command) -> Iterator[Session]:
    """The emulator must end well when its script does."""
    command = [*emulator, "--script", "-"]
    with subprocess.Popen(
        command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True
    ) as process:
        try:
            yield Session(process)
        except BaseException:
            process.kill()
            raise
    if process.returncode:
        raise subprocess.CalledProcessError(process.returncode, command)
