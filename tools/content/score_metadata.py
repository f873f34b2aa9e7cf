"""Prints how often tureen and the peers give the right title, author and date.

    python tools/content/score_metadata.py [--tuning]

The rules were tuned on one half of the sites. This scores the other half, unless told otherwise.
"""

import argparse

import extractor
import peers
from sets import fold_of, labels, metadata_scores, print_table


def main() -> None:
    parser = argparse.ArgumentParser(description="Score the title, the author and the date.")
    parser.add_argument("--tuning", action="store_true", help="score the half that is for tuning")
    half = 0 if parser.parse_args().tuning else 1
    pages = labels()
    ours = dict(zip((page["id"] for page in pages), extractor.rows("metadata"), strict=True))
    answers = {"tureen": ours, **peers.answers()}
    scored = [page for page in pages if fold_of(page, 2) == half]
    columns = {name: metadata_scores(scored, it) for name, it in answers.items()}
    print_table({name: column for name, column in columns.items() if any(column.values())})


if __name__ == "__main__":
    main()
