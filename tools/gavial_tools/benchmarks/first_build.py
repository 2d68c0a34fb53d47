"""Times the README's first commands in a fresh clone: to the first game, then to the tests' start.

Each revision is given the command of its own README, and the first is what the others are compared
with. The default is the release 0.1.0 and HEAD. Crates are downloaded before the clock starts.
On a busy machine, trust the processor time more than the time by the clock.
"""

import re
import subprocess
from functools import partial
from pathlib import Path

from gavial_tools.shared import arguments, process, timing
from gavial_tools.shared.folders import PROJECT, temporary_folder

FIRST_RELEASE = "4e9ee35"
UNATTENDED = ["--headless", "--script", "-"]


def run_quietly(command: list[str], folder: Path) -> None:
    done = subprocess.run(command, cwd=folder, input="wait 1\n", capture_output=True, text=True)
    if done.returncode:
        raise SystemExit(f"{' '.join(command)} failed:\n{done.stderr}")


def clone(revision: str, folder: Path) -> None:
    name = process.output("git", "-C", PROJECT, "rev-parse", "--verify", revision)
    commit = name.decode().strip()
    subprocess.run(["git", "clone", "--quiet", "--no-checkout", PROJECT, folder], check=True)
    subprocess.run(["git", "checkout", "--quiet", "--detach", commit], cwd=folder, check=True)
    subprocess.run(["cargo", "fetch", "--quiet", "--locked"], cwd=folder, check=True)


def play_command(folder: Path) -> list[str]:
    found = re.search(r"^cargo run .*-- play\b", (folder / "README.md").read_text(), re.MULTILINE)
    if not found:
        raise SystemExit("the README has no command that plays a game")
    return found.group().split()


def main() -> None:
    parser = arguments.parser(__doc__)
    parser.add_argument("revisions", nargs="*", metavar="REVISION", default=[FIRST_RELEASE, "HEAD"])
    parser.add_argument("--no-tests", action="store_true", help="stop at the game")
    options = parser.parse_args()
    print("| revision | command | by the clock | processor time |\n|---|---|--:|--:|")
    firsts: dict[int, timing.Seconds] = {}
    for revision in options.revisions:
        with temporary_folder() as folder:
            clone(revision, folder)
            commands = [play_command(folder) + UNATTENDED]
            if not options.no_tests:
                commands.append(["cargo", "test", "--no-run"])
            for step, command in enumerate(commands):
                taken = timing.both(partial(run_quietly, command, folder))
                first = firsts.setdefault(step, taken)
                cells = [f"{it:.0f} s ({it / to:.0%})" for it, to in zip(taken, first, strict=True)]
                print(f"| {revision} | `{' '.join(command)}` | {' | '.join(cells)} |", flush=True)
