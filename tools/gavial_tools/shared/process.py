"""Runs other programs."""

import subprocess
from pathlib import Path

Command = list[str | Path]


def output(*command: str | Path) -> bytes:
    """What a command prints. It must succeed."""
    return subprocess.run(command, stdout=subprocess.PIPE, check=True).stdout


def attempt(*command: str | Path) -> subprocess.CompletedProcess[bytes]:
    """Runs a command that may fail, and keeps all that it prints."""
    return subprocess.run(command, capture_output=True, check=False)
