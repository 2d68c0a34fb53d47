"""Checks that cpmtools and libdsk read the discs that gavial writes, and the other way round.

With GAVIAL_PUBLIC set, every disc under its dsk/ is also listed and extracted by both.
"""

import os
import random
import sys
from collections import Counter
from pathlib import Path

from gavial_tools.shared import arguments, gavial, process
from gavial_tools.shared.folders import files_under, temporary_folder

FORMATS = {"data": "cpcdata", "system": "cpcsys"}
LENGTHS = (1, 128, 1024, 16256, 16257, 16384, 40000)
HEADER = 128


def require(condition: bool, fault: str) -> None:
    if not condition:
        sys.exit(f"cpmtools: {fault}")


def check_format(work: Path, ours: str, theirs: str) -> None:
    disc, source, copy = work / f"{ours}.dsk", work / "source", work / "copy"
    cpm = ("-f", theirs, "-T", "dsk")
    gavial.output("disc", "new", disc, "--format", ours)
    for length in LENGTHS:
        content = random.Random(length).randbytes(length)
        source.write_bytes(content)
        gavial.output("disc", "put", disc, source, "--as", f"A{length}")
        process.output("cpmcp", *cpm, disc, f"0:A{length}", copy)
        require(
            copy.read_bytes()[HEADER : HEADER + length] == content,
            f"{length} bytes differ in {ours}",
        )
    process.output("fsck.cpm", "-n", *cpm, disc)
    process.output("dsktrans", "-format", theirs, "-otype", "edsk", disc, work / "extended.dsk")
    listed = gavial.output("disc", "ls", work / "extended.dsk")
    require(
        listed == gavial.output("disc", "ls", disc), f"libdsk's copy of {ours} lists differently"
    )
    process.output("cpmcp", *cpm, disc, source, "5:theirs.dat")
    gavial.output("disc", "get", disc, "5:THEIRS.DAT", "-o", copy)
    require(
        copy.read_bytes() == source.read_bytes(), f"a file that cpmtools wrote differs in {ours}"
    )


def check_games(work: Path) -> None:
    gavial.output("build", "-o", work / "games.dsk")
    require(compare(work / "games.dsk", Counter()) == "the same", "the games' disc differs")


def compare(disc: Path, counts: Counter[str]) -> str:
    """Gavial's files have their exact length, and cpmtools' whole records."""
    check = gavial.attempt("disc", "check", disc).stdout.decode()
    rows = gavial.attempt("disc", "ls", disc).stdout.decode()
    if "format" not in check or "damaged" in rows or not rows.isascii():
        return "not ordinary: damaged files, catalogue art or no catalogue"
    kind = "edsk" if disc.read_bytes().startswith(b"EXTENDED") else "dsk"
    cpm = ("-f", FORMATS["system" if "SYSTEM format" in check else "data"], "-T", kind)
    with temporary_folder() as ours, temporary_folder() as theirs:
        for user in range(16):
            folder = theirs / str(user)
            folder.mkdir()
            copied = process.attempt("cpmcp", *cpm, disc, f"{user}:*", folder)
            if user == 0 and copied.stderr:
                return "not read by cpmtools"
        gavial.output("disc", "get", disc, "--all", "--keep-header", "-o", ours)
        mine = sorted(it.read_bytes() for it in ours.iterdir())
        others = [it.read_bytes() for it in theirs.glob("*/*")]
        names = sorted(it.name.upper() for it in theirs.glob("*/*"))
    if names != sorted(
        row[:12].rstrip().removesuffix(".").upper().replace("/", ",") for row in rows.splitlines()
    ):
        return "DIFFERENT names"
    for content in reversed(mine):
        matches = [it for it in others if it.startswith(content)]
        if not matches:
            return "DIFFERENT contents"
        others.remove(min(matches, key=len))
    counts["files the same"] += len(mine)
    return "the same"


def check_public(folder: Path) -> None:
    counts: Counter[str] = Counter()
    for disc in files_under(folder):
        verdict = compare(disc, counts)
        counts[f"discs {verdict}"] += 1
        if verdict != "the same":
            print(f"{disc.name}: {verdict}")
    print("\n".join(f"{count:5} {what}" for what, count in sorted(counts.items())))
    require(not any("DIFFERENT" in what for what in counts), "some discs differ")


def main() -> None:
    arguments.parser(__doc__).parse_args()
    with temporary_folder() as work:
        for ours, theirs in FORMATS.items():
            check_format(work, ours, theirs)
        check_games(work)
    if public := os.environ.get("GAVIAL_PUBLIC"):
        check_public(Path(public, "dsk"))
    print("cpmtools and libdsk agree with gavial")
