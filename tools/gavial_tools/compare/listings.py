"""Compares gavial with Amstrad's BASIC on a folder of other people's files, and prints the counts.

    compare-listings --roms DIR [--model 464] FOLDER

FOLDER/listing holds listings, FOLDER/tokenized programs and FOLDER/dsk discs.
- Each listing is tokenized, and loaded as ASCII by the ROM. The bytes must be the same, or the ROM
  must fail on a listing that gavial refuses.
- Each tokenized program is listed, tokenized and listed again. The two texts must be the same.
- Each statement on which lint reports an error is run by the ROM, which must stop with an error.
Exit status: 1 if anything differs.
"""

import json
import re
import subprocess
from collections import Counter
from pathlib import Path
from typing import Any

from gavial_tools.compare.machines import Cpc
from gavial_tools.shared import arguments, gavial
from gavial_tools.shared.disc import ascii_file, image_of
from gavial_tools.shared.folders import files_under, temporary_folder

LOAD_FAILURE = re.compile(
    "Line too long|Direct command found|Line does not exist|Memory full|Syntax error"
)
STATEMENT_END = re.compile(r'"[^"]*"?|(:|(?<![a-z])(?:THEN|ELSE)(?![a-z0-9.]))', re.IGNORECASE)
# What the ROM may say of a statement that has such a fault, where that can be run by itself.
RUN_FAILURE = re.compile(
    "(Syntax error|Type mismatch|Operand missing|Line does not exist|Unknown user function"
    r"|NEXT missing|WEND missing|Unexpected NEXT|Unexpected WEND) in \d+"
)


class Comparison:
    def __init__(self, roms: Path, model: str, scratch: Path) -> None:
        self.roms, self.model, self.scratch = roms, model, scratch
        self.counts: Counter[str] = Counter()
        self.has_differed = False

    def differs(self, what: str, name: object, detail: object) -> None:
        self.counts[what] += 1
        self.has_differed = True
        print(f"{what}: {name}: {detail}")

    def file(self, name: str, content: bytes) -> Path:
        (self.scratch / name).write_bytes(content)
        return self.scratch / name

    def tokenize(self, path: Path, *flags: str) -> subprocess.CompletedProcess[bytes]:
        return gavial.attempt("tokenize", "--model", self.model, path, "-o", "/dev/stdout", *flags)

    def machine(self, stored: bytes, script: str) -> str:
        """What the script prints, once the ROM has loaded the file."""
        disc = self.file("a.dsk", image_of({"A.BAS": stored}))
        script = 'until "Ready"\ntype "MODE 2:LOAD\\"A\\n"\nuntil "Ready" 2000\n' + script
        result = Cpc(self.model, self.roms).run(disc, script)
        return result.stdout + result.stderr

    def ascii_form(self, path: Path) -> bytes:
        """In CRLF and the CPC's characters. Only a file in Unicode needs gavial's table for that."""
        text = path.read_bytes()
        if len(text) > 128 and 0 < sum(text[:67]) == int.from_bytes(text[67:69], "little"):
            text = text[128 : 128 + int.from_bytes(text[64:67], "little")]
        text = text.partition(b"\x1a")[0].rstrip(b"\0").removeprefix(b"\xef\xbb\xbf")
        try:
            for character in {it for it in text.decode() if not it.isascii()}:
                stored = self.tokenize(
                    self.file("c.bas", f"1 '{character}".encode()), "--raw"
                ).stdout
                text = text.replace(character.encode(), b"\0" + stored[6:-3].hex().encode() + b"\0")
            text = re.sub(b"\0([0-9a-f]*)\0", lambda it: bytes.fromhex(it[1].decode()), text)
        except UnicodeDecodeError:
            pass
        return ascii_file(text)

    def listing(self, path: Path) -> None:
        ours, text = self.tokenize(path, "--raw"), self.ascii_form(path)
        if b"[unnumbered]" in ours.stderr and ours.returncode == 0:
            self.counts[
                "listings with unnumbered lines, left out with a warning and also for the ROM"
            ] += 1
            text = re.sub(rb"(?m)^(?![ \t]*\d).*\n", b"", text)
        if b"[line-feed]" in ours.stderr:
            for finding in self.lint(path):
                if finding["code"] == "line-feed":
                    ends = [it.start() for it in re.finditer(b"\r?\n", text)]
                    at = ends[finding["line"] - 1]
                    text = text[:at] + text[at + 1 :]
        memory, _, screen = self.machine(
            text, f"peek &170 {len(ours.stdout) or 1}\nscreen\n"
        ).partition("\n")
        failure = LOAD_FAILURE.search(screen)
        cause = re.search(r"error\[(.*?)\]", ours.stderr.decode())
        if ours.returncode == 0 and memory == ours.stdout.hex():
            self.counts["listings with the ROM's bytes"] += 1
        elif cause and failure:
            self.counts[f"listings refused ({cause[1]}), on which the ROM says {failure[0]}"] += 1
        elif cause and cause[1] == "character":
            self.counts["listings refused for a character that the CPC lacks"] += 1
        else:
            self.differs("listings that differ", path, (cause, failure))
        if ours.returncode == 0:
            self.errors(path, path)

    def program(self, name: object, path: Path) -> None:
        first = gavial.attempt("list", "--model", self.model, path)
        text = self.file("first.bas", first.stdout)
        again = self.tokenize(text)
        second = gavial.attempt("list", "--model", self.model, self.file("again.bas", again.stdout))
        if first.returncode and isinstance(name, str):
            self.counts["files on discs that are marked as BASIC and hold none"] += 1
            print(f"not a program: {name}")
        elif first.returncode:
            self.differs("programs that cannot be listed", name, first.stderr.decode()[:200])
        elif again.returncode or first.stdout != second.stdout:
            self.differs("programs that do not survive", name, again.stderr.decode()[:400])
        else:
            self.counts["programs that survive list and tokenize"] += 1
            self.counts["programs of those that need an escape"] += b"\\{" in first.stdout
            self.errors(name, text)

    def lint(self, path: Path) -> Any:
        return json.loads(
            gavial.attempt("lint", "--model", self.model, "--format", "json", path).stdout
        )

    def errors(self, name: object, path: Path) -> None:
        """Runs each faulty statement from its start, with the rest of the program around it."""
        errors = [it for it in self.lint(path) if it["severity"] == "error"]
        self.counts["programs in which lint finds no error"] += not errors
        rows = re.split("\r\n|\r|\n", path.read_bytes().decode("utf-8-sig", "replace"))
        program = (
            gavial.attempt("list", "--model", self.model, path).stdout.decode() if errors else ""
        )
        for error in errors:
            row = rows[error["line"] - 1]
            number = re.match(r"\s*(\d+)", row)
            if not number or error["code"] == "too-large":
                continue
            ends = [
                it.end()
                for it in STATEMENT_END.finditer(row)
                if it[1] and it.end() < error["column"]
            ]
            statement = re.sub(r"^\s*(?=\d)", "GOTO ", row[max([number.end(), *ends]) :])
            if error["code"] == "missing-line":
                statement = "GOTO " + row[error["column"] - 1 : error["end_column"] - 1]
            types = "".join(
                f"{it}:" for it in re.findall(r"DEF(?:INT|STR) [a-zA-Z ,-]+", program)[:4]
            )
            changed = self.file(
                "changed.bas", f"{program}{number[1]} {types}{statement}\n".encode()
            )
            screen = self.machine(
                self.tokenize(changed).stdout, f'type "RUN {number[1]}\\n"\nwait 5\nscreen\n'
            )
            if "Improper argument" in screen and not RUN_FAILURE.search(screen):
                self.counts[
                    "lint errors before which the ROM stops, for want of the variables' values"
                ] += 1
            elif RUN_FAILURE.search(screen):
                self.counts[f"lint errors on which the ROM stops ({error['code']})"] += 1
            else:
                detail = (error["message"], row, " ".join(screen.split())[:100])
                self.differs("lint errors on which the ROM was not seen to stop", name, detail)

    def disc(self, path: Path) -> None:
        for row in gavial.attempt("disc", "ls", path).stdout.decode().splitlines():
            if re.search(r"\d  BASIC(?!.*damaged)", row):
                name = row[:12].rstrip()
                gavial.attempt(
                    "disc", "get", "--keep-header", "-o", self.scratch / "got.bas", "--", path, name
                )
                self.program(f"{path}:{name}", self.scratch / "got.bas")


def main() -> int:
    parser = arguments.parser(__doc__)
    parser.add_argument("--roms", type=Path, required=True)
    parser.add_argument("--model", default="6128")
    parser.add_argument("folder", type=Path)
    options = parser.parse_args()
    with temporary_folder() as scratch:
        comparison = Comparison(options.roms, options.model, scratch)
        for path in files_under(options.folder / "listing"):
            comparison.listing(path)
        for path in files_under(options.folder / "tokenized"):
            comparison.program(path, path)
        for path in files_under(options.folder / "dsk"):
            comparison.disc(path)
    for what, count in sorted(comparison.counts.items()):
        print(f"{count:5} {what}")
    return int(comparison.has_differed)
