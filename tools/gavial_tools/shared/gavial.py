"""Finds and runs gavial: the binary that $GAVIAL names, or else the one on the path."""

import argparse
import os
import shutil
import subprocess
import sys
from pathlib import Path

from gavial_tools.shared import process
from gavial_tools.shared.process import Command


def add_flag(parser: argparse.ArgumentParser) -> None:
    """Adds --gavial, which takes the place of $GAVIAL."""
    parser.add_argument("--gavial", type=choose, help="default: $GAVIAL, or else `gavial`")


def choose(name: str) -> str:
    """Makes this the binary from now on, whichever folder the tool moves to. Returns its path."""
    found = shutil.which(name)
    if not found:
        sys.exit(f"cannot find {name}: set GAVIAL to the path of gavial's binary")
    os.environ["GAVIAL"] = os.path.abspath(found)
    return os.environ["GAVIAL"]


def binary() -> str:
    return choose(os.environ.get("GAVIAL", "gavial"))


def command(*arguments: str | Path) -> Command:
    return [binary(), *arguments]


def headless(*arguments: str | Path) -> Command:
    """The command that runs a machine with no window. It still needs a script."""
    return command("run", "--headless", *arguments)


def output(*arguments: str | Path) -> bytes:
    return process.output(*command(*arguments))


def attempt(*arguments: str | Path) -> subprocess.CompletedProcess[bytes]:
    return process.attempt(*command(*arguments))


def export_roms(folder: Path) -> None:
    """Writes the free ROMs, under the names of Amstrad's."""
    output("roms", "export", folder)
