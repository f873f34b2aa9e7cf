"""Times the main text and the metadata beside the peers, with the parse included.

    python bench/python/content.py [FOLDER] [--rounds N] [--no-trafilatura]

The tools take turns on each page, and a page counts with the best CPU time of its rounds.
"""

import argparse
import time
from collections.abc import Callable
from importlib import import_module
from pathlib import Path

import tureen

Tool = Callable[[str], object]


def tureen_structured(html: str) -> object:
    found = tureen.parse(html).metadata
    return found.json_ld, found.microdata, found.open_graph, found.title, found.authors, found.date


def jobs(with_trafilatura: bool) -> dict[str, dict[str, Tool]]:
    turbohtml = import_module("turbohtml")
    main_text: dict[str, Tool] = {
        "tureen": lambda html: tureen.parse(html).main().text,
        "turbohtml, article()": lambda html: turbohtml.parse(html).article().text,
    }
    if with_trafilatura:
        main_text["trafilatura"] = import_module("trafilatura").extract
    metadata: dict[str, Tool] = {
        "tureen": tureen_structured,
        "turbohtml, structured_data()": lambda html: turbohtml.parse(html).structured_data(),
        "turbohtml, article()": lambda html: turbohtml.parse(html).article().title,
    }
    return {"main text": main_text, "metadata": metadata}


def seconds(tools: dict[str, Tool], pages: list[str], rounds: int) -> dict[str, float]:
    best = {name: [float("inf")] * len(pages) for name in tools}
    for _ in range(rounds):
        for index, page in enumerate(pages):
            for name, tool in tools.items():
                start = time.process_time()
                tool(page)
                best[name][index] = min(best[name][index], time.process_time() - start)
    return {name: sum(times) for name, times in best.items()}


def main() -> None:
    corpus = Path(__file__).resolve().parents[3] / "shared" / "corpus" / "pages"
    parser = argparse.ArgumentParser(description="Time the main text and the metadata.")
    parser.add_argument("folder", nargs="?", type=Path, default=corpus)
    parser.add_argument("--rounds", type=int, default=5)
    parser.add_argument("--no-trafilatura", action="store_true", help="it takes most of the time")
    arguments = parser.parse_args()
    files = sorted(arguments.folder.glob("*.htm*"))
    pages = [str(tureen.parse(file.read_bytes())) for file in files]
    if not pages:
        parser.error(f"{arguments.folder} has no pages")
    print("| job | tool | pages a second | time, with tureen's as 1 |")
    print("| --- | --- | ---: | ---: |")
    for job, tools in jobs(not arguments.no_trafilatura).items():
        times = seconds(tools, pages, arguments.rounds)
        for name, spent in times.items():
            print(f"| {job} | {name} | {len(pages) / spent:,.0f} | {spent / times['tureen']:.1f} |")


if __name__ == "__main__":
    main()
