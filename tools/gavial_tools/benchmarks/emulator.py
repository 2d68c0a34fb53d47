"""Runs gavial and MAME on the same ROMs and programs, and prints how much faster gavial is.

    speed [--roms DIR] [--no-mame | --count] [WORKLOAD...]

A speed is emulated seconds for each second of processor time. It is taken from the difference
between a long run and a short one, so that starting up does not count, and is the median of five.
The count is of host instructions for each emulated second, from a run of 40 s less one of 20 s
under Valgrind's callgrind. Unlike a speed, it does not depend on the machine or on its load.
Without --roms, both run the free ROMs.
"""

import os
import re
import shutil
import statistics
import subprocess
import sys

from gavial_tools.shared import arguments, disc, gavial, mame, scripts, timing
from gavial_tools.shared.folders import temporary_folder
from gavial_tools.shared.process import Command

START = scripts.start_program("BENCH") + "wait 5\n"
ROUNDS = 5
DRAWN: Command = ["--draw", "--wav", os.devnull]
SPEED_COLUMNS = ["MAME", "headless", "ratio", "drawn, with sound", "ratio"]
WORKLOADS = {
    "print": "10 a=a+1:PRINT SQR(a);:GOTO 10",
    "arithmetic": "10 FOR i=1 TO 1000:a=SIN(i)*i/3+LOG(i):b%=(i*7)MOD 13:NEXT:GOTO 10",
    "graphics": "10 MODE 0\n20 MOVE RND*640,RND*400:DRAW RND*640,RND*400,RND*15:GOTO 20",
    "sound": "10 ENV 1,15,-1,1:ENT -1,2,3,1,2,-3,1\n"
    "20 FOR c=0 TO 2:SOUND 128+2^c,20+RND*300,20,15,1,1,RND*15:NEXT:GOTO 20",
    "disc": '10 MEMORY &3FFF:SAVE"data",b,&4000,&6000\n20 LOAD"data.bin":GOTO 20',
    "key": "10 CALL &BB18",
    "inkey": '10 WHILE INKEY$="":WEND',
}


def run(command: Command, script: str) -> None:
    done = scripts.run(command, script)
    if done.returncode:
        sys.exit(f"{command[0]} failed\n{done.stderr}")


def cost(command: Command, script: str) -> float:
    return timing.processor_seconds(lambda: run(command, script))


def speed(command: Command, seconds: int) -> float:
    return seconds / (cost(command, f"{START}wait {seconds}\n") - cost(command, START))


def instructions(command: Command, seconds: int) -> int:
    with temporary_folder() as work:
        profile = work / "profile"
        valgrind = ["valgrind", "--quiet", "--tool=callgrind", f"--callgrind-out-file={profile}"]
        run([*valgrind, *command], f"{START}wait {seconds}\n")
        return int(re.findall(r"^summary: (\d+)", profile.read_text(), re.MULTILINE)[0])


def count(command: Command) -> str:
    if not shutil.which("valgrind"):
        return "needs valgrind"
    each_second = (instructions(command, 40) - instructions(command, 20)) / 20
    return f"{each_second / 1e6:.1f} million"


def row(ours: Command, theirs: Command) -> str:
    """The emulators take turns, so that a host whose speed varies affects them alike."""
    rounds = []
    for _ in range(ROUNDS):
        headless = speed(ours, 400)
        peer = speed(theirs, 25) if theirs else float("nan")
        drawn = speed(ours + DRAWN, 150)
        rounds.append((peer, headless, headless / peer, drawn, drawn / peer))
    return " | ".join(f"{statistics.median(column):,.0f}" for column in zip(*rounds, strict=True))


def peak_megabytes(command: Command, script: str) -> float:
    with scripts.session(command) as session:
        session.obey(script)
        return session.peak_megabytes()


def start_up(command: Command) -> float:
    """The median time, by the clock, from starting the process to its end at `Ready`."""
    piped = [*command, "--script", "-"]
    script = scripts.UNTIL_READY.encode()
    return timing.median_seconds(lambda: subprocess.run(piped, input=script, check=True), 21)


def main() -> None:
    parser = arguments.parser(__doc__)
    parser.add_argument("workloads", nargs="*", metavar="WORKLOAD", help=", ".join(WORKLOADS))
    parser.add_argument("--roms")
    parser.add_argument("--no-mame", action="store_true")
    parser.add_argument("--count", action="store_true", help="the count alone")
    options = parser.parse_args()
    with temporary_folder() as work:
        roms = options.roms or work
        if not options.roms:
            gavial.export_roms(roms)
        ours = gavial.headless("--roms", roms)

        def with_program(name: str) -> Command:
            return [disc.write_listing(work / "bench.dsk", "BENCH", WORKLOADS[name].encode())]

        columns = [] if options.count else SPEED_COLUMNS
        print(" | ".join(["| workload", "host instructions", *columns]) + " |")
        print("|---|--:|" + "--:|" * len(columns))
        for name in options.workloads or WORKLOADS:
            media = with_program(name)
            cells = [name, count(ours + media)]
            if not options.count:
                theirs = [] if options.no_mame else mame.headless("--roms", roms, *media)
                cells.append(row(ours + media, theirs))
            print(f"| {' | '.join(cells)} |", flush=True)
        if not options.workloads and not options.count:
            print(f"\nFrom process start to Ready: {1000 * start_up(ours):.1f} ms")
            for name, seconds in (("minute", 60), ("day", 86400)):
                peak = peak_megabytes(ours + with_program("key"), f"{START}wait {seconds}\n")
                print(f"Peak memory after an emulated {name}: {peak:.1f} MB")
