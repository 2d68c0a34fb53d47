"""Runs other people's CPC test programs on gavial and on MAME, and prints what each passes.

    hardware-tests --roms DIR [--no-mame] [TEST...]

The programs are found by name under $GAVIAL_PUBLIC.
Exit status 1 if gavial fails an item that MAME passes.
"""

import os
import re
import shutil
import sys
from pathlib import Path
from typing import NamedTuple

from gavial_tools.shared import arguments, gavial, mame, scripts
from gavial_tools.shared.folders import temporary_folder
from gavial_tools.shared.process import Command
from gavial_tools.shared.scripts import SCREEN_ROWS


class Test(NamedTuple):
    file: str
    script: str
    # Finds an item's name and its verdict on the screen.
    item: str


def looks(count: int, seconds: float) -> str:
    """The programs scroll, and wait for a key after a page or a failure."""
    return f"wait {seconds}\nscreen\npress SPACE\n" * count


RUN = scripts.start_program("TEST")
ACID = r"^([^\n]+)-(PASS|FAIL)$"
RAXOFT = r"^(\d{3}) [^\n]*? (OK|FAILED)$"
FORMAT_AND_TEST = scripts.start_program("FDCTEST") + (
    'until "DO TEST"\nwait 1\npress 1\nwait 1\npress 1\n'
    'until "TRACK 29" 200\nwait 3\npress 2\nwait 1\npress 1\n'
)
TESTS = {
    "cpu": Test("cpu.bin", RUN + looks(60, 0.4), ACID),
    "inout": Test("inout.bin", RUN + looks(12, 1), ACID),
    "z80full": Test("z80full.bin", RUN + looks(250, 3), RAXOFT),
    "z80memptr": Test("z80memptr.bin", RUN + looks(250, 3), RAXOFT),
    "z80ccf": Test("z80ccf.bin", RUN + looks(250, 3), RAXOFT),
    "fdctest": Test(
        "fdctest.dsk", FORMAT_AND_TEST + looks(1100, 0.3), r"^(\w\w):(?:(?!^..:).)*?(PASS|FAIL)"
    ),
}


def verdicts(emulator: Command, test: Test) -> dict[str, bool]:
    # MAME hangs in some of the tests. What it has shown until then counts.
    output = scripts.run(emulator, test.script, limit=300)
    sys.stderr.write(output.stderr)
    rows = output.stdout.split("\n")
    screens = ("\n".join(rows[top : top + SCREEN_ROWS]) for top in range(0, len(rows), SCREEN_ROWS))
    items = (
        item
        for screen in screens
        for item in re.finditer(test.item, screen, re.MULTILINE | re.DOTALL)
    )
    return {item[1]: not item[2].startswith("FAIL") for item in items}


def media(test: Test, work: Path) -> Command:
    """The arguments that put the test's disc in drive A, and a blank one in drive B."""
    disc = next(Path(os.environ["GAVIAL_PUBLIC"]).rglob(test.file))
    blank = work / "blank.dsk"
    gavial.output("disc", "new", blank)
    if disc.suffix == ".bin":
        program, disc = disc, work / "test.dsk"
        shutil.copy(blank, disc)
        gavial.output("disc", "put", disc, program, "--as", "TEST.BIN")
    return [disc, "--drive-b", blank]


def summary(items: dict[str, bool]) -> str:
    failed = sorted(name for name, passed in items.items() if not passed)
    names = f" ({', '.join(failed)})" if 0 < len(failed) < 6 else ""
    return f"{len(items) - len(failed)} pass, {len(failed)} fail{names}"


def main() -> int:
    parser = arguments.parser(__doc__)
    parser.add_argument("tests", nargs="*", metavar="TEST", help=", ".join(TESTS))
    parser.add_argument("--roms", required=True)
    parser.add_argument("--no-mame", action="store_true")
    options = parser.parse_args()
    behind = False
    for name in options.tests or TESTS:
        test = TESTS[name]
        with temporary_folder() as work:
            machine = ["--roms", options.roms, *media(test, work)]
            ours = verdicts(gavial.headless(*machine), test)
            theirs = {} if options.no_mame else verdicts(mame.headless(*machine), test)
        missed = [item for item, passed in theirs.items() if passed and not ours.get(item)]
        behind |= bool(missed) or not ours
        beside = f"{summary(theirs)}; only MAME passes {missed}"
        print(
            f"{name}: gavial {summary(ours)}; MAME {'skipped' if options.no_mame else beside}",
            flush=True,
        )
    return int(behind)
