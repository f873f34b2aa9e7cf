"""The labelled pages, the split by site, and each benchmark's own scoring."""

import hashlib
import importlib.util
import json
import lzma
import os
from collections import defaultdict
from collections.abc import Iterable, Mapping
from pathlib import Path
from typing import Any
from urllib.parse import urlsplit

ROOT = Path(__file__).resolve().parents[2]
SUITE = ROOT.parent / "shared" / "suites" / "content"
CACHE = Path(os.environ.get("TUREEN_CONTENT_CACHE", ROOT / "target" / "content"))
FIELDS = ("title", "author", "date")

Page = dict[str, Any]
Answers = Mapping[str, Mapping[str, Any]]

_spec = importlib.util.spec_from_file_location("score", SUITE / "score.py")
assert _spec and _spec.loader
rules = importlib.util.module_from_spec(_spec)
_spec.loader.exec_module(rules)


def unpacked() -> Path:
    """Both sets as one file, with a page on each line."""
    path = CACHE / "pages.jsonl"
    if not path.exists():
        CACHE.mkdir(parents=True, exist_ok=True)
        sets = (SUITE / f"{name}.jsonl.xz" for name in ("wcxb", "trafilatura"))
        write_whole(path, b"".join(lzma.decompress(it.read_bytes()) for it in sets))
    return path


def write_whole(path: Path, data: bytes) -> None:
    """An interrupted run must not leave half a file in the cache."""
    draft = path.with_suffix(".draft")
    draft.write_bytes(data)
    draft.replace(path)


def labels() -> list[Page]:
    """The pages without their HTML."""
    path = CACHE / "labels.json"
    if not path.exists():
        pages = [{**page, "html": None} for page in rules.read(str(unpacked()))]
        write_whole(path, json.dumps(pages).encode())
    return list(json.loads(path.read_bytes()))


def site_of(page: Page) -> str:
    """The registered domain, roughly. All the blogs of one host share templates, so are one site."""
    parts = (urlsplit(page["url"]).hostname or page["url"]).split(".")
    has_long_suffix = len(parts) > 2 and len(parts[-1]) == 2 and len(parts[-2]) <= 3
    return ".".join(parts[-3:] if has_long_suffix else parts[-2:])


def fold_of(page: Page, folds: int) -> int:
    return int.from_bytes(hashlib.sha256(site_of(page).encode()).digest()[:4]) % folds


def text_scores(pages: Iterable[Page], answers: Answers) -> dict[str, float]:
    """F1 on each set, on each page type, and on articles by runs of four words."""
    tallies = defaultdict(list)
    for page in pages:
        text, source = answers[page["id"]]["text"] or "", page["source"]
        tally = rules.tally(page, text)
        tallies[source, source].append(tally)
        if source == "wcxb":
            tallies[source, page["type"]].append(tally)
            if page["type"] == "article":
                runs = rules.tally({**page, "source": "runs"}, text)
                tallies["runs", "article, by runs"].append(runs)
    order = sorted(tallies, key=lambda it: (it[0] != it[1], -len(tallies[it]), it))
    return {name: rules.combine(rule, tallies[rule, name])[2] for rule, name in order}


def metadata_scores(pages: Iterable[Page], answers: Answers) -> dict[str, float]:
    """The share of right answers for each field, among the pages that have a label for it."""
    marks = defaultdict(list)
    for page in pages:
        for field in FIELDS:
            if page.get(field):
                is_right = rules.same(field, page[field], answers[page["id"]].get(field) or "")
                marks[field].append(is_right)
                marks[f"{field}, {page['source']}"].append(is_right)
    return {name: rules.mean(marks[name]) for name in sorted(marks)}


def print_table(columns: Mapping[str, Mapping[str, float]]) -> None:
    print("| |", " | ".join(columns), "|")
    print("| --- |" + " ---: |" * len(columns))
    for row in next(iter(columns.values())):
        print(
            f"| {row} |", " | ".join(f"{it[row]:.3f}" for it in columns.values()), "|", flush=True
        )
