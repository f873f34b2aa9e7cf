"""Times the sanitizer from Python against its peers: `sanitize.py PAGES_FOLDER [ROUNDS]`.

All three get one policy, nh3's default. Each page is a new `str` for each call, since Python keeps
the UTF-8 of one that has been asked for it. Making that UTF-8 is a large part of tureen's time, so
it is also timed on bytes. The figures are CPU time, the best of the rounds.
"""

import sys
import time
from collections.abc import Callable
from pathlib import Path
from typing import Any

import nh3
from turbohtml import clean

import tureen

COMMENT = (
    "<p>Made this on <b>Sunday</b> &amp; loved it! I used <em>twice</em> the leeks, as "
    '<a href="https://shop.example/leek" onclick="track()">this page</a> says.</p>'
    "<p>Would cook it again next week :-)</p>"
)
COMMENTS_PER_ROUND = 5000

FROM_BYTES = "tureen, from bytes"

Cleaner = Callable[[Any], str]


def cleaners() -> dict[str, Cleaner]:
    tags, schemes = nh3.ALLOWED_TAGS, nh3.ALLOWED_URL_SCHEMES
    attributes = {**nh3.ALLOWED_ATTRIBUTES, "*": {"lang", "title"}}
    turbo = clean.Policy(
        tags=frozenset(tags),
        attributes={name: frozenset(names) for name, names in attributes.items()},
        url_schemes=frozenset(schemes),
        on_disallowed_tag=clean.OnDisallowed.STRIP,
        remove_with_content=frozenset(nh3.CLEAN_CONTENT_TAGS),
    )
    policy = tureen.Policy(tags=tags, attributes=attributes, url_schemes=schemes)
    return {
        "tureen": policy.clean,
        FROM_BYTES: lambda page: tureen.sanitize(page, policy, encoding="utf-8"),
        "turbohtml": clean.Sanitizer(turbo).sanitize,
        "nh3": nh3.Cleaner(link_rel=None).clean,
    }


def seconds(cleaner: Cleaner, batch: list[bytes], takes_bytes: bool) -> float:
    texts = [page if takes_bytes else page.decode() for page in batch]
    start = time.process_time()
    for text in texts:
        cleaner(text)
    return time.process_time() - start


def race(title: str, batches: list[list[bytes]], rounds: int) -> None:
    tools = cleaners()
    best = {name: [float("inf")] * len(batches) for name in tools}
    for _ in range(rounds):
        for name, cleaner in tools.items():
            for index, batch in enumerate(batches):
                spent = seconds(cleaner, batch, takes_bytes=name == FROM_BYTES)
                best[name][index] = min(best[name][index], spent)
    size = sum(len(page) for batch in batches for page in batch)
    print(f"{title}\n\n| | MB/s | tureen is faster by |\n| --- | ---: | ---: |")
    for name, times in best.items():
        ratio = sum(times) / sum(best["tureen"])
        print(f"| {name} | {size / sum(times) / 1e6:.0f} | {ratio:.2f} |")
    print()


def main() -> None:
    folder, *rest = sys.argv[1:]
    rounds = int(rest[0]) if rest else 5
    paths = sorted(Path(folder).glob("*.htm*"))
    pages = [path.read_bytes().decode(errors="replace").encode() for path in paths]
    race(f"{len(pages)} pages", [[page] for page in pages], rounds)
    race(f"A comment of {len(COMMENT)} bytes", [[COMMENT.encode()] * COMMENTS_PER_ROUND], rounds)


if __name__ == "__main__":
    main()
