#!/usr/bin/env python3
"""Checks a BASIC program against Python, through `gavial run --headless --script -`.

Usage: drive.py [GAVIAL]
"""

import math
import random
import subprocess
import sys
import tempfile
from pathlib import Path

LISTING = """\
10 MODE 1:INPUT "Two numbers";a,b
20 WHILE b:r=a MOD b:a=b:b=r:WEND
30 PRINT "Divisor:";a:CALL &BB18:GOTO 10
"""


def check(cpc: "subprocess.Popen[str]") -> None:
    def tell(*commands: str) -> None:
        print(*commands, sep="\n", file=cpc.stdin, flush=True)

    def ask(command: str) -> str:
        tell(command)
        answer = cpc.stdout.readline() if cpc.stdout else ""
        if not answer:
            sys.exit("gavial has ended the run")
        return answer.rstrip("\n")

    numbers = random.Random(1)
    for _ in range(50):
        a, b = numbers.randrange(1, 1000), numbers.randrange(1, 1000)
        tell('until "Two numbers"', f'type "{a},{b}\\n"', 'until "Divisor"')
        if (found := int(ask("var a"))) != math.gcd(a, b):
            sys.exit(f"for {a} and {b}, BASIC has {found} and Python {math.gcd(a, b)}")
        tell("press SPACE", "wait 0.2")
    print(f"50 answers agree, in {ask('clock')} emulated seconds")


with tempfile.TemporaryDirectory() as folder:
    listing = Path(folder, "divisor.bas")
    listing.write_text(LISTING)
    gavial = sys.argv[1] if sys.argv[1:] else "gavial"
    command = [gavial, "run", "--headless", "--script", "-", str(listing)]
    with subprocess.Popen(
        command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True
    ) as process:
        check(process)
    sys.exit(process.returncode)
