"""Finds the programs in folders of other people's files, and says how to start each."""

import hashlib
import re
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

from gavial_tools.shared import gavial
from gavial_tools.shared.folders import files_under
from gavial_tools.shared.scripts import quoted

LISTING, BASIC, BINARY, TAPE, SNAPSHOT = "listing", "BASIC", "binary", "tape", "snapshot"
BOOT = "boot"
KINDS = [LISTING, BASIC, BINARY, BOOT, TAPE, SNAPSHOT]
# Files that often have an entry address without being programs, and copies.
NOT_PROGRAMS = (".BAK", ".SCR", ".PAL", ".WIN", ".ROM")
NOT_LISTINGS = {".csl", ".txt", ".com", ".bin"}
# The slowest usual tape, with its leaders and gaps.
TAPE_BYTES_A_SECOND = 90
# In a .dsk.
SECTOR_COUNT, SECTOR_HEADERS, FIRST_TRACK_DATA = 0x115, 0x118, 0x200


@dataclass(frozen=True)
class Program:
    title: str
    kind: str
    source: Path
    name: str = "ONE"  # on the disc

    def start(self, delay: float) -> list[str]:
        """The lines of a script that start it, a little after the prompt shows."""
        if self.kind == SNAPSHOT:
            return [f"wait {delay}"]
        lines = ['until "Ready" 20', f"wait {delay}"]
        if self.kind == BOOT:
            return [*lines, "type " + quoted("|CPM\n")]
        if self.kind == TAPE:
            seconds = self.source.stat().st_size // TAPE_BYTES_A_SECOND
            return [*lines, "type " + quoted('|TAPE\nCLS:RUN"!\n'), f"wait {seconds}"]
        return [*lines, "type " + quoted(f'CLS:RUN"{self.name}\n')]


def kind_on_disc(name: str, size: int, description: str) -> str | None:
    """BASIC, a binary that starts inside itself, or nothing to run."""
    if "BASIC" in description or (name.endswith(".BAS") and "no header" in description):
        return BASIC
    addresses = re.search(r"load &(\w+), exec &(\w+)", description)
    if not addresses or name.endswith(NOT_PROGRAMS):
        return None
    load, entry = (int(it, 16) for it in addresses.groups())
    return BINARY if entry and load <= entry < load + size else None


def has_boot_sector(image: bytes) -> bool:
    """Whether the first track has a sector &41 that is not blank."""
    start = FIRST_TRACK_DATA
    for index in range(sum(image[SECTOR_COUNT:][:1])):
        header = image[SECTOR_HEADERS + 8 * index :][:8]
        if header[2:3] == b"\x41":
            return len(set(image[start : start + 512])) > 1
        start += int.from_bytes(header[6:], "little") or 512
    return False


def on_disc(disc: Path) -> Iterator[Program]:
    listed = gavial.attempt("disc", "ls", disc).stdout.decode(errors="replace")
    if has_boot_sector(disc.read_bytes()):
        yield Program(f"{disc}:|CPM", BOOT, disc)
    for name, size, description in re.findall(r"^([\w.'!-]+) +(\d+) +(.*)$", listed, re.MULTILINE):
        if kind := kind_on_disc(name, int(size), description):
            yield Program(f"{disc}:{name}", kind, disc, name)


def programs(folders: list[Path]) -> Iterator[Program]:
    """A file that is there twice counts once."""
    seen = set()
    for folder in folders:
        for path in files_under(folder) if folder.is_dir() else [folder]:
            suffix = path.suffix.lower()
            if not path.is_file() or suffix in NOT_LISTINGS:
                continue
            digest = hashlib.sha256(path.read_bytes()).digest()
            if digest in seen:
                continue
            seen.add(digest)
            if suffix == ".dsk":
                yield from on_disc(path)
            else:
                kind = {".cdt": TAPE, ".sna": SNAPSHOT}.get(suffix, LISTING)
                yield Program(str(path), kind, path)
