"""Runs .case files (see tests/conformance/README.md) on an emulator and compares with the recorded output.

    conformance --with 'gavial run --headless' [PATH...]
    conformance --with 'mame-cpc --roms DIR' [--record] [PATH...]

The command gets `--model M DISC --script FILE` appended. PATH is a case or a folder of them.
"""

import difflib
import re
import signal
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from gavial_tools.shared import arguments, disc, scripts
from gavial_tools.shared.folders import PROJECT, temporary_folder
from gavial_tools.shared.process import Command

SECTION = re.compile(r"^--- (.+)\n", re.MULTILINE)
LIMIT_SECONDS = 300
RUN_LISTING = (
    'type "MODE 2:RUN\\"CASE\\n"\nwait 0.5\nuntil "Ready" 300\nwait 0.2\nscreen\nprinter\n'
)


def tidy(output: str) -> str:
    """Drops what is no difference: trailing blanks, blank rows past the first, which non-ASCII glyph."""
    lines = (re.sub(r"[^\x00-\x7f]", "¿", line.rstrip()) for line in output.split("\n"))
    return re.sub(r"\n{3,}", "\n\n", "\n".join(lines)).rstrip("\n") + "\n"


def run(path: Path, emulator: Command, record: bool) -> str:
    """What is wrong with the case, or nothing."""
    text = path.read_text()
    _, *parts = SECTION.split(text)
    sections = dict(zip(parts[::2], parts[1::2]))
    files = {
        "CASE.BAS" if name == "listing" else name.removeprefix("file "): disc.ascii_file(
            body.encode()
        )
        for name, body in sections.items()
        if name == "listing" or name.startswith("file ")
    }
    model = sections.get("model", "6128").strip()
    script = scripts.UNTIL_READY + sections.get("script", RUN_LISTING)
    with temporary_folder() as work:
        image = work / "case.dsk"
        image.write_bytes(disc.image_of(files))
        result = scripts.run([*emulator, "--model", model, image], script, LIMIT_SECONDS)
    if result.returncode == -signal.SIGKILL:
        return f"no answer in {LIMIT_SECONDS} s\n"
    if result.returncode:
        return f"exit status {result.returncode}\n{result.stderr}\n"
    output = tidy(result.stdout)
    if record:
        path.write_text(f"{text.partition('--- output')[0]}--- output\n{output}")
        return ""
    if not sections.get("output", "").strip():
        return "no recorded output\n"
    expected = tidy(sections["output"])
    return "".join(
        difflib.unified_diff(
            expected.splitlines(True), output.splitlines(True), "recorded", "now", n=1
        )
    )


def main() -> int:
    parser = arguments.parser(__doc__)
    parser.add_argument("paths", nargs="*", type=Path, default=[PROJECT / "tests/conformance"])
    arguments.add_emulator(parser)
    parser.add_argument("--record", action="store_true", help="rewrite each case's output section")
    options = parser.parse_args()
    cases = sorted(
        case
        for path in options.paths
        for case in (path.rglob("*.case") if path.is_dir() else [path])
    )
    failed = 0
    with ThreadPoolExecutor(2) as pool:
        for case, fault in zip(
            cases, pool.map(lambda case: run(case, options.command, options.record), cases)
        ):
            if fault:
                failed += 1
                print(f"FAIL {case.parent.name}/{case.stem}\n{fault}", flush=True)
    print(f"{len(cases) - failed} passed, {failed} failed")
    return 1 if failed or not cases else 0
