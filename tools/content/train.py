"""Trains the model of the main content, and prints its scores beside those of the peers.

    python tools/content/train.py [--no-peers]

The pages are split into folds by site, and each page is judged by a model that has seen no page
of its site. Each stage also learns from what such models make of the stage before it, so that it
meets the same mistakes as on a new site. A last model learns from all pages, and is written out.
"""

import argparse
import json
from collections import defaultdict
from dataclasses import dataclass
from typing import Any

import extractor
import lightgbm
import numpy as np
from align import Outline, label_blocks
from numpy.typing import NDArray
from scipy import optimize, sparse, special
from sets import CACHE, ROOT, Page, fold_of, labels, print_table, site_of, text_scores

MODEL = ROOT / "crates" / "tureen-content" / "src" / "main_content" / "model.txt"
CREDIT = """\
# Made by tools/content/train.py. It has learned from the labels of these two sets:
# - Web Content Extraction Benchmark, dev split, (c) 2026 Murrough Foley, CC BY 4.0
#   https://github.com/Murrough-Foley/web-content-extraction-benchmark
# - trafilatura's evaluation data, by Adrien Barbaresi, Lukas Kozmus, Lena Klink and tsolewski,
#   Apache-2.0, https://github.com/adbar/trafilatura
"""

FOLDS = 5
SAMPLE = 160_000
FEWEST_SITES_FOR_A_WORD = 20
WORD_PENALTY = 1.5
TREES = (70, 110)
FOREST = {
    "objective": "cross_entropy",
    "num_leaves": 24,
    "learning_rate": 0.12,
    "feature_fraction": 0.3,
    "min_sum_hessian_in_leaf": 60,
    "lambda_l2": 100,
    "boost_from_average": False,
    "force_col_wise": True,
    "deterministic": True,
    "num_threads": 1,
    "verbose": -1,
}

Floats = NDArray[np.float64]


@dataclass
class Sample:
    """The blocks to learn from. `rows` counts through all blocks of all pages."""

    rows: NDArray[np.int64]
    labels: Floats
    weights: Floats
    folds: NDArray[np.int64]

    def weights_without(self, fold: int) -> Floats:
        return np.where(self.folds == fold, 0.0, self.weights)


def draw_sample(pages: list[Page], outlines: list[Outline]) -> Sample:
    """Most blocks are menu items that weigh next to nothing, so blocks are drawn by weight."""
    labelled = [label_blocks(page, outline) for page, outline in zip(pages, outlines, strict=True)]
    truth, weights = (np.concatenate(column) for column in zip(*labelled, strict=True))
    folds = np.repeat([fold_of(page, FOLDS) for page in pages], [len(it) for it, _ in labelled])
    chances = np.minimum(weights * 1.6 * SAMPLE / weights.sum(), 1)
    rows = np.flatnonzero(np.random.default_rng(0).random(len(chances)) < chances)
    return Sample(rows, truth[rows], weights[rows] / chances[rows], folds[rows])


def common_words(pages: list[Page], outlines: list[Outline]) -> list[str]:
    """Words that many sites use, which rules out the names of sites."""
    sites = defaultdict(set)
    for page, outline in zip(pages, outlines, strict=True):
        site = site_of(page)
        for word in {word for _, words in outline["elements"] for word in words.split()}:
            sites[word].add(site)
    return sorted(word for word in sites if len(sites[word]) >= FEWEST_SITES_FOR_A_WORD)


def words_around_blocks(outlines: list[Outline], words: list[str], sample: Sample) -> Any:
    """A sparse row for each block of the sample, with the words on the elements around it."""
    numbers = {word: number for number, word in enumerate(words)}
    parents: list[int] = []
    holders, columns, values, ends = [], [], [], [0]
    for outline in outlines:
        first = len(parents)
        holders += [first + block[0] for block in outline["blocks"]]
        for parent, text in outline["elements"]:
            known = [numbers[word] for word in text.split() if word in numbers]
            parents.append(first + parent)
            columns += known
            values += [max(len(known), 1) ** -0.5] * len(known)
            ends.append(len(columns))
    own = sparse.csr_array((values, columns, ends), shape=(len(parents), len(words)))
    parent_of, level = np.array(parents), np.array(holders)[sample.rows]
    rows, pairs = np.arange(len(level)), []
    while len(level):
        pairs.append(np.stack([rows, level]))
        goes_on = parent_of[level] != level
        rows, level = rows[goes_on], parent_of[level[goes_on]]
    places = np.concatenate(pairs, axis=1)
    shape = (len(sample.rows), len(parents))
    return sparse.csr_array((np.ones(places.shape[1]), tuple(places)), shape=shape) @ own


def fit_vocabulary(table: Any, words: list[str], truth: Floats, weights: Floats) -> str:
    """Logistic regression. The last number is the intercept, which the forests do not need."""

    def loss(numbers: Floats) -> tuple[float, Floats]:
        odds, own = table @ numbers[:-1] + numbers[-1], numbers[:-1]
        errors = weights * (special.expit(odds) - truth)
        value = weights @ (np.logaddexp(0, odds) - truth * odds) + WORD_PENALTY * own @ own
        return value, np.append(errors @ table + 2 * WORD_PENALTY * own, errors.sum())

    start = np.zeros(len(words) + 1)
    best = optimize.minimize(loss, start, jac=True, method="L-BFGS-B", options={"maxiter": 30}).x
    return "".join(f"word {word} {it:.2f}\n" for word, it in zip(words, best[:-1], strict=True))


def tree_line(tree: dict[str, Any]) -> str:
    """LightGBM also leaves the left side its leaf's number, and gives the right side a new one."""
    splits, values, pending = {}, {}, [(tree["tree_structure"], 0)]
    while pending:
        node, leaf = pending.pop()
        if "leaf_value" in node:
            values[leaf] = f"{node['leaf_value']:.3f}"
        else:
            number = node["split_index"]
            splits[number] = f"{leaf}:{node['split_feature']}:{int(node['threshold'])}"
            pending += [(node["left_child"], leaf), (node["right_child"], number + 1)]
    in_order = (" ".join(parts[key] for key in sorted(parts)) for parts in (splits, values))
    return "tree {} = {}\n".format(*in_order)


def fit_forests(table: NDArray[np.uint8], sample: Sample, trees: int) -> list[str]:
    """A forest without each fold, and then one with all."""
    weights = sample.weights / sample.weights.mean()
    data = lightgbm.Dataset(
        table[sample.rows].astype(np.float32), sample.labels, weight=weights, params=FOREST
    )
    forests = []
    for fold in range(FOLDS + 1):
        part = data.subset(np.flatnonzero(sample.folds != fold).tolist())
        found = lightgbm.train(FOREST, part, trees).dump_model()["tree_info"]
        forests.append("forest\n" + "".join(map(tree_line, found)))
    return forests


def train(pages: list[Page]) -> list[str]:
    """A model without each fold, and then one with all."""
    outlines = extractor.rows("outline")
    sample, words = draw_sample(pages, outlines), common_words(pages, outlines)
    around = words_around_blocks(outlines, words, sample)
    models = [
        fit_vocabulary(around, words, sample.labels, sample.weights_without(fold))
        for fold in range(FOLDS + 1)
    ]
    for trees in TREES:
        names, table = extractor.features(models, [fold_of(page, FOLDS) for page in pages])
        forests = fit_forests(table, sample, trees)
        models = [model + forest for model, forest in zip(models, forests, strict=True)]
    return [f"{CREDIT}# columns: {'; '.join(names)}\n{model}" for model in models]


def main() -> None:
    parser = argparse.ArgumentParser(description="Train the model of the main content.")
    parser.add_argument("--no-peers", action="store_true", help="score only tureen")
    arguments = parser.parse_args()
    pages = labels()
    models = train(pages)
    found = extractor.rows("text", models, [fold_of(page, FOLDS) for page in pages])
    ours = {page["id"]: answer for page, answer in zip(pages, found, strict=True)}
    lines = (json.dumps({"id": name, **answer}) + "\n" for name, answer in ours.items())
    (CACHE / "cross-validated.jsonl").write_text("".join(lines))
    (CACHE / "models.json").write_text(json.dumps(models))
    MODEL.write_text(models[FOLDS])
    answers: dict[str, Any] = {"tureen": ours}
    if not arguments.no_peers:
        import peers

        answers |= peers.answers()
    print_table({name: text_scores(pages, it) for name, it in answers.items()})


if __name__ == "__main__":
    main()
