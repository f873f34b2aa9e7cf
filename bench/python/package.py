"""The worker for the `python` section: `package.py JOB TOOL FILE...`.

It answers each line of input with the nanoseconds that each file took, or for threads all of them.
"""

import sys
import time
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import Any

import turbohtml
from selectolax.lexbor import LexborHTMLParser

import tureen

# Threads go through the pages several times, so that starting and ending count for little.
PASSES = 10

PARSE_BYTES: dict[str, Callable[[bytes], Any]] = {
    "tureen": tureen.parse,
    "selectolax": LexborHTMLParser,
    "turbohtml": lambda page: turbohtml.parse(page, encoding="utf-8"),
}
PARSE_STR: dict[str, Callable[[str], Any]] = {
    "tureen": tureen.parse,
    "selectolax": LexborHTMLParser,
    "turbohtml": turbohtml.parse,
}
HREFS: dict[str, Callable[[Any], list[str]]] = {
    "tureen": lambda document: [a["href"] for a in document.select("a[href]")],
    "selectolax": lambda document: [a.attrs["href"] for a in document.css("a[href]")],
    "turbohtml": lambda document: [a.attrs["href"] for a in document.select("a[href]")],
}


def nanoseconds(work: Callable[[Any], object], argument: object) -> int:
    start = time.perf_counter_ns()
    work(argument)  # Nothing holds the result, so it is freed on the clock.
    return time.perf_counter_ns() - start


def time_threads(count: int, pages: list[bytes]) -> int:
    queue = iter(pages * PASSES)

    def drain(_: int) -> None:
        for page in queue:
            tureen.parse(page)

    with ThreadPoolExecutor(count) as pool:
        return nanoseconds(lambda threads: list(pool.map(drain, threads)), range(count)) // PASSES


def time_round(job: str, tool: str, pages: list[bytes]) -> list[int]:
    if job == "threads":
        return [time_threads(int(tool), pages)]
    if job == "str":
        # A new `str` each time, since Python keeps the UTF-8 of one that has been asked for it.
        return [nanoseconds(PARSE_STR[tool], page.decode()) for page in pages]
    parse, hrefs = PARSE_BYTES[tool], HREFS[tool]
    work = parse if job == "bytes" else lambda page: hrefs(parse(page))
    return [nanoseconds(work, page) for page in pages]


def main() -> None:
    job, tool, *paths = sys.argv[1:]
    pages = [Path(path).read_bytes() for path in paths]
    for _ in sys.stdin:
        print(*time_round(job, tool, pages), flush=True)


if __name__ == "__main__":
    main()
