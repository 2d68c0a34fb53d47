"""Runs a script (see docs/scripts.md) on MAME's CPC, the independent emulator to compare with.

    mame-cpc --roms DIR [--model 464|664|6128] [MEDIA.dsk|.cdt|.wav] --script FILE|-

DIR holds cpc464.rom, cpc664.rom or cpc6128.rom (firmware then BASIC, 32 KB) and amsdos.rom:
Amstrad's, or the free set under the same names. Needs Debian's `mame`. A disc is copied first.
Exit status: 0, or 1 when an `until` or `expect` fails.
"""

import argparse
import re
import sys
import zlib
from pathlib import Path

from gavial_tools.mame.keys import keys_for
from gavial_tools.mame.machine import Cpc, Setup
from gavial_tools.shared import arguments, roms
from gavial_tools.shared.folders import temporary_folder


class Failed(Exception):
    """A script's check did not hold."""


def until(cpc: Cpc, text: str, seconds: float) -> None:
    deadline = cpc.clock() + seconds
    while not any(text in line for line in cpc.screen()):
        if cpc.clock() >= deadline:
            raise Failed(f"{text!r} is not on the screen:\n" + "\n".join(cpc.screen()).rstrip())
        cpc.wait(0.1)


def unquote(quoted: str) -> str:
    return re.sub(r"\\(.)", lambda m: "\n" if m[1] == "n" else m[1], quoted[1:-1])


def obey(cpc: Cpc, line: str) -> None:
    verb, *words = re.findall(r'"(?:\\.|[^"\\])*"|\S+', line)
    if verb == "type":
        for character in unquote(words[0]):
            cpc.press(keys_for(character))
    elif verb == "press":
        cpc.press(words[0].upper().split("+"))
    elif verb == "wait":
        cpc.wait(float(words[0]))
    elif verb == "until":
        until(cpc, unquote(words[0]), float(words[1]) if words[1:] else 60)
    elif verb == "expect":
        until(cpc, unquote(words[0]), 0)
    elif verb == "screen":
        print("\n".join(cpc.screen()))
    elif verb == "printer":
        print(cpc.ask("printer").decode().replace("\r", ""), end="")
    elif verb == "clock":
        print(f"{cpc.clock():.2f}")
    elif verb in ("peek", "crc"):
        start, length = (int(word.replace("&", "0x"), 0) for word in words)
        data = cpc.ask("ram")[start : start + length]
        print(data.hex() if verb == "peek" else f"{zlib.crc32(data):08x}")
    elif verb == "screenshot":
        cpc.ask(f"png {Path(unquote(words[0])).resolve()}")
    else:
        sys.exit(f"unknown script command: {line}")


def parse_arguments() -> argparse.Namespace:
    parser = arguments.parser(__doc__)
    parser.add_argument("media", nargs="?", type=Path)
    parser.add_argument("--roms", type=Path, required=True)
    parser.add_argument("--model", default="6128", choices=roms.MODELS)
    parser.add_argument("--script", type=argparse.FileType(), required=True)
    parser.add_argument("--drive-b", type=Path, metavar="DISC")
    parser.add_argument("--ignore-motor", action="store_true", help="the tape never stops")
    return parser.parse_args()


def setup_from(options: argparse.Namespace) -> Setup:
    discs, tape = {}, None
    if options.media and options.media.suffix.lower() == ".dsk":
        discs[1] = options.media
    else:
        tape = options.media
    if options.drive_b:
        discs[2] = options.drive_b
    return Setup(options.model, options.roms, discs, tape, options.ignore_motor)


def main() -> int:
    options = parse_arguments()
    with temporary_folder() as work:
        cpc = Cpc(setup_from(options), work)
        try:
            for line in map(str.strip, options.script):
                if line and not line.startswith("#"):
                    obey(cpc, line)
                    sys.stdout.flush()
        except Failed as failure:
            print(failure, file=sys.stderr)
            return 1
        finally:
            cpc.close()
    return 0
