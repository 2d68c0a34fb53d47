"""Judges a BASIC program by the text on its screen, for compare-roms."""

import re
from collections import Counter
from pathlib import Path

from gavial_tools.compare.looks import END_OF_SCREEN, STEPS, has_error, screens
from gavial_tools.compare.machines import Cpc
from gavial_tools.compare.programs import Program
from gavial_tools.shared.pictures import write_sheet
from gavial_tools.shared.scripts import quoted

STILL_SECONDS = 4
LATER = 0.74
SAME, DIFFERENT, MOVING, SHAPES = "same text", "different text", "moving", "letter shapes"
OUR_ERROR, HANG, NOT_COUNTED = "error only on ours", "hang", "error on genuine"

Looks = list[tuple[str, str]]


def script(program: Program, delay: float, shots: str | None) -> str:
    lines = program.start(delay)
    for step, (keys, seconds) in enumerate(STEPS):
        lines += [f"type {quoted(keys)}", f"wait {seconds}", "screen", END_OF_SCREEN]
        lines += [f"wait {STILL_SECONDS}", "screen", END_OF_SCREEN]
        lines += [f"screenshot {quoted(f'{shots}{step}.png')}"] if shots else []
        lines += [f"wait {delay}"]
    return "\n".join(lines) + "\n"


def looks(
    cpc: Cpc, disc: Path, program: Program, delay: float = 0.1, shots: str | None = None
) -> Looks:
    """Each step's two screens. A restart shows a banner, which differs by design, and is dropped."""
    printed = cpc.run(disc, script(program, delay, shots)).stdout
    printed = re.sub(r"(?m) +$", "", re.sub(r"[^\x00-\x7f]", " ", printed))
    printed = re.sub(r"(?m)^ (Amstrad|Gavial) .*\n(.*\n){4}(?= BASIC 1)", "", printed)
    texts = screens(printed)
    return list(zip(texts[::2], texts[1::2]))


def judge(genuine: Looks, later: Looks, ours: Looks) -> tuple[str, int]:
    """The verdict, and the step that shows it. Steps count until the program has ended."""
    if not genuine or has_error(genuine[0][1]):
        return NOT_COUNTED, 0
    verdict = MOVING
    for step, ((before, expected), (ours_before, found)) in enumerate(zip(genuine, ours)):
        if has_error(found) and not has_error(expected):
            return OUR_ERROR, step
        if before == expected == later[step][1]:
            if found != expected:
                hangs = ours_before != found or not found.strip()
                return HANG if hangs else DIFFERENT, step
            verdict = SAME
        if has_error(expected) or re.search(r"(?m)^Ready$", expected):
            break
    return verdict, 0


def compare(
    program: Program, disc: Path, machines: tuple[Cpc, Cpc, Cpc], work: Path, picture: Path | None
) -> str:
    """The machines have Amstrad's ROMs, those with our font, and ours."""
    genuine_cpc, control_cpc, our_cpc = machines
    genuine, ours = looks(genuine_cpc, disc, program), looks(our_cpc, disc, program)
    verdict, step = judge(genuine, genuine, ours)
    if verdict not in {NOT_COUNTED, MOVING}:
        verdict, step = judge(genuine, looks(genuine_cpc, disc, program, LATER), ours)
    if verdict in {DIFFERENT, HANG} and looks(control_cpc, disc, program)[step] != genuine[step]:
        verdict = SHAPES
    if picture and verdict in {DIFFERENT, OUR_ERROR, HANG, SHAPES}:
        for cpc, side in [(genuine_cpc, "genuine"), (our_cpc, "ours")]:
            looks(cpc, disc, program, shots=f"{work}/{side}")
        halves = [work / f"{side}{step}.png" for side in ["genuine", "ours"]]
        write_sheet(picture, halves, 2, "768x544")
    return verdict


def summarise(count: Counter[str]) -> bool:
    """Prints the result, and returns whether it is good enough."""
    counted = count.total() - count[NOT_COUNTED]
    still = count[SAME] + count[DIFFERENT] + count[HANG]
    clean = counted - count[OUR_ERROR]
    print(f"{clean} of {counted} run without error; {count[SAME]} of {still} show the same text")
    return counted > 0 and clean >= 0.98 * counted and count[SAME] >= 0.95 * still
