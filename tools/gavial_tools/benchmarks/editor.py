"""Times the language server on a listing of 40 KB: from sending an edit to having its diagnostics.

For a peer, `gavial lint` is timed on the same text in the same run, from its start to its end.
"""

import json
import statistics
import subprocess
import time
from pathlib import Path
from typing import IO

from gavial_tools.shared import arguments, gavial, timing
from gavial_tools.shared.folders import temporary_folder

SIZE = 40_000
EDITS = 100


def listing() -> str:
    """Subroutines of a few dense lines each, with variables of their own."""
    lines: list[str] = []
    while sum(map(len, lines)) < SIZE:
        part = len(lines) // 4
        first = 100 * (part + 1)
        lines += [
            f"{first} REM Part {part}: move the piece, and show what it has scored so far\n",
            f'{first + 10} FOR i=1 TO 8:x{part}=x{part}+INT(RND*3):PRINT "Move number";i;"of the piece":NEXT\n',
            f"{first + 20} IF x{part}>9 THEN GOSUB {first + 100} ELSE LOCATE 1+x{part} MOD 40,2\n",
            f"{first + 30} RETURN\n",
        ]
    return "".join(lines)


def send(pipe: IO[bytes], method: str, parameters: object) -> None:
    body = json.dumps({"jsonrpc": "2.0", "method": method, "params": parameters}).encode()
    pipe.write(b"Content-Length: %d\r\n\r\n%s" % (len(body), body))
    pipe.flush()


def receive(pipe: IO[bytes]) -> bytes:
    length = int(pipe.readline().split(b":")[1])
    pipe.readline()
    return pipe.read(length)


def time_edits(path: Path, text: str) -> list[float]:
    times = []
    with subprocess.Popen(
        gavial.command("lsp"), stdin=subprocess.PIPE, stdout=subprocess.PIPE
    ) as server:
        assert server.stdin and server.stdout
        document = {"uri": path.as_uri()}
        send(server.stdin, "textDocument/didOpen", {"textDocument": {**document, "text": text}})
        receive(server.stdout)
        for edit in range(EDITS):
            change = {
                "textDocument": document,
                "contentChanges": [{"text": f"10 MODE {edit + 3}\n{text}"}],
            }
            began = time.perf_counter()
            send(server.stdin, "textDocument/didChange", change)
            reply = receive(server.stdout)
            times.append(time.perf_counter() - began)
            assert b"is given %d" % (edit + 3) in reply, reply
    return times


def main() -> None:
    arguments.parser(__doc__).parse_args()
    with temporary_folder() as folder:
        path, text = folder / "large.bas", listing()
        path.write_text(text)
        edits = time_edits(path, text)
        peer = timing.median_seconds(
            lambda: gavial.attempt("lint", "--format", "json", path), EDITS
        )
    median = statistics.median(edits)
    print(
        f"an edit in {len(text)} bytes: median {1000 * median:.1f} ms, slowest {1000 * max(edits):.1f} ms"
    )
    print(
        f"gavial lint: median {1000 * peer:.1f} ms, so an edit takes {median / peer:.2f} times as long"
    )
