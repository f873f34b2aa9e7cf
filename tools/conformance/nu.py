"""Scores `check --enable conformance` against the Nu Html Checker's tests and its corpus messages.

    python tools/conformance/nu.py TUREEN            the scores; fails if one is under its floor
    python tools/conformance/nu.py TUREEN --misses   and each case that we get wrong
    python tools/conformance/nu.py TUREEN --codes    our codes beside each kind of Nu's messages
    python tools/conformance/nu.py TUREEN --corpus   where we and Nu differ on the corpus

`--only REGEX` keeps the cases whose name or kind matches, and `--html` prints the misses' markup.
An invalid file is flagged for the right reason if `reasons.tsv` lists one of our codes for its kind.
"""

import argparse
import gzip
import json
import re
import subprocess
import sys
import tempfile
from collections import Counter, defaultdict
from dataclasses import dataclass, field
from functools import cache
from pathlib import Path
from statistics import mean
from typing import Any

HERE = Path(__file__).resolve().parent
SHARED = HERE.parents[2] / "shared"
SUITE = SHARED / "suites/nu"

# In percent. Raise these as the scores rise.
FLOORS = {"flagged": 99.99, "for the right reason": 99.99, "passed": 100.0}

Row = dict[str, Any]


@dataclass
class Case:
    name: str
    html: str
    kind: str
    message: str
    is_invalid: bool
    errors: list[Row] = field(default_factory=list)

    def has_right_reason(self) -> bool:
        return any(error["code"] in codes_for(self.kind) for error in self.errors)


def read_rows(path: Path) -> list[Row]:
    with gzip.open(path) as lines:
        return [json.loads(line) for line in lines]


@cache
def codes_for(kind: str) -> frozenset[str]:
    """Our codes that mean what this kind of Nu's messages means."""
    lines = (HERE / "reasons.tsv").read_text(encoding="utf-8").splitlines()
    rows = (line.split("\t") for line in lines if line and not line.startswith("#"))
    return frozenset(code for code, pattern in rows if re.search(pattern, kind))


def find_errors(tureen: str, folder: Path, *flags: str) -> dict[str, list[Row]]:
    """Our errors in each file of the folder, by the file's name."""
    command = [tureen, "check", "--enable", "conformance", "--json", *flags, str(folder)]
    run = subprocess.run(command, capture_output=True, check=False)
    if run.returncode not in (0, 1):
        sys.exit(run.stderr.decode())
    errors = defaultdict(list)
    for row in map(json.loads, run.stdout.splitlines()):
        if row["severity"] == "error":
            errors[Path(row["path"]).name].append(row)
    return errors


def run_cases(tureen: str, only: str) -> list[Case]:
    cases = [
        Case(it["name"], it["html"], it["kind"] or "", it["message"], it["verdict"] == "invalid")
        for it in read_rows(SUITE / "cases.jsonl.gz")
        if it["nu_agrees"] and re.search(only, f"{it['name']}\n{it['kind']}", re.MULTILINE)
    ]
    with tempfile.TemporaryDirectory() as folder:
        for index, case in enumerate(cases):
            Path(folder, f"{index}.html").write_bytes(case.html.encode())
        # Nu's own test runner serves every file as UTF-8. `invalid-mailto` is stricter than Nu.
        errors = find_errors(tureen, Path(folder), "--encoding=utf-8", "--ignore=invalid-mailto")
    for index, case in enumerate(cases):
        case.errors = errors[f"{index}.html"]
    return cases


def invalid_by_kind(cases: list[Case]) -> dict[str, list[Case]]:
    kinds = defaultdict(list)
    for case in cases:
        if case.is_invalid:
            kinds[case.kind].append(case)
    return dict(sorted(kinds.items()))


def scores(cases: list[Case]) -> dict[str, float]:
    kinds = invalid_by_kind(cases).values()
    shares: dict[str, list[float]] = {
        "flagged": [mean(bool(case.errors) for case in kind) for kind in kinds],
        "for the right reason": [mean(case.has_right_reason() for case in kind) for kind in kinds],
        "passed": [not case.errors for case in cases if not case.is_invalid],
    }
    return {name: 100 * mean(values) for name, values in shares.items() if values}


def print_case(case: Case, with_html: bool) -> None:
    print(f"  {case.name}: {(case.message or 'valid')[:200]}")
    for error in case.errors[:3]:
        print(f"    line {error['line']}: {error['code']}: {error['message']}")
    if with_html:
        print("    " + " ".join(case.html.split())[:600])


def print_misses(cases: list[Case], with_html: bool) -> None:
    for kind, members in invalid_by_kind(cases).items():
        missed = [case for case in members if not case.has_right_reason()]
        if missed:
            silent = sum(not case.errors for case in missed)
            print(f"{silent} missed and {len(missed) - silent} for another reason", end=" ")
            print(f"of {len(members)}: {kind[:160]}")
        for case in sorted(missed, key=lambda case: bool(case.errors))[:8]:
            print_case(case, with_html)
    print("False alarms:")
    for case in cases:
        if case.errors and not case.is_invalid:
            print_case(case, with_html)


def print_codes(cases: list[Case]) -> None:
    for kind, members in invalid_by_kind(cases).items():
        counts = Counter(code for it in members for code in {error["code"] for error in it.errors})
        codes = (f"{code}{'?' * (code not in codes_for(kind))} {n}" for code, n in counts.items())
        print(f"{len(members)}\t{kind[:160]}\t{', '.join(codes)}")


def print_corpus(tureen: str, only: str) -> None:
    """Counts the errors of each side for which the other has none of that meaning on the page."""
    ours = find_errors(tureen, SHARED / "corpus/pages", "--ignore=invalid-mailto")
    theirs, abandoned = defaultdict(list), set()
    for row in read_rows(SUITE / "corpus-messages.jsonl.gz"):
        if row["severity"] == "error":
            theirs[row["page"]].append(row)
        elif row["severity"] == "fatal":
            abandoned.add(row["page"])
    only_theirs, only_ours = defaultdict(list), defaultdict(list)
    totals: Counter[str] = Counter()
    for page in sorted((set(ours) | set(theirs)) - abandoned):
        our_codes = {row["code"] for row in ours[page]}
        their_codes = {code for row in theirs[page] for code in codes_for(row["kind"])}
        for row in theirs[page]:
            totals.update(["Nu", row["kind"]])
            if not codes_for(row["kind"]) & our_codes:
                only_theirs[row["kind"]].append((page, row))
        for row in ours[page]:
            totals.update(["tureen", row["code"]])
            if row["code"] not in their_codes:
                only_ours[row["code"]].append((page, row))
    print(f"Left out: {len(abandoned)} pages on which Nu gave up.")
    for side, differences in (("Nu", only_theirs), ("tureen", only_ours)):
        print(f"Only {side}: {sum(map(len, differences.values()))} of {totals[side]} errors")
        for kind, rows in sorted(differences.items(), key=lambda it: -len(it[1])):
            if re.search(only, kind):
                pages = dict(reversed(rows))
                print(f"{len(rows)} of {totals[kind]}, on {len(pages)} pages: {kind[:160]}")
                for page, row in list(pages.items())[: 20 if only else 2]:
                    print(f"    {page}:{row['line']}:{row['column']}: {row['message'][:160]}")


def main() -> None:
    parser = argparse.ArgumentParser(usage=__doc__)
    parser.add_argument("tureen")
    parser.add_argument("--only", default="")
    for flag in ("--misses", "--html", "--codes", "--corpus"):
        parser.add_argument(flag, action="store_true")
    options = parser.parse_args()
    if options.corpus:
        return print_corpus(options.tureen, options.only)
    cases = run_cases(options.tureen, options.only)
    if options.misses:
        print_misses(cases, options.html)
    if options.codes:
        print_codes(cases)
    measured = scores(cases)
    invalid = sum(case.is_invalid for case in cases)
    print(f"{invalid} invalid files of {len(invalid_by_kind(cases))} kinds", end=", ")
    print(f"{len(cases) - invalid} files with no error")
    for name, score in measured.items():
        print(f"{name}: {score:.2f}%")
    if not options.only and any(measured[name] < floor for name, floor in FLOORS.items()):
        sys.exit(f"a score is under its floor: {FLOORS}")


if __name__ == "__main__":
    main()
