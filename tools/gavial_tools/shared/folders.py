"""The project's folders, and temporary ones."""

import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

TOOLS = Path(__file__).resolve().parents[2]
PROJECT = TOOLS.parent


@contextmanager
def temporary_folder() -> Iterator[Path]:
    with tempfile.TemporaryDirectory() as name:
        yield Path(name)


def files_under(folder: Path) -> list[Path]:
    """At any depth, in order of name."""
    return sorted(path for path in folder.rglob("*") if path.is_file())
