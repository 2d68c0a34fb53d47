"""Times the debugger after an emulated hour of a busy program, and measures its memory.

The peer is the same hour under `gavial run`, in the same run. Memory is read from /proc, so this
needs Linux.
"""

import statistics

from gavial_tools.shared import arguments, gavial, scripts, timing
from gavial_tools.shared.folders import temporary_folder
from gavial_tools.shared.scripts import Session

MINUTES = 60
STEPS = 200
LISTING = """\
10 DIM board(8,8):start=1
20 x=1+INT(RND*8):y=1+INT(RND*8):GOSUB 100
30 IF INKEY$<>"" THEN keys=keys+1:OPENOUT "score":PRINT#9,keys:CLOSEOUT
40 GOTO 20
100 board(x,y)=1-board(x,y):LOCATE x,y:PRINT CHR$(48+board(x,y));
110 RETURN
"""
# A key each minute, at which the program writes to its disc.
HOUR = f"repeat {MINUTES}\npress a\nwait 59.88\nend"


def seconds(run: Session, commands: str) -> float:
    return timing.seconds(lambda: run.obey(commands))


def report_steps(name: str, run: Session) -> None:
    times = [1000 * seconds(run, "back") for _ in range(STEPS)]
    print(
        f"{name}: median {statistics.median(times):.1f} ms, slowest of {STEPS} {max(times):.1f} ms"
    )


def report_debugger(run: Session, peer: float) -> None:
    """`peer` is the seconds that the hour takes with no debugger."""
    debugged = seconds(run, f"step\n{HOUR}")
    print(f"the hour under the debugger: {debugged / peer:.2f} times as long")
    report_steps("a step back at its end", run)
    print(f"back to the last key, a minute before: {seconds(run, 'back change keys'):.2f} s")
    middle = seconds(run, f"back line 30:2 if keys={MINUTES // 2}")
    print(f"back by half the hour: {middle / peer:.2f} times the hour with no debugger")
    report_steps("a step back there", run)
    slow = seconds(run, "break code &9000\nbreak change keys if keys>31\ncontinue 100")
    print(f"a minute with a breakpoint on machine code: {slow * MINUTES / peer:.1f} times as long")
    print(f"the most memory, of the whole process: {run.peak_megabytes():.0f} MB")


def main() -> None:
    arguments.parser(__doc__).parse_args()
    with temporary_folder() as folder:
        listing = folder / "busy.bas"
        listing.write_text(LISTING)
        with scripts.session(gavial.headless(listing)) as plain:
            peer = seconds(plain, HOUR)
            print(f"the hour with no debugger: {peer:.1f} s, {plain.peak_megabytes():.0f} MB")
        with scripts.session(gavial.headless(listing)) as run:
            report_debugger(run, peer)
