"""Runs scripts on gavial with two sets of ROMs, for the tools that compare them."""

import argparse
import os
import re
import subprocess
import tempfile
from dataclasses import dataclass
from pathlib import Path

# What is typed before each look at a program, and how many seconds then pass.
STEPS = [("", 45), (" ", 10), ("1\n", 10), ("n\n", 10)]
MODELS = ["464", "664", "6128"]
FONT = slice(0x3800, 0x4000)
END_OF_SCREEN = "clock"
ERRORS = (
    "Unexpected \\w+|Syntax error|DATA exhausted|Improper argument|Overflow|Memory full"
    "|Line does not exist|Subscript out of range|Array already dimensioned|Division by zero"
    "|Invalid direct command|Type mismatch|String [a-z ]+|Unknown [a-z ]+|\\w+ missing"
    "|EOF met|File [a-z ]+|Line too long"
)
# Matched with the blanks removed, since a message may wrap in a narrow window.
ERROR = re.compile(f"({ERRORS.replace(' ', '')})(in\\d+|Ready)|notfound(Break(in\\d+)?)?Ready")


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
            command = [self.gavial, "run", "--headless"]
            # A snapshot names its own model.
            command += [] if disc.suffix.lower() == ".sna" else ["--model", self.model]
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
    parser.add_argument("--model", choices=MODELS, default="6128")
    parser.add_argument("--gavial", default=os.environ.get("GAVIAL", "gavial"))


def machines(options: argparse.Namespace) -> tuple[Cpc, Cpc]:
    """The genuine machine and ours."""
    return (
        Cpc(options.gavial, options.model, options.genuine),
        Cpc(options.gavial, options.model, options.free),
    )


def gavial_output(gavial: str, *arguments: str | Path) -> str | None:
    run = subprocess.run([gavial, *arguments], capture_output=True, check=False)
    return None if run.returncode else run.stdout.decode(errors="replace")


def has_error(screen: str) -> bool:
    return bool(ERROR.search(re.sub(r"\s", "", screen)))


def screens(printed: str) -> list[str]:
    """What a script printed before each END_OF_SCREEN."""
    return re.split(r"(?m)^\d+\.\d\d\n", printed)[:-1]


def with_our_font(pair: tuple[Cpc, Cpc], folder: Path) -> Cpc:
    """The genuine machine with one change. Its ROMs are put in the folder."""
    genuine, ours = pair
    assert genuine.roms
    gavial_output(ours.gavial, "roms", "export", folder)
    paths = {it.name.lower(): it for it in genuine.roms.iterdir()}
    for name in paths.keys() & {f"cpc{model}.rom" for model in MODELS}:
        system = bytearray(paths[name].read_bytes())
        system[FONT] = ((ours.roms or folder) / name).read_bytes()[FONT]
        (folder / name).write_bytes(system)
    (folder / "amsdos.rom").write_bytes(paths["amsdos.rom"].read_bytes())
    return Cpc(genuine.gavial, genuine.model, folder)
