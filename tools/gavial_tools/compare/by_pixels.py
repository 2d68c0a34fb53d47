"""Judges a program by its pictures, for compare-roms."""

import re
from collections import Counter
from dataclasses import dataclass
from pathlib import Path

from gavial_tools.compare.looks import END_OF_SCREEN, STEPS, has_error, screens
from gavial_tools.compare.machines import Cpc
from gavial_tools.compare.programs import Program
from gavial_tools.shared.pictures import ColourCounts, colour_counts, write_sheet
from gavial_tools.shared.scripts import quoted

SAME, ALIKE, DIFFERENT = "same pictures", "like pictures", "other pictures"
STOPPED, NOT_COUNTED = "stopped on ours", "error on genuine"
# The seconds before each of a look's pictures. They are out of step with flashing inks.
PAUSES = [0.02, 1.3]
LEAST_LIKENESS = 0.8
BANNER = re.compile(r"(?m)^ (Amstrad|Gavial) \d+K")


@dataclass(frozen=True)
class Look:
    text: str
    pictures: list[Path]

    def has_restarted(self) -> bool:
        return bool(BANNER.search(self.text))


def looks(cpc: Cpc, medium: Path, program: Program, folder: Path) -> list[Look]:
    """One for each step, or fewer if the run fails."""
    folder.mkdir()
    lines, pictures = program.start(0.1), []
    for step, (keys, seconds) in enumerate(STEPS):
        lines += [f"type {quoted(keys)}", f"wait {seconds}"]
        pictures.append([folder / f"{step}-{number}.png" for number in range(len(PAUSES))])
        for pause, picture in zip(PAUSES, pictures[-1]):
            lines += [f"wait {pause}", f"screenshot {quoted(str(picture))}"]
        lines += ["screen", END_OF_SCREEN]
    printed = cpc.run(medium, "\n".join(lines) + "\n").stdout
    return [Look(*pair) for pair in zip(screens(printed), pictures)]


def likeness(one: ColourCounts, other: ColourCounts) -> float:
    """How far two pictures have the same amounts of each colour, the background aside."""
    background = one.most_common(1)[0][0]
    shared, either = one & other, one | other
    del shared[background], either[background]
    return shared.total() / either.total() if either else 1


def judge_look(genuine: Look, ours: Look) -> str:
    if {it.read_bytes() for it in genuine.pictures} & {it.read_bytes() for it in ours.pictures}:
        return SAME
    counts = colour_counts(genuine.pictures + ours.pictures)
    pairs = ((one, other) for one in counts[: len(PAUSES)] for other in counts[len(PAUSES) :])
    return ALIKE if any(likeness(*pair) >= LEAST_LIKENESS for pair in pairs) else DIFFERENT


def judge(genuine: list[Look], ours: list[Look]) -> str:
    """Steps count until the program has failed or restarted the genuine machine."""
    if not genuine or has_error(genuine[0].text) or genuine[0].has_restarted():
        return NOT_COUNTED
    if len(ours) < len(genuine):
        return STOPPED
    verdicts = set()
    for expected, found in zip(genuine, ours):
        if expected.has_restarted() or has_error(expected.text):
            break
        if found.has_restarted() or has_error(found.text):
            return STOPPED
        verdicts.add(judge_look(expected, found))
    return next(it for it in (DIFFERENT, ALIKE, SAME) if it in verdicts)


def compare(
    program: Program, medium: Path, pair: tuple[Cpc, Cpc], work: Path, sheet: Path | None
) -> str:
    """The first machine has Amstrad's ROMs with our font. The sheet shows its looks above ours."""
    genuine = looks(pair[0], medium, program, work / "genuine")
    ours = looks(pair[1], medium, program, work / "ours")
    verdict = judge(genuine, ours)
    if sheet and verdict in {DIFFERENT, STOPPED}:
        tiles = [look.pictures[0] for look in genuine + ours]
        write_sheet(sheet, tiles, len(genuine), "384x272")
    return verdict


def summarise(count: Counter[str]) -> bool:
    """Prints the result, and returns whether it is good enough."""
    counted = count.total() - count[NOT_COUNTED]
    print(
        f"{counted - count[STOPPED]} of {counted} run on; {count[DIFFERENT]} of those need a look"
    )
    return counted > 0 and count[STOPPED] <= 0.01 * counted
