"""Markdown and tables beside turbohtml, from Python and with the parse: `convert.py FOLDER`.

Each job reads every page as UTF-8 bytes. The jobs take turns, and each page counts its best round.
"""

import sys
import time
from collections.abc import Callable
from pathlib import Path
from typing import Any

import turbohtml

import tureen

ROUNDS = 7
ADDRESS = "https://site.example/a/b"


def theirs(page: bytes) -> Any:
    return turbohtml.parse(page, encoding="utf-8")


def ours(page: bytes) -> tureen.Document:
    return tureen.parse(page, encoding="utf-8")


JOBS: dict[tuple[str, str], Callable[[bytes], object]] = {
    ("parse", "turbohtml"): theirs,
    ("parse", "tureen"): ours,
    ("Markdown", "turbohtml"): lambda page: theirs(page).to_markdown(),
    ("Markdown", "tureen"): lambda page: ours(page).markdown(),
    ("Markdown", "tureen, resolving links"): lambda page: ours(page).markdown(base=ADDRESS),
    ("Markdown", "tureen, in chunks"): lambda page: ours(page).chunks(2000),
    ("tables", "turbohtml"): lambda page: theirs(page).tables(),
    ("tables", "tureen"): lambda page: [it.rows for it in ours(page).tables()],
}


def nanoseconds(job: Callable[[bytes], object], page: bytes) -> int:
    start = time.process_time_ns()
    job(page)
    return time.process_time_ns() - start


def main() -> None:
    paths = sorted(Path(sys.argv[1]).iterdir())
    pages = [str(tureen.parse(path.read_bytes())).encode() for path in paths]
    best = {name: [sys.maxsize] * len(pages) for name in JOBS}
    for _ in range(ROUNDS):
        for name, job in JOBS.items():
            best[name] = [min(it, nanoseconds(job, page)) for it, page in zip(best[name], pages)]
    size = sum(map(len, pages))
    print("| job | tool | MB/s | times turbohtml |\n| --- | --- | ---: | ---: |")
    for (kind, tool), times in best.items():
        ratio = sum(best[kind, "turbohtml"]) / sum(times)
        print(f"| {kind} | {tool} | {1000 * size / sum(times):.0f} | {ratio:.2f} |")


if __name__ == "__main__":
    main()
