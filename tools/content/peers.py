"""What the other tools make of the labelled pages. Each version's answers are kept in the cache."""

import json
import subprocess
from collections.abc import Callable
from importlib.metadata import version
from pathlib import Path

import trafilatura
import turbohtml
from resiliparse.extract.html2text import extract_plain_text
from sets import CACHE, Answers, Page, labels, rules, unpacked, write_whole

Answer = dict[str, str | None]


def ask_trafilatura(page: Page) -> Answer:
    found = trafilatura.bare_extraction(
        page["html"], url=page["url"], include_comments=page["type"] == "forum", with_metadata=True
    )
    if found is None or isinstance(found, dict):
        return {"text": ""}
    text = f"{found.text or ''}\n{found.comments or ''}"
    return {"text": text, "title": found.title, "author": found.author, "date": found.date}


def ask_resiliparse(page: Page) -> Answer:
    return {"text": extract_plain_text(page["html"], main_content=True, alt_texts=False)}


def ask_turbohtml(page: Page) -> Answer:
    found = turbohtml.parse(page["html"]).article()
    return {"text": found.text, "title": found.title, "author": found.byline, "date": found.date}


def each_page(ask: Callable[[Page], Answer]) -> Callable[[], list[Answer]]:
    return lambda: [ask(page) for page in rules.read(str(unpacked()))]


def run_rs_trafilatura() -> list[Answer]:
    manifest = Path(__file__).with_name("rs-trafilatura") / "Cargo.toml"
    command = [
        "cargo",
        "run",
        "-q",
        f"--manifest-path={manifest}",
        f"--target-dir={CACHE / 'peer'}",
    ]
    with unpacked().open("rb") as pages:
        output = subprocess.run(command, stdin=pages, stdout=subprocess.PIPE, check=True).stdout
    return [json.loads(line) for line in output.splitlines()]


def answers() -> dict[str, Answers]:
    peers = {
        f"turbohtml {version('turbohtml')}": each_page(ask_turbohtml),
        f"resiliparse {version('resiliparse')}": each_page(ask_resiliparse),
        f"trafilatura {version('trafilatura')}": each_page(ask_trafilatura),
        "rs-trafilatura 0.2.2": run_rs_trafilatura,
    }
    ids = [page["id"] for page in labels()]
    found: dict[str, Answers] = {}
    for name, run in peers.items():
        path = CACHE / f"{name}.json"
        if not path.exists():
            write_whole(path, json.dumps(run()).encode())
        found[name] = dict(zip(ids, json.loads(path.read_bytes()), strict=True))
    return found
