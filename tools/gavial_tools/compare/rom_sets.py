"""Runs every program in some folders on Amstrad's ROMs and on the free ones, with the same keys.

    compare-roms ROMS FOLDER... [--by text|pixels] [--kinds KIND...] [--pictures OUT]

ImageMagick is needed for --by pixels and for --pictures.

By text, it takes listings, tokenized files and the BASIC programs on discs. The verdicts are:

  same text           every look at which the genuine screen was still shows the same text on ours
  different text      some such look does not
  moving              the genuine screen never stood still, and ours gave no error
  letter shapes       it differs, and so it does on Amstrad's ROMs when they are given our font
  error only on ours
  hang                ours never stood still, or stood blank, where the genuine one ended or waited
  error on genuine    it fails there too, or cannot be put on a disc, and does not count

A screen is still if its text stays for 4 s, and is the same again when the genuine machine is given
the keys a little later: what depends on the clock or on chance cannot be compared. Only ASCII is text.

Exit status 1 if fewer than 98% run without error, or fewer than 95% of the still ones are the same.

By pixels, it takes the BASIC programs, binaries and boot sectors of discs, tapes and snapshots.
Amstrad's ROMs are given our font. The verdicts are:

  same pictures       at every look, one of our two pictures is one of theirs, to the pixel
  like pictures       or else has the same colours in the same amounts, within a fifth
  other pictures      at some look it has not. That may be a game at another point: see --pictures
  stopped on ours     with an error, a restart, or a snapshot that needs Amstrad's ROMs
  error on genuine    it fails or restarts there, and does not count

Exit status 1 if more than 1% stop on ours.
"""

import argparse
import re
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from gavial_tools.compare import by_pixels, by_text
from gavial_tools.compare.machines import Cpc, add_machine_flags, machines, with_our_font
from gavial_tools.compare.programs import BASIC, KINDS, LISTING, Program, programs
from gavial_tools.shared import arguments, gavial
from gavial_tools.shared.folders import temporary_folder

DEFAULT_KINDS = {"text": [LISTING, BASIC], "pixels": [kind for kind in KINDS if kind != LISTING]}


def medium_for(program: Program, cpc: Cpc, work: Path) -> Path | None:
    """A listing is put on a disc, if it can be."""
    if program.kind != LISTING:
        return program.source
    disc, copy = work / "one.dsk", work / "one.bas"
    copy.write_bytes(program.source.read_bytes())
    built = gavial.attempt("build", "--model", cpc.model, copy, "-o", disc)
    return None if built.returncode else disc


def compare(program: Program, options: argparse.Namespace, our_font: Cpc) -> str:
    genuine, ours = machines(options)
    title = re.sub(r"[^\w.-]+", "_", program.title)[-80:]
    picture = options.pictures and options.pictures / f"{title}.png"
    with temporary_folder() as work:
        medium = medium_for(program, ours, work)
        if medium is None:
            return by_text.NOT_COUNTED
        if options.by == "pixels":
            return by_pixels.compare(program, medium, (our_font, ours), work, picture)
        return by_text.compare(program, medium, (genuine, our_font, ours), work, picture)


def parse_arguments() -> argparse.Namespace:
    parser = arguments.parser(__doc__)
    add_machine_flags(parser)
    parser.add_argument("folders", type=Path, nargs="+")
    parser.add_argument("--by", choices=DEFAULT_KINDS, default="text")
    parser.add_argument("--kinds", choices=KINDS, nargs="+")
    parser.add_argument("--pictures", type=Path, help="for the differences: genuine comes first")
    parser.add_argument("--only", default="", help="a regular expression for the programs' titles")
    parser.add_argument("--jobs", type=int, default=2)
    return parser.parse_args()


def main() -> int:
    options = parse_arguments()
    if options.pictures:
        options.pictures.mkdir(parents=True, exist_ok=True)
    kinds = options.kinds or DEFAULT_KINDS[options.by]
    found = programs(options.folders)
    chosen = [it for it in found if it.kind in kinds and re.search(options.only, it.title)]
    count: Counter[str] = Counter()
    with temporary_folder() as roms, ThreadPoolExecutor(options.jobs) as pool:
        our_font = with_our_font(*machines(options), roms)
        verdicts = pool.map(lambda it: compare(it, options, our_font), chosen)
        for program, verdict in zip(chosen, verdicts):
            count[verdict] += 1
            print(f"{verdict:19} {program.kind:9} {program.title}", flush=True)
    print(", ".join(f"{number} {verdict}" for verdict, number in count.most_common()))
    method = by_pixels if options.by == "pixels" else by_text
    return int(not method.summarise(count))
