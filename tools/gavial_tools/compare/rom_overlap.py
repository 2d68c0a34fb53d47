"""Lists every run of 24 bytes or more that the free ROMs share with Amstrad's.

    rom-overlap GENUINE_DIR [--free DIR]

GENUINE_DIR holds cpc464.rom, cpc664.rom, cpc6128.rom and amsdos.rom. Each free 16 KB image is
compared with all of them, at every offset. Only places and lengths in the free ROMs are printed,
with the free source's own labels, so the output shows nothing of Amstrad's code.

Exit status: 0 if the interface forces every shared run, 1 if not, 2 if a file is missing.
"""

import subprocess
import sys
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

from gavial_tools.shared import arguments, roms
from gavial_tools.shared.folders import PROJECT, temporary_folder

SHORTEST_RUN = 24
UPPER_ROM = 0xC000

# Tables whose bytes programs can see, by the label in the free source.
FORCED_TABLES = {
    "km_default_tables": "key tables",
    "scr_colours": "hardware colour numbers",
    "mc_crtc_50_hertz": "CRTC settings",
    "mc_crtc_60_hertz": "CRTC settings",
    "command_names": "command names",
    "format_system": "disc format parameters",
    "format_data": "disc format parameters",
    "format_ibm": "disc format parameters",
    "real_tens": "powers of ten",
}
# Characters that are geometry, and must join up with their neighbours.
BLOCK_GRAPHICS = {*range(127, 160), *range(192, 224)}
# A run may start or end a few bytes outside its table by chance.
CHANCE_BYTES = 7


@dataclass
class Image:
    """One free ROM of 16 KB."""

    title: str
    base: int
    content: bytes
    labels: list[tuple[int, str]]

    def owner(self, offset: int) -> str:
        """The label or the character that a byte belongs to."""
        if self.base == 0 and offset >= roms.FONT_ADDRESS:
            return f"character {(offset - roms.FONT_ADDRESS) // 8}"
        before = [name for at, name in self.labels if at <= self.base + offset]
        return before[-1] if before else "the header"

    def reason(self, start: int, end: int) -> str | None:
        """Why the interface forces these bytes, if it does."""
        if is_text(self.content[start:end]):
            return "keyword or message text"
        reasons = [self.table_at(offset) for offset in range(start, end)]
        if reasons.count(None) > 2 * CHANCE_BYTES:
            return None
        inner = reasons[CHANCE_BYTES:-CHANCE_BYTES]
        return None if None in inner else inner[0]

    def table_at(self, offset: int) -> str | None:
        if self.base == 0 and offset >= roms.FONT_ADDRESS:
            return "block graphics" if (offset - roms.FONT_ADDRESS) // 8 in BLOCK_GRAPHICS else None
        return FORCED_TABLES.get(self.owner(offset))


def is_text(run: bytes) -> bool:
    """Words, allowing for end marks in bit 7 and a token or a zero between them."""
    letters = sum(chr(byte & 0x7F).isalpha() or byte == ord(" ") for byte in run)
    plain = sum(0x20 <= byte < 0x7F for byte in run)
    return letters >= 0.7 * len(run) and plain >= 0.6 * len(run)


def read_labels(path: Path, base: int) -> list[tuple[int, str]]:
    """The labels within a ROM, in order. Names in capitals are constants."""
    symbols = (line.split() for line in path.read_text().splitlines())
    labels = ((int(value.rstrip("H"), 16), name) for name, _, value in symbols)
    return sorted(
        (at, name) for at, name in labels if base <= at < base + roms.SIZE and name.islower()
    )


def free_images(folder: Path) -> Iterator[Image]:
    for model in roms.MODELS:
        content = (folder / roms.system_rom(model)).read_bytes()
        for part, base, half in (
            ("firmware", 0, content[: roms.SIZE]),
            ("basic", UPPER_ROM, content[roms.SIZE :]),
        ):
            labels = read_labels(folder / f"{part}{model}.sym", base)
            yield Image(f"{part} {model}", base, half, labels)
    labels = read_labels(folder / "amsdos.sym", UPPER_ROM)
    yield Image("disc", UPPER_ROM, (folder / roms.DISC_ROM).read_bytes(), labels)


def genuine_windows(folder: Path) -> set[bytes]:
    """Every stretch of the shortest length in the genuine ROMs."""
    windows: set[bytes] = set()
    for name in (*map(roms.system_rom, roms.MODELS), roms.DISC_ROM):
        content = roms.find(folder, name).read_bytes()
        starts = range(len(content) - SHORTEST_RUN + 1)
        windows.update(content[at : at + SHORTEST_RUN] for at in starts)
    return windows


def shared_runs(content: bytes, windows: set[bytes]) -> list[tuple[int, int]]:
    """Starts and ends. Padding, which is one value with at most two others, does not count."""
    runs: list[tuple[int, int]] = []
    for at in range(len(content) - SHORTEST_RUN + 1):
        window = content[at : at + SHORTEST_RUN]
        if window not in windows:
            continue
        if max(map(window.count, window)) >= SHORTEST_RUN - 2:
            continue
        start = runs.pop()[0] if runs and at < runs[-1][1] else at
        runs.append((start, at + SHORTEST_RUN))
    return runs


def report(free: Path, genuine: Path) -> int:
    """Prints the runs, and returns how many are not forced."""
    windows = genuine_windows(genuine)
    total = unforced = 0
    for image in free_images(free):
        for start, end in shared_runs(image.content, windows):
            reason = image.reason(start, end)
            total += 1
            unforced += reason is None
            first, last = image.owner(start), image.owner(end - 1)
            place = first if first == last else f"{first} to {last}"
            print(
                f"{image.title:14}&{image.base + start:04X} {end - start:4} bytes  "
                f"{place}: {reason or 'NOT FORCED'}"
            )
    print(f"{total} shared runs, {unforced} not forced by the interface")
    return unforced


def main() -> int:
    parser = arguments.parser(__doc__)
    parser.add_argument("genuine", type=Path, metavar="GENUINE_DIR")
    parser.add_argument(
        "--free",
        type=Path,
        metavar="DIR",
        help="images and symbols from `asm --roms DIR` [default: assemble them]",
    )
    options = parser.parse_args()
    with temporary_folder() as work:
        try:
            if not options.free:
                subprocess.run(
                    ["cargo", "run", "-q", "--example", "asm", "--", "--roms", work],
                    cwd=PROJECT,
                    stdout=subprocess.DEVNULL,
                    check=True,
                )
            return 1 if report(options.free or work, options.genuine) else 0
        except (OSError, subprocess.CalledProcessError) as error:
            print(f"rom-overlap: {error}", file=sys.stderr)
            return 2
