"""Photographs demos on gavial, with both CRTC types, and on MAME, for a person to compare.

    demo-sheet --roms DIR --out SHEET.png [--at SECONDS,...] DISC:NAME...

Each disc gives a row: CRTC 0, then CRTC 1, then MAME, at each of the times after RUN"NAME.
Needs ImageMagick, and mame unless --no-mame is given.
"""

import sys
from pathlib import Path

from gavial_tools.shared import arguments, gavial, mame, scripts
from gavial_tools.shared.folders import temporary_folder
from gavial_tools.shared.pictures import BLANK, write_sheet
from gavial_tools.shared.process import Command


def photograph(emulator: Command, name: str, pictures: dict[float, Path]) -> None:
    script, now = scripts.start_program(name), 0.0
    for seconds, picture in pictures.items():
        script += f"wait {seconds - now}\nscreenshot {scripts.quoted(str(picture))}\n"
        now = seconds
    # MAME refuses some discs and hangs on others. Their pictures are left blank.
    sys.stderr.write(scripts.run(emulator, script, limit=10 + now / 2).stderr)


def main() -> None:
    parser = arguments.parser(__doc__)
    parser.add_argument("demos", nargs="+", metavar="DISC:NAME")
    parser.add_argument("--roms", required=True)
    parser.add_argument("--out", type=Path, required=True)
    parser.add_argument("--at", default="30,60")
    parser.add_argument("--no-mame", action="store_true")
    options = parser.parse_args()
    times = sorted(map(float, options.at.split(",")))
    emulators = [gavial.headless("--crtc", "0"), gavial.headless("--crtc", "1")]
    if not options.no_mame:
        emulators.append(mame.headless())
    tiles: list[str | Path] = []
    with temporary_folder() as work:
        for demo in options.demos:
            disc, _, name = demo.rpartition(":")
            for emulator in emulators:
                pictures = {at: work / f"{len(tiles)}-{at}.png" for at in times}
                photograph([*emulator, "--roms", options.roms, disc], name, pictures)
                tiles += [it if it.exists() else BLANK for it in pictures.values()]
        write_sheet(options.out, tiles, len(times) * len(emulators), "288x204!")
