"""Times `gavial test` and `gavial check` on one core and on all, and other ways to run the same tests.

There are 100 short tests. Each has a listing of its own, so that none gains from another's loading.
The cores are chosen by affinity, so it needs Linux.
"""

import os
import statistics
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from pathlib import Path

from gavial_tools.shared import arguments, gavial, mame, process, scripts, timing
from gavial_tools.shared.folders import temporary_folder
from gavial_tools.shared.process import Command

CORES = os.sched_getaffinity(0)
TESTS = 100
MAME_TESTS_A_CORE = 2
LISTING = """\
10 MODE 1:PRINT "Table {number}"
20 INPUT "How many";n
30 FOR i=1 TO n:PRINT i;"x {number} =";i*{number}:total=total+i*{number}:NEXT
40 PRINT "Total";total
"""
SCRIPT = """\
until "How many?"
type "10\\n"
until "Total {total}"
expect "7 x {number} = {seventh}"
"""


def seconds(work: timing.Work, cores: set[int] = CORES) -> float:
    os.sched_setaffinity(0, cores)
    return timing.seconds(work)


def write_tests(folder: Path) -> list[Path]:
    """Returns each one's path, without an extension."""
    stems = [folder / f"t{number}" for number in range(1, TESTS + 1)]
    for number, stem in enumerate(stems, 1):
        script = SCRIPT.format(number=number, total=55 * number, seventh=7 * number)
        start = scripts.start_program(stem.name)
        stem.with_suffix(".bas").write_text(LISTING.format(number=number))
        stem.with_suffix(".test").write_text(f'load "{stem.name}.bas"\n{script}')
        stem.with_suffix(".keys").write_text(script)
        stem.with_suffix(".mame").write_text(start + script)
    return stems


def print_scaling(commands: dict[str, Command], rounds: int) -> None:
    print(f"{'':28}{'1 core':>10}{f'{len(CORES)} cores':>10}{'ratio':>8}")
    for name, command in commands.items():
        work = partial(process.output, *command)
        # In turns, so that a change in the host's speed touches both alike.
        pairs = [(seconds(work, {min(CORES)}), seconds(work)) for _ in range(rounds)]
        one, every = map(statistics.median, zip(*pairs))
        print(f"{name:28}{one:8.2f} s{every:8.2f} s{one / every:8.2f}", flush=True)


def print_other_ways(folder: Path, stems: list[Path], rounds: int) -> None:
    def each(work: Callable[[Path], None], stems: list[Path]) -> None:
        with ThreadPoolExecutor(len(CORES)) as pool:
            list(pool.map(work, stems))

    def alone(stem: Path) -> None:
        script, listing = stem.with_suffix(".keys"), stem.with_suffix(".bas")
        gavial.output("run", "--headless", "--script", script, listing)

    def on_mame(stem: Path) -> None:
        script, disc = stem.with_suffix(".mame"), stem.with_suffix(".dsk")
        gavial.output("build", stem.with_suffix(".bas"), "-o", disc)
        process.output(*mame.headless("--roms", folder, "--script", script, disc))

    ways: dict[str, timing.Work] = {
        "gavial test": partial(gavial.output, "test", folder),
        "a `gavial run` for each": partial(each, alone, stems),
    }
    times = {name: statistics.median(seconds(ways[name]) for _ in range(rounds)) for name in ways}
    if mame.binary():
        gavial.export_roms(folder)
        some = stems[: MAME_TESTS_A_CORE * len(CORES)]
        taken = seconds(partial(each, on_mame, some))
        times[f"MAME, scaled from {len(some)} tests"] = taken * TESTS / len(some)
    print(f"\n{f'the {TESTS} tests, run by':28}{f'{len(CORES)} cores':>10}{'ratio':>8}")
    for name, taken in times.items():
        print(f"{name:28}{taken:8.2f} s{taken / times['gavial test']:8.1f}")


def main() -> None:
    parser = arguments.parser(__doc__)
    gavial.add_flag(parser)
    parser.add_argument("--rounds", type=int, default=5, help="the median is taken")
    parser.add_argument("--exhaustive", action="store_true", help="time `check --exhaustive` too")
    options = parser.parse_args()
    os.environ.pop("RAYON_NUM_THREADS", None)
    with temporary_folder() as folder:
        stems = write_tests(folder)
        commands: dict[str, Command] = {
            "gavial test": gavial.command("test", folder),
            "gavial test --coverage": gavial.command("test", folder, "--coverage"),
            "gavial check": gavial.command("check"),
        }
        if options.exhaustive:
            commands["gavial check --exhaustive"] = gavial.command("check", "--exhaustive")
        print_scaling(commands, options.rounds)
        print_other_ways(folder, stems, options.rounds)
