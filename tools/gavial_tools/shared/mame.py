"""Finds MAME, and gives the command that runs a script on it."""

import shutil
from pathlib import Path

from gavial_tools.shared.folders import TOOLS
from gavial_tools.shared.process import Command


def binary() -> str | None:
    """Debian puts it in a folder that is not always on the path."""
    return shutil.which("mame") or shutil.which("/usr/games/mame")


def headless(*arguments: str | Path) -> Command:
    """The counterpart of `gavial.headless`. It still needs a script."""
    return [TOOLS / "mame-cpc", *arguments]
