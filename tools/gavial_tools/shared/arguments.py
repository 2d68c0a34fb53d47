"""What the tools' command lines have in common."""

import argparse
import shlex


def parser(description: str | None) -> argparse.ArgumentParser:
    """Its help is the tool's docstring, with the lines as they are written."""
    return argparse.ArgumentParser(
        description=description, formatter_class=argparse.RawTextHelpFormatter
    )


def add_emulator(parser: argparse.ArgumentParser) -> None:
    """Adds --with, for a tool that can run on any emulator that takes gavial's scripts."""
    parser.add_argument(
        "--with", dest="command", type=shlex.split, required=True, help="the emulator's command"
    )
