"""Runs the Rust half, `crates/tureen-content/examples/content_model.rs`, over the labelled pages."""

import io
import json
import os
import subprocess
import tempfile
from collections.abc import Sequence
from functools import cache
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray
from sets import ROOT, unpacked


@cache
def program() -> str:
    """The one that TUREEN_CONTENT_PROGRAM names, or else a fresh build."""
    if given := os.environ.get("TUREEN_CONTENT_PROGRAM"):
        return given
    build = ["cargo", "build", "--release", "-p", "tureen-content", "--example", "content_model"]
    subprocess.run(build, cwd=ROOT, check=True)
    return str(ROOT / "target" / "release" / "examples" / "content_model")


def run(step: str, models: Sequence[str] = (), choices: Sequence[int] = ()) -> bytes:
    """`choices` says which of the models to use for each page."""
    texts = [*models, "\n".join(map(str, choices))] if models else []
    with tempfile.TemporaryDirectory() as folder, unpacked().open("rb") as pages:
        paths = [Path(folder, str(index)) for index in range(len(texts))]
        for path, text in zip(paths, texts, strict=True):
            path.write_text(text)
        command = [program(), step, *map(str, paths)]
        return subprocess.run(command, stdin=pages, stdout=subprocess.PIPE, check=True).stdout


def rows(
    step: str, models: Sequence[str] = (), choices: Sequence[int] = ()
) -> list[dict[str, Any]]:
    return [json.loads(line) for line in run(step, models, choices).splitlines()]


def features(models: Sequence[str], choices: Sequence[int]) -> tuple[list[str], NDArray[np.uint8]]:
    """The names of the features, and a row of them for each block of each page."""
    output = io.BytesIO(run("features", models, choices))
    names, tables = [], []
    while line := output.readline():
        header = json.loads(line)
        if header["bytes"]:
            names = header["names"]
            values = np.frombuffer(output.read(header["bytes"]), np.uint8)
            tables.append(values.reshape(len(names), -1).T)
    return names, np.concatenate(tables)
