"""Shows what of the games neither `gavial check` nor basic/tests reaches. Fails for a whole line.

Arguments go to `gavial check`.
"""

import subprocess
import sys
from collections import defaultdict

from gavial_tools.shared import arguments, gavial
from gavial_tools.shared.folders import PROJECT, temporary_folder


def main() -> int:
    _, for_check = arguments.parser(__doc__).parse_known_args()
    # By listing, whether each line of it has run, and each statement of a line that has several.
    lines: dict[str, dict[int, bool]] = defaultdict(lambda: defaultdict(bool))
    statements: dict[str, dict[tuple[int, int], bool]] = defaultdict(lambda: defaultdict(bool))
    with temporary_folder() as folder:
        tracefile = folder / "lcov.info"
        for command in (["check", *for_check], ["test", str(PROJECT / "basic/tests")]):
            traced = gavial.command(*command, "--lcov", tracefile)
            if subprocess.run(traced, stdout=sys.stderr, check=False).returncode:
                return 1
            name = ""
            for record in tracefile.read_text().splitlines():
                kind, _, value = record.partition(":")
                fields = value.split(",")
                if kind == "SF":
                    name = value
                elif kind == "DA":
                    lines[name][int(fields[0])] |= fields[1] != "0"
                elif kind == "BRDA":
                    statements[name][int(fields[0]), int(fields[2])] |= fields[3] == "1"

    for name, rows in lines.items():
        text = (PROJECT / name).read_text(encoding="utf-8").splitlines()
        for row, has_run in rows.items():
            statements[name][row, 0] |= has_run
            missed = [
                str(at + 1) for (its, at), ran in statements[name].items() if its == row and not ran
            ]
            if missed:
                what = f"statement {', '.join(missed)}" if has_run else "the line"
                print(f"{name}:{row}: {what} never ran: {text[row - 1]}")
        ran = statements[name].values()
        print(f"{name}: {sum(rows.values())}/{len(rows)} lines, {sum(ran)}/{len(ran)} statements")
    return 0 if lines and all(all(rows.values()) for rows in lines.values()) else 1
