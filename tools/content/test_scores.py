"""Guards the scores of the installed package on a fixed quarter of the labelled pages.

The model has learned from these pages, so these floors are no measure of its quality.
They catch a change of the features or the rules that the model was not trained for.
"""

import pytest
from sets import SUITE, metadata_scores, rules, text_scores

import tureen

TEXT_FLOORS = {
    "wcxb": 0.91,
    "trafilatura": 0.95,
    "article, by runs": 0.95,
    "article": 0.96,
    "service": 0.9,
    "forum": 0.79,
    "collection": 0.83,
    "documentation": 0.93,
    "listing": 0.82,
    "product": 0.79,
}
METADATA_FLOORS = {"author": 0.78, "date": 0.89, "title": 0.82}


@pytest.fixture(scope="module")
def scored():
    pages, answers = [], {}
    for name in ("wcxb", "trafilatura"):
        for page in list(rules.read(str(SUITE / f"{name}.jsonl.xz")))[::4]:
            document = tureen.parse(page.pop("html"), url=page["url"])
            found = document.metadata
            pages.append(page)
            answers[page["id"]] = {
                "text": document.main().text,
                "title": found.title,
                "author": "; ".join(found.authors),
                "date": found.date,
            }
    return text_scores(pages, answers) | metadata_scores(pages, answers)


@pytest.mark.parametrize(("name", "floor"), (TEXT_FLOORS | METADATA_FLOORS).items())
def test_score(scored, name, floor):
    assert scored[name] >= floor
