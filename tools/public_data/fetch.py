"""Downloads the public test files that `files.tsv` lists into ../shared, beside the repository.

A file that is there already is only checked. The status is 1 if any is missing or differs.
"""

import argparse
import csv
import hashlib
import sys
from pathlib import Path
from urllib.parse import quote
from urllib.request import urlopen

HERE = Path(__file__).resolve().parent


def fetch(row: dict[str, str], folder: Path, host: str) -> None:
    target = folder / row["file"]
    is_there = target.exists()
    if is_there:
        content = target.read_bytes()
    else:
        url = "/".join([host, row["repository"], row["commit"], quote(row["path"])])
        with urlopen(url, timeout=60) as response:
            content = response.read()
    if hashlib.sha256(content).hexdigest() != row["sha256"]:
        raise ValueError("it differs; delete it" if is_there else "the download differs")
    if not is_there:
        target.parent.mkdir(parents=True, exist_ok=True)
        target.write_bytes(content)


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--into", type=Path, default=HERE.parents[2] / "shared")
    parser.add_argument(
        "--host",
        default="https://raw.githubusercontent.com",
        help="a mirror that serves OWNER/NAME/COMMIT/PATH",
    )
    options, failed = parser.parse_args(), 0
    with (HERE / "files.tsv").open(encoding="utf-8", newline="") as table:
        rows = list(csv.DictReader(table, delimiter="\t"))
    for row in rows:
        try:
            fetch(row, options.into, options.host)
        except (OSError, ValueError) as error:
            print(f"{row['file']}: {error}", file=sys.stderr)
            failed += 1
    print(f"{len(rows) - failed} of {len(rows)} files are in {options.into}")
    return int(failed > 0)


if __name__ == "__main__":
    sys.exit(main())
