"""Runs scripts on gavial with two sets of ROMs, for the tools that compare them."""

import argparse
import os
import subprocess
import tempfile
from dataclasses import dataclass
from pathlib import Path


@dataclass(frozen=True)
class Cpc:
    """One model with one set of ROMs. No folder means the free set that is built in."""

    gavial: str
    model: str
    roms: Path | None

    def run(self, disc: Path, script: str) -> subprocess.CompletedProcess[str]:
        with tempfile.TemporaryDirectory() as work:
            keys = Path(work, "keys")
            keys.write_text(script, encoding="utf-8")
            command = [self.gavial, "run", "--headless", "--model", self.model]
            command += ["--roms", str(self.roms)] if self.roms else []
            return subprocess.run(
                [*command, str(disc), "--script", str(keys)],
                capture_output=True,
                check=False,
                encoding="utf-8",
                errors="replace",
                env={k: v for k, v in os.environ.items() if k != "GAVIAL_ROMS"},
            )


def quoted(text: str) -> str:
    """Text as a script's string."""
    escaped = text.replace("\\", "\\\\").replace('"', '\\"').replace("\n", "\\n")
    return f'"{escaped}"'


def add_machine_flags(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("genuine", type=Path, help="a folder with Amstrad's ROMs")
    parser.add_argument("--free", type=Path, help="a folder of ROMs to use for ours")
    parser.add_argument("--model", choices=["464", "664", "6128"], default="6128")
    parser.add_argument("--gavial", default=os.environ.get("GAVIAL", "gavial"))


def machines(options: argparse.Namespace) -> tuple[Cpc, Cpc]:
    """The genuine machine and ours."""
    return (
        Cpc(options.gavial, options.model, options.genuine),
        Cpc(options.gavial, options.model, options.free),
    )
