"""Runs the examples of the README and of docs/. It needs the Python package installed."""

import gzip
import json
import os
import re
import shutil
import subprocess
import sys
import sysconfig
from pathlib import Path

import pytest

ROOT = Path(__file__).resolve().parents[1]
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]


def examples(language, pages=PAGES):
    fence = re.compile(rf"^```{language}\n(.*?)^```$", re.DOTALL | re.MULTILINE)
    found = [
        pytest.param(code, id=f"{page.stem}-{number}")
        for page in pages
        for number, code in enumerate(fence.findall(page.read_text(encoding="utf-8")), 1)
    ]
    assert found, language
    return found


@pytest.fixture
def run(tmp_path):
    """Runs a command among the files that the examples name, with its two outputs as one."""
    shutil.copytree(ROOT / "examples", tmp_path / "examples")
    record = b"WARC/1.0\r\nWARC-Type: resource\r\nContent-Type: text/html\r\nContent-Length: 4"
    (tmp_path / "crawl.warc.gz").write_bytes(gzip.compress(record + b"\r\n\r\nLeek\r\n\r\n"))
    path = os.pathsep.join([sysconfig.get_path("scripts"), os.environ["PATH"]])

    def run(*command):
        return subprocess.run(
            command,
            cwd=tmp_path,
            env=os.environ | {"PATH": path},
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            encoding="utf-8",
            check=False,
        )

    return run


@pytest.fixture(scope="session")
def link_flags():
    """What rustc needs to use the libraries that `cargo test` has built."""
    build = ["cargo", "test", "--no-run", "--message-format=json"]
    messages = subprocess.run(build, cwd=ROOT, stdout=subprocess.PIPE, check=True).stdout
    libraries = {
        message["target"]["name"]: Path(file)
        for message in map(json.loads, messages.splitlines())
        for file in message.get("filenames", [])
        if file.endswith(".rlib")
    }
    externs = [f"--extern={name}={libraries[name]}" for name in ["tureen", "tureen_archive"]]
    return [f"-Ldependency={libraries['tureen'].parent}", *externs]


@pytest.mark.parametrize("transcript", examples("console"))
def test_commands_print_what_is_shown(transcript, run):
    for step in re.split(r"^\$ ", transcript, flags=re.MULTILINE)[1:]:
        command, shown = step.split("\n", 1)
        assert run("sh", "-c", command).stdout == shown


@pytest.mark.parametrize("code", examples("rust"))
def test_rust_compiles_and_runs(code, run, link_flags, tmp_path):
    if "fn main" not in code:
        code = f"fn main() -> Result<(), Box<dyn std::error::Error>> {{\n{code}Ok(())\n}}"
    (tmp_path / "example.rs").write_text(code, encoding="utf-8")
    for command in [["rustc", "--edition=2024", *link_flags, "example.rs"], ["./example"]]:
        done = run(*command)
        assert done.returncode == 0, done.stdout


# The example on Spark needs a cluster, which its own tests start.
@pytest.mark.parametrize("code", examples("python", [it for it in PAGES if it.stem != "scale"]))
def test_python_runs(code, run):
    done = run(sys.executable, "-c", f"import tureen\n{code}")
    assert done.returncode == 0, done.stdout


def test_the_readme_s_first_command(run):
    first = re.search(r"^cargo run --release -- (.*)", PAGES[0].read_text("utf-8"), re.MULTILINE)
    assert run("sh", "-c", f"tureen {first[1]}").stdout.startswith("/soups/leek\n")


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.stem)
def test_links_lead_somewhere(page):
    prose = re.sub(r"```.*?```|`[^`\n]*`", "`", page.read_text("utf-8"), flags=re.DOTALL)
    for file, anchor in re.findall(r"\]\((?!https?:)([^#)]*)#?([^)]*)\)", prose):
        target = page.parent / file if file else page
        assert target.exists()
        if anchor:
            headings = re.findall(r"^#+ (.*)", target.read_text("utf-8"), re.MULTILINE)
            slugs = [re.sub(r"[^\w -]", "", it.lower()).replace(" ", "-") for it in headings]
            assert anchor in slugs
