"""Runs seeded random BASIC on Amstrad's ROMs and on the free ones, and shows where they differ.

    compare-random ROMS --kind expression --count 100000

Functions must agree to 8 digits, and everything else exactly. Exit status 1 on any difference.
"""

import re
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from random import Random

from gavial_tools.compare.machines import Cpc, add_machine_flags, machines
from gavial_tools.compare.random_basic import KINDS, Sample
from gavial_tools.shared import arguments, disc, scripts
from gavial_tools.shared.folders import temporary_folder

LINES_IN_A_RUN = 250
ENDLESS = "(did not end)"
# Every sample starts from the same values, so that one difference does not cause more.
FRAME = """\
1 MODE 2:WIDTH 255:ON ERROR GOTO 65010:DEF FNf(x)=x*2+a:DEF FNg$(x$)=x$+s$+x$
2 DATA 1,-2.5,abc,"x,y",&10,,7e2
64000 PRINT#8:PRINT#8,"~end":CALL &BB4E:MODE 2:PRINT "FINISHED":END
65000 PRINT#8,"sub";:RETURN
65010 PRINT#8,"error";ERR;:RESUME NEXT
65020 PRINT#8:PRINT#8,"~";:a=1.5:b=-300:c%=7:d%=-32768:s$="cpc":t$=s$+"464"
65030 RESTORE:x=REMAIN(0)+REMAIN(1):RETURN
"""
SCRIPT = scripts.start_program("RANDOM") + 'until "FINISHED" {seconds}\nprinter\n'


def listing(samples: list[Sample]) -> bytes:
    lines, number = [], 10
    for sample in samples:
        numbers = range(number + 1, number + 1 + len(sample))
        lines.append(f"{number} GOSUB 65020")
        lines += [f"{n} {line.format(*numbers)}" for n, line in zip(numbers, sample)]
        number = numbers.stop
    return (FRAME + "\n".join(lines)).encode()


def run_samples(cpc: Cpc, samples: list[Sample]) -> subprocess.CompletedProcess[str]:
    script = SCRIPT.format(seconds=10 + sum(map(len, samples)) // 2)
    with temporary_folder() as work:
        return cpc.run(disc.write_listing(work / "random.dsk", "RANDOM", listing(samples)), script)


def outputs(cpc: Cpc, samples: list[Sample]) -> list[str]:
    """What each sample printed. A run that does not end is split until the cause is alone."""
    printed = re.split(r"\n~", run_samples(cpc, samples).stdout)[1:-1]
    if len(printed) == len(samples):
        return printed
    if len(samples) == 1:
        return [ENDLESS]
    half = len(samples) // 2
    return outputs(cpc, samples[:half]) + outputs(cpc, samples[half:])


def agree(kind: str, genuine: str, ours: str) -> bool:
    if kind != "function" or "error" in genuine + ours or ENDLESS in (genuine, ours):
        return genuine == ours
    exponent = int(genuine.partition("E")[2])
    return abs(float(genuine) - float(ours)) < 10.0 ** (exponent - 7)


def main() -> int:
    parser = arguments.parser(__doc__)
    add_machine_flags(parser)
    parser.add_argument("--kind", choices=KINDS, action="append", help="default: all")
    parser.add_argument("--count", type=int, default=1000, help="samples of each kind")
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--show", type=int, default=10, help="differences of each kind")
    options = parser.parse_args()
    genuine, ours = machines(options)
    # Two machines that cannot start would agree on everything.
    for cpc in (genuine, ours):
        if (empty := run_samples(cpc, [])).returncode:
            sys.exit(empty.stderr or "the machine did not run")
    failed = False
    for kind in options.kind or KINDS:
        rng = Random(f"{kind} {options.seed}")
        samples = [KINDS[kind](rng) for _ in range(options.count)]
        size = LINES_IN_A_RUN // max(map(len, samples))
        runs = [samples[at : at + size] for at in range(0, len(samples), size)]
        with ThreadPoolExecutor(2) as pool:
            results = pool.map(
                lambda run: zip(run, outputs(genuine, run), outputs(ours, run)), runs
            )
            different = [it for run in results for it in run if not agree(kind, *it[1:])]
        for sample, expected, found in different[: options.show]:
            print("\n".join(sample), f"  genuine {expected!r}", f"  ours    {found!r}", sep="\n")
        print(f"{kind}: {len(samples) - len(different)} of {len(samples)} agree", flush=True)
        failed |= bool(different)
    return int(failed)
