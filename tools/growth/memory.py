"""Measures the memory that a byte of a page can cost each command.

Usage: python tools/growth/memory.py TUREEN FOLDER_OF_REAL_PAGES [COMMAND]...
"""

from __future__ import annotations

import statistics
import subprocess
import sys
import tempfile
from pathlib import Path

from shapes import SHAPES, command_lines, page_of_size

SIZE = 300_000


def peak(tureen: str, line: str, page: Path) -> int:
    """The most resident memory, in bytes. A child of Python would count Python's own."""
    command = ["time", "--format=%M", tureen, *line.split(), str(page)]
    done = subprocess.run(command, stdout=subprocess.DEVNULL, stderr=subprocess.PIPE, check=False)
    return int(done.stderr.split()[-1]) * 1024


def main(tureen: str, real_folder: str, *commands: str) -> None:
    largest = sorted(Path(real_folder).glob("*.html"), key=lambda page: page.stat().st_size)[-5:]
    with tempfile.TemporaryDirectory() as name:
        empty = Path(name, "empty.html")
        empty.write_text("<p>x")
        generated = [Path(name, f"{shape}.html") for shape in SHAPES]
        for page in generated:
            page.write_text(page_of_size(page.stem, SIZE))
        print("| command | real pages, median | worst shape |\n| --- | ---: | --- |")
        for line in command_lines(tureen, commands):
            base = peak(tureen, line, empty)
            cost = {
                page: (peak(tureen, line, page) - base) / page.stat().st_size
                for page in generated + largest
            }
            worst = max(generated, key=cost.__getitem__)
            usual = statistics.median(cost[page] for page in largest)
            print(f"| `{line}` | {usual:.0f} | {cost[worst]:.0f} ({worst.stem}) |", flush=True)


if __name__ == "__main__":
    main(*sys.argv[1:])
