"""The machines that the comparisons run: one model, with Amstrad's ROMs or with the free ones."""

import argparse
import os
import shutil
import subprocess
from dataclasses import dataclass
from pathlib import Path

from gavial_tools.shared import gavial, roms, scripts

FONT = slice(roms.FONT_ADDRESS, roms.SIZE)


@dataclass(frozen=True)
class Cpc:
    """One model with one set of ROMs. No folder means the free set that is built in."""

    model: str
    roms: Path | None

    def run(self, medium: Path, script: str) -> subprocess.CompletedProcess[str]:
        command = gavial.headless(medium)
        # A snapshot names its own model.
        if medium.suffix.lower() != ".sna":
            command += ["--model", self.model]
        if self.roms:
            command += ["--roms", self.roms]
        return scripts.run(command, script)


def add_machine_flags(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("genuine", type=Path, help="a folder with Amstrad's ROMs")
    parser.add_argument("--free", type=Path, help="a folder of ROMs to use for ours")
    parser.add_argument("--model", choices=roms.MODELS, default="6128")
    gavial.add_flag(parser)


def machines(options: argparse.Namespace) -> tuple[Cpc, Cpc]:
    """The genuine machine and ours."""
    # With this set, gavial would not use the free ROMs for ours.
    os.environ.pop("GAVIAL_ROMS", None)
    return Cpc(options.model, options.genuine), Cpc(options.model, options.free)


def with_our_font(genuine: Cpc, ours: Cpc, folder: Path) -> Cpc:
    """The genuine machine with that one change. Its ROMs are put in the folder."""
    assert genuine.roms
    gavial.export_roms(folder)
    for name in map(roms.system_rom, roms.MODELS):
        original = roms.find(genuine.roms, name)
        if original.exists():
            system = bytearray(original.read_bytes())
            system[FONT] = roms.find(ours.roms or folder, name).read_bytes()[FONT]
            (folder / name).write_bytes(system)
    shutil.copyfile(roms.find(genuine.roms, roms.DISC_ROM), folder / roms.DISC_ROM)
    return Cpc(genuine.model, folder)
