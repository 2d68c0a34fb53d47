"""Times bench/*.bas in emulated time, as a ratio to Amstrad's BASIC 1.1 (see docs/free-roms.md).

basic-speed --with 'gavial run --headless'
basic-speed --with 'mame-cpc --roms DIR' --record
"""

import re
import statistics
import sys
from pathlib import Path

from gavial_tools.shared import arguments, disc, scripts
from gavial_tools.shared.folders import TOOLS, temporary_folder
from gavial_tools.shared.process import Command

BENCH = TOOLS / "bench"
GENUINE = BENCH / "genuine-ticks.tsv"
SCRIPT = scripts.start_program("BENCH") + 'until "TICKS" 120\nwait 0.5\nscreen\n'


def ticks(listing: Path, emulator: Command) -> int:
    with temporary_folder() as work:
        image = disc.write_listing(work / "bench.dsk", "BENCH", listing.read_bytes())
        result = scripts.run([*emulator, "--model", "6128", image], SCRIPT)
    found = re.search(r"TICKS (\d+)", result.stdout)
    if not found:
        sys.exit(f"{result.stderr}\n{listing.name} did not finish")
    return int(found[1])


def main() -> int:
    parser = arguments.parser(__doc__)
    arguments.add_emulator(parser)
    parser.add_argument("--record", action="store_true", help="rewrite the genuine times")
    options = parser.parse_args()
    measured = {
        listing.stem: ticks(listing, options.command) for listing in sorted(BENCH.glob("*.bas"))
    }
    if options.record:
        GENUINE.write_text("".join(f"{name}\t{count}\n" for name, count in measured.items()))
    ratios, outside = [], 0
    for name, genuine in map(str.split, GENUINE.read_text().splitlines()):
        ratios.append(measured[name] / int(genuine))
        low, high = (0.9, 1.1) if name.startswith("empty-for") else (0.6, 1.25)
        fits = low <= ratios[-1] <= high
        outside += not fits
        print(f"{name:20}{ratios[-1]:5.2f}{'' if fits else f'  outside {low} to {high}'}")
    mean = statistics.geometric_mean(ratios)
    print(f"geometric mean {mean:.2f}, {outside} of {len(ratios)} outside their range")
    return 1 if outside or mean > 1.05 else 0
