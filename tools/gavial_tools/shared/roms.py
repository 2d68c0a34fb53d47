"""A folder of ROMs, Amstrad's or the free ones."""

from pathlib import Path

MODELS = ["464", "664", "6128"]
DISC_ROM = "amsdos.rom"
SIZE = 0x4000
# The firmware ends with the font, at 8 bytes a character.
FONT_ADDRESS = 0x3800


def system_rom(model: str) -> str:
    """The name of the file that holds a model's firmware, then its BASIC."""
    return f"cpc{model}.rom"


def find(folder: Path, name: str) -> Path:
    """A ROM's file, whose name may be in capitals. It may not exist."""
    return next((it for it in folder.iterdir() if it.name.lower() == name), folder / name)
