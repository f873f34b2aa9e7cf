"""Runs a Python parser or minifier for the benchmark. `src/worker.rs` describes the protocol."""

import sys
import time
from collections.abc import Callable
from functools import partial
from pathlib import Path

import minify_html
import turbohtml
from selectolax.lexbor import LexborHTMLParser

Parse = Callable[[bytes], object]

PARSERS: dict[str, Parse] = {
    "selectolax": LexborHTMLParser,
    "turbohtml": partial(turbohtml.parse, encoding="utf-8"),
    "minify-html": lambda page: minify_html.minify(page.decode()),
}


def nanoseconds(parse: Parse, page: bytes) -> int:
    start = time.perf_counter_ns()
    parse(page)  # Nothing holds the tree, so it is freed on the clock.
    return time.perf_counter_ns() - start


def peak_kibibytes() -> int:
    status = Path("/proc/self/status").read_text()
    return int(status.partition("VmHWM:")[2].split()[0])


def main() -> None:
    parser, *paths = sys.argv[1:]
    parse = PARSERS[parser]
    pages = [Path(path).read_bytes() for path in paths]
    for request in sys.stdin:
        if request == "time\n":
            print(*[nanoseconds(parse, page) for page in pages], flush=True)
        else:
            parse(pages[0])
            print(peak_kibibytes(), flush=True)


if __name__ == "__main__":
    main()
