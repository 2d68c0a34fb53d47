"""A MAME process, stepped frame by frame through bridge.lua."""

import os
import shutil
import struct
import subprocess
import sys
from dataclasses import dataclass
from pathlib import Path

from gavial_tools.mame.keys import KEY_NAMES
from gavial_tools.mame.screen import ScreenReader
from gavial_tools.shared import mame, roms

FRAME_SECONDS = 0.019968
BRIDGE = Path(__file__).resolve().with_name("bridge.lua")


@dataclass(frozen=True)
class Setup:
    model: str
    roms: Path
    discs: dict[int, Path]  # by MAME's number for the drive, from 1
    tape: Path | None
    ignores_motor: bool

    def system_rom(self) -> bytes:
        return roms.find(self.roms, roms.system_rom(self.model)).read_bytes()


def prepare(setup: Setup, work: Path) -> list[str | Path]:
    """Copies the ROMs and the discs to the folder, and returns the command to run in it."""
    name = f"cpc{setup.model}"
    for folder in (name, "cpc_ddi1"):
        (work / folder).mkdir()
        shutil.copy(roms.find(setup.roms, roms.DISC_ROM), work / folder / "cpcados.rom")
    (work / name / f"{name}.rom").write_bytes(setup.system_rom())
    binary = mame.binary() or sys.exit("cannot find mame: install Debian's package")
    command: list[str | Path] = [binary, name, "-rompath", ".", "-noreadconfig"]
    command += ["-video", "none", "-sound", "none", "-nothrottle", "-skip_gameinfo"]
    command += ["-prin", "printer.prn", "-autoboot_delay", "0", "-autoboot_script", BRIDGE]
    if setup.discs and setup.model == "464":
        command += ["-exp", "ddi1"]
    for drive, disc in setup.discs.items():
        shutil.copyfile(disc, work / f"{drive}.dsk")
        command += [f"-flop{drive}", f"{drive}.dsk"]
    if setup.tape:
        command += ["-cass", setup.tape.resolve()]
    return command


class Cpc:
    def __init__(self, setup: Setup, work: Path) -> None:
        self.reader = ScreenReader(setup.system_rom())
        (requests, self.requests), (answers_in, answers) = os.pipe(), os.pipe()
        pipes = {"CPC_REQUESTS": f"/dev/fd/{requests}", "CPC_ANSWERS": f"/dev/fd/{answers}"}
        self.log = work / "mame.log"
        self.process = subprocess.Popen(
            prepare(setup, work),
            cwd=work,
            env=os.environ | pipes | {"SDL_VIDEODRIVER": "dummy"},
            pass_fds=(requests, answers),
            stdin=subprocess.DEVNULL,
            stdout=self.log.open("w"),
            stderr=subprocess.STDOUT,
        )
        os.close(requests)
        os.close(answers)
        self.answers = os.fdopen(answers_in, "rb")
        if setup.tape:
            self.ask("play")
            if setup.ignores_motor:
                self.ask("ignore_motor")

    def ask(self, request: str) -> bytes:
        os.write(self.requests, request.encode() + b"\n")
        size = self.answers.read(4)
        if len(size) < 4:
            sys.exit(f"MAME stopped:\n{self.log.read_text()}")
        return self.answers.read(struct.unpack("<I", size)[0])

    def close(self) -> None:
        os.close(self.requests)
        try:
            self.process.wait(5)
        except subprocess.TimeoutExpired:
            self.process.kill()

    def wait(self, seconds: float) -> None:
        self.ask(f"frames {max(1, round(seconds / FRAME_SECONDS))}")

    def press(self, names: list[str]) -> None:
        for action in ("down", "up"):
            for name in names:
                self.ask(f"{action} {KEY_NAMES.index(name)}")
            self.ask("frames 3")

    def screen(self) -> list[str]:
        return self.reader.rows(self.ask("video"), self.ask("ram"))

    def clock(self) -> float:
        """Emulated seconds."""
        return float(self.ask("clock"))
