"""Trains the ranking that names the element which lost its end tag, and scores it on other sites.

    python tools/lost_end_tags/fit.py

It removes end tags from one half of the sites in ../shared/suites/content, fits a small network to
the evidence, writes its weights into the crate, and prints the scores on the other half. While you
try out evidence, use `--validate`: it holds back a part of the training half, and writes nothing.
"""

import argparse
import subprocess
from dataclasses import dataclass
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

Numbers = NDArray[np.float32]
Indexes = NDArray[np.intp]

ROOT = Path(__file__).resolve().parents[2]
TRAINED = ROOT / "crates/tureen-core/src/check/intent/ranking/trained.rs"
EXAMPLE = ["cargo", "run", "--release", "-p", "tureen", "--example", "lost_end_tags", "--"]

LENGTH, PAGE, KIND, RANK, IS_ELEMENT, IS_EXACT, EVIDENCE = range(7)
"""The columns that the example prints for each reading."""

HIDDEN = 32
EPOCHS = 12
BATCH = 64
RATE = 0.004
DECAY = 0.25
DROPOUT = 0.1
EXACT_WEIGHT = 0.3
"""What the place of the end tag counts for, beside its element."""
SCALE = 256
"""Weights are stored as whole multiples of one over this."""


@dataclass
class Samples:
    """A row for each reading. Those of one removed tag stand together."""

    rows: Numbers

    def __post_init__(self) -> None:
        self.starts = np.flatnonzero(self.rows[:, RANK] == 0)
        self.sizes = np.diff(self.starts, append=len(self.rows))

    def take(self, chosen: Indexes) -> "Samples":
        sizes = self.sizes[chosen]
        shifts = np.repeat(self.starts[chosen] - (np.cumsum(sizes) - sizes), sizes)
        return Samples(self.rows[np.arange(sizes.sum()) + shifts])

    def shares(self, values: Numbers) -> Numbers:
        """Each value over the sum of its sample's values."""
        totals = np.repeat(np.add.reduceat(values, self.starts), self.sizes)
        shares: Numbers = values / np.maximum(totals, 1e-30)
        return shares

    def chances(self, log_odds: Numbers) -> Numbers:
        most = np.repeat(np.maximum.reduceat(log_odds, self.starts), self.sizes)
        return self.shares(np.exp(np.maximum(log_odds - most, -40)))


@dataclass
class Network:
    """As `network.rs`. The first number of the evidence is always 1, so there are no biases."""

    inputs: Numbers
    output: Numbers

    def log_odds(self, samples: Samples) -> Numbers:
        hidden: Numbers = np.maximum(samples.rows[:, EVIDENCE:] @ self.inputs, 0)
        log_odds: Numbers = hidden @ self.output
        return log_odds

    def gradients(self, batch: Samples, random: np.random.Generator) -> list[Numbers]:
        """Of the negative log of the chance that is given to the right readings."""
        evidence = batch.rows[:, EVIDENCE:]
        sums = evidence @ self.inputs
        kept = (random.random((len(batch.starts), HIDDEN)) > DROPOUT) / (1 - DROPOUT)
        slopes = (sums > 0) * np.repeat(kept.astype(np.float32), batch.sizes, axis=0)
        hidden = sums * slopes
        chances = batch.chances(hidden @ self.output)
        exact = batch.rows[:, IS_EXACT]
        has_exact = np.repeat(np.add.reduceat(exact, batch.starts), batch.sizes)
        errors = chances - batch.shares(chances * batch.rows[:, IS_ELEMENT])
        errors += EXACT_WEIGHT * (chances * has_exact - exact)
        return [evidence.T @ (slopes * errors[:, None]) * self.output, errors @ hidden]


def fit(samples: Samples) -> Network:
    """By Adam with decoupled weight decay, and a rate that falls to nothing."""
    random = np.random.default_rng(0)
    width = samples.rows.shape[1] - EVIDENCE
    network = Network(
        random.normal(0, 0.08, (width, HIDDEN)).astype(np.float32),
        random.normal(0, 0.3, HIDDEN).astype(np.float32),
    )
    weights = [network.inputs, network.output]
    means, squares = ([np.zeros_like(it) for it in weights] for _ in range(2))
    count = len(samples.starts)
    orders = (random.permutation(count) for _ in range(EPOCHS))
    batches = [batch for order in orders for batch in np.array_split(order, count // BATCH)]
    for step, batch in enumerate(batches, 1):
        rate = RATE * (1 - step / len(batches))
        gradients = network.gradients(samples.take(batch), random)
        for weight, gradient, mean, square in zip(weights, gradients, means, squares, strict=True):
            mean += 0.1 * (gradient - mean)
            square += 0.01 * (gradient**2 - square)
            spread = np.sqrt(square / (1 - 0.99**step)) + 1e-6
            weight -= rate * (mean / (1 - 0.9**step) / spread + DECAY * weight)
    return network


def validate(samples: Samples) -> None:
    """Prints how often the likeliest reading has the right element, for each kind of sample."""
    pages = samples.rows[samples.starts, PAGE]
    is_held_back = pages // 50 % 4 == 0
    held_back = samples.take(np.flatnonzero(is_held_back))
    log_odds = fit(samples.take(np.flatnonzero(~is_held_back))).log_odds(held_back)
    ranks = [it.argmax() for it in np.split(log_odds, held_back.starts[1:])]
    best = (held_back.starts + np.array(ranks)).astype(np.intp)
    for kind in np.unique(held_back.rows[:, KIND]):
        own = held_back.rows[best, KIND] == kind
        plain, ranked = (held_back.rows[it[own], IS_ELEMENT] for it in (held_back.starts, best))
        print(f"kind {kind:.0f}: {plain.mean():.1%} by scores, {ranked.mean():.1%} of {own.sum()}")


def write(network: Network) -> None:
    def listed(weights: Numbers) -> str:
        return str(np.rint(weights * SCALE).astype(int).tolist())

    rows = "".join(f"    {listed(row)},\n" for row in network.inputs)
    TRAINED.write_text(
        "//! The weights of the network. `tools/lost_end_tags/fit.py` writes this file.\n\n"
        "/// Each weight is stored multiplied by this.\n"
        f"pub const SCALE: f32 = {SCALE}.0;\n\n"
        "/// From each hidden unit to the log-odds.\n#[rustfmt::skip]\n"
        f"pub const OUTPUT: [i16; {HIDDEN}] = {listed(network.output)};\n\n"
        "/// From each number of the evidence to each hidden unit.\n#[rustfmt::skip]\n"
        f"pub static INPUT: &[[i16; {HIDDEN}]] = &[\n{rows}];\n"
    )


def read_samples(printed: bytes) -> Samples:
    numbers = np.frombuffer(printed, "<f4")
    return Samples(numbers.reshape(-1, int(numbers[LENGTH]) + 1))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--validate", action="store_true")
    only_validates = parser.parse_args().validate
    samples = read_samples(subprocess.check_output([*EXAMPLE, "samples"], cwd=ROOT))
    if only_validates:
        validate(samples)
    else:
        write(fit(samples))
        subprocess.run([*EXAMPLE, "score"], cwd=ROOT, check=True)


if __name__ == "__main__":
    main()
