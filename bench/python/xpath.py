"""XPath on parsed pages, beside turbohtml and lxml: `xpath.py FOLDER [ROUNDS]`.

The tools take turns on each page, and the least CPU time of the rounds counts. A page counts for a
query only if all the tools find as many results, since their trees differ.
"""

import sys
import time
from pathlib import Path
from statistics import geometric_mean
from typing import Any

import lxml.html  # type: ignore[import-untyped]
import turbohtml

import tureen

QUERIES = [
    "//a",
    "//a/@href",
    "//p//text()",
    "//div[@class='content']//a",
    "//*[contains(concat(' ', normalize-space(@class), ' '), ' active ')]",
    "//a[contains(., 'a')]",
    "//ul/li[1]/a",
    "//div[.//img]",
    "//a[not(ancestor::nav)]",
    "//h2/following-sibling::p[1]",
    "count(//*)",
    "normalize-space(//title)",
]
PARSERS: dict[str, Any] = {
    "tureen": tureen.parse,
    "turbohtml": turbohtml.parse,
    "lxml": lambda text: lxml.html.document_fromstring(
        text.encode(), lxml.html.HTMLParser(encoding="utf-8")
    ),
}


def size(result: object) -> object:
    return len(result) if isinstance(result, list) else result


def nanoseconds(document: Any, query: str) -> int:
    start = time.process_time_ns()
    document.xpath(query)  # Nothing holds the result, so it is freed on the clock.
    return time.process_time_ns() - start


def main() -> None:
    rounds = int(sys.argv[2]) if len(sys.argv) > 2 else 5
    totals = {query: dict.fromkeys(["pages", "bytes", *PARSERS], 0) for query in QUERIES}
    for path in sorted(Path(sys.argv[1]).glob("*.htm*")):
        text = str(tureen.parse_file(path))
        documents = [parse(text) for parse in PARSERS.values()]
        for query, total in totals.items():
            if len({size(document.xpath(query)) for document in documents}) > 1:
                continue
            times = [[nanoseconds(it, query) for it in documents] for _ in range(rounds)]
            for tool, spent in zip(PARSERS, zip(*times, strict=True), strict=True):
                total[tool] += min(spent)
            total["pages"] += 1
            total["bytes"] += len(text.encode())

    print(
        "| query | pages |", " | ".join(f"{tool} MB/s" for tool in PARSERS), "| times turbohtml |"
    )
    print("| --- " * (len(PARSERS) + 3) + "|")
    ratios = []
    for query, total in totals.items():
        speeds = " | ".join(f"{1000 * total['bytes'] / total[tool]:,.0f}" for tool in PARSERS)
        ratios.append(total["turbohtml"] / total["tureen"])
        print(f"| `{query}` | {total['pages']} | {speeds} | {ratios[-1]:.1f} |")
    print(f"\n{geometric_mean(ratios):.1f} times as fast as turbohtml, by the geometric mean")


if __name__ == "__main__":
    main()
