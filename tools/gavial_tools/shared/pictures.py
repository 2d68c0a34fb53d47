"""Reads and joins screenshots, with ImageMagick."""

from collections import Counter
from collections.abc import Sequence
from pathlib import Path

from gavial_tools.shared import process

# Stands in a sheet for a picture that is missing.
BLANK = "xc:white"
SAMPLE_WIDTH, SAMPLE_HEIGHT = 384, 136

ColourCounts = Counter[tuple[int, ...]]


def write_sheet(sheet: Path, tiles: Sequence[str | Path], columns: int, size: str) -> None:
    """Lays pictures out in rows. The size of each is in ImageMagick's form, such as 384x272."""
    process.output("montage", *tiles, "-tile", f"{columns}x", "-geometry", f"{size}+2+2", sheet)


def colour_counts(pictures: list[Path]) -> list[ColourCounts]:
    """For each picture, how many of a regular sample of its pixels have each colour."""
    size = f"{SAMPLE_WIDTH}x{SAMPLE_HEIGHT}!"
    data = process.output("convert", *pictures, "-sample", size, "-depth", "8", "rgb:-")
    length = 3 * SAMPLE_WIDTH * SAMPLE_HEIGHT
    samples = (data[at : at + length] for at in range(0, len(data), length))
    return [Counter(zip(it[::3], it[1::3], it[2::3])) for it in samples]
