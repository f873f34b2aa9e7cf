"""Runs every command on generated pages of sizes n and 10n, and fails if the work is not linear.

The work is the number of instructions, which Valgrind counts, so a busy machine gives the same
answer and small pages are enough.

Usage: python tools/growth/steps.py TUREEN [COMMAND]...
"""

from __future__ import annotations

import os
import re
import subprocess
import sys
import tempfile
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from pathlib import Path

from shapes import SHAPES, command_lines, page

# Above the depths and lengths at which limits and indexes set in, such as 64 levels of indent.
N = 70
# Linear work grows 10 times and quadratic work 100. Sorting and tables that double need the rest.
MOST_GROWTH = 16
# A difference of fewer instructions than this for each repeat is noise from the allocator.
LEAST_COST = 300
# The first page of a shape only pays for freeing the large one before it.
COUNTS = (2, 1, N, 10 * N)
# The selector that `find` prints for each match has a step for each level, up to 256. So on these
# its work is linear only at depths far above N, and is held to that bound instead.
DEEP_MATCHES = {("find", "nested-lists"), ("find", "nested-quotes")}
MOST_GROWTH_OF_DEEP_MATCHES = 60


def instructions(tureen: str, line: str, pages: list[Path]) -> list[int]:
    """The instructions for each page but the first and the last, which pay for the run itself.

    One process does them all, as starting Valgrind is slow.
    """
    with tempfile.TemporaryDirectory() as name:
        counts = Path(name, "counts")
        valgrind = [
            *("valgrind", "--tool=callgrind", f"--callgrind-out-file={counts}"),
            # A run opens nothing but its pages, so each dump holds the work on one of them.
            *("--dump-before=open", "--dump-line=no"),
        ]
        command = [*valgrind, tureen, *line.split(), "--jobs=1", *map(str, pages)]
        done = subprocess.run(
            command, stdout=subprocess.DEVNULL, stderr=subprocess.PIPE, check=False
        )
        dumps = sorted(Path(name).glob("counts.*"), key=lambda dump: int(dump.suffix[1:]))
        if done.returncode not in (0, 1, 2) or len(dumps) != len(pages):
            sys.exit(f"{line}: {len(dumps)} of {len(pages)} pages\n{done.stderr.decode()[-2000:]}")
        return [
            int(re.findall(r"^summary: (\d+)", it.read_text(), re.MULTILINE)[0]) for it in dumps[2:]
        ]


def faults(tureen: str, folder: Path, line: str) -> list[str]:
    pages = [folder / f"{shape}-{count}.html" for shape in SHAPES for count in COUNTS]
    counted = iter(
        instructions(tureen, line, [folder / "first.html", *pages, folder / "last.html"])
    )
    found = []
    for shape in SHAPES:
        _, fixed, small, large = (next(counted) for _ in COUNTS)
        growth = (large - fixed) / max(small - fixed, N * LEAST_COST)
        is_deep = (line.split()[0], shape) in DEEP_MATCHES
        if growth > (MOST_GROWTH_OF_DEEP_MATCHES if is_deep else MOST_GROWTH):
            found.append(f"{line}: {shape} costs {growth:.0f} times as much at 10n ({large:,})")
    return found


def main(tureen: str, *commands: str) -> int:
    lines = command_lines(tureen, commands)
    with tempfile.TemporaryDirectory() as name, ThreadPoolExecutor(os.cpu_count()) as pool:
        folder = Path(name)
        for end in ("first", "last"):
            (folder / f"{end}.html").write_text("".join(page(shape, 1) for shape in SHAPES))
        for shape in SHAPES:
            for count in COUNTS:
                (folder / f"{shape}-{count}.html").write_text(page(shape, count))
        found = []
        for line, some in zip(lines, pool.map(partial(faults, tureen, folder), lines), strict=True):
            print(*some or [f"{line}: linear on {len(SHAPES)} shapes"], sep="\n", flush=True)
            found += some
    return 1 if found else 0


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]))
