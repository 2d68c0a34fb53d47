"""Times `gavial build` on listings that fill a DATA disc, from the start of the process to its end.

That covers reading, tokenizing, lint and writing the image. The listings are the two games', taken
in turn, and then one of plain lines for the rest.
"""

import itertools
import re
import statistics
import subprocess
from pathlib import Path

from gavial_tools.shared import arguments, gavial, timing
from gavial_tools.shared.folders import PROJECT, temporary_folder

GAMES = PROJECT / "basic"
FILLER = '{0} total=total+{0}*RND:IF total>{0} THEN PRINT "Line {0}:";total\n'
FILLER_LINES = 500


def build(sources: list[Path], disc: Path, check: bool = True) -> bool:
    command = gavial.command("build", *sources, "-o", disc)
    return subprocess.run(command, stderr=subprocess.DEVNULL, check=check).returncode == 0


def free_kilobytes(disc: Path) -> int:
    report = gavial.output("disc", "check", disc).decode()
    return int(re.findall(r"(\d+) KB free", report)[0])


def fill(disc: Path) -> list[Path]:
    """Writes listings beside the disc until it is full, and returns them."""
    sources: list[Path] = []
    games = itertools.cycle(["casse.bas", "eleusis.bas"])
    while not sources or build(sources, disc, check=len(sources) == 1):
        sources.append(disc.with_name(f"game{len(sources)}.bas"))
        sources[-1].write_bytes((GAMES / next(games)).read_bytes())
    # A game cut short would have faults to report, so plain lines take the last one's place.
    for count in range(FILLER_LINES, 0, -10):
        sources[-1].write_text("".join(FILLER.format(number) for number in range(1, count)))
        if build(sources, disc, check=False):
            return sources
    return sources[:-1]


def main() -> None:
    parser = arguments.parser(__doc__)
    parser.add_argument("--rounds", type=int, default=101, help="the median is taken")
    options = parser.parse_args()
    with temporary_folder() as folder:
        disc = folder / "full.dsk"
        sources = fill(disc)
        times = [1000 * timing.seconds(lambda: build(sources, disc)) for _ in range(options.rounds)]
        lines = sum(source.read_bytes().count(b"\n") for source in sources)
        print(f"{len(sources)} listings, {lines} lines, {free_kilobytes(disc)} KB left free")
    print(f"median {statistics.median(times):.1f} ms, from {min(times):.1f} to {max(times):.1f}")
