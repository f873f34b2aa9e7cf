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
README, INDEX = ROOT / "README.md", ROOT / "docs" / "README.md"
PAGES = [README, ROOT / "CONTRIBUTING.md", *sorted((ROOT / "docs").glob("*.md"))]
GUIDE = ROOT / "docs" / "guide.md"


def blocks(language, text):
    return re.findall(rf"^```{language}\n(.*?)^```$", text, re.DOTALL | re.MULTILINE)


def examples(language, pages=PAGES):
    found = [
        pytest.param(code, id=f"{page.stem}-{number}")
        for page in pages
        for number, code in enumerate(blocks(language, page.read_text(encoding="utf-8")), 1)
    ]
    assert found, language
    return found


def jobs_of_the_guide():
    """In each job, a block goes on from the folder and the files that the one before it left."""
    sections = re.split(r"^## ", GUIDE.read_text(encoding="utf-8"), flags=re.MULTILINE)[1:]
    return [
        pytest.param("".join(blocks("console", text)), id=f"guide-{text.split()[0].lower()}")
        for text in sections
    ]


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


@pytest.mark.parametrize(
    "transcript", examples("console", [it for it in PAGES if it != GUIDE]) + jobs_of_the_guide()
)
def test_commands_print_what_is_shown(transcript, run):
    steps = [it.split("\n", 1) for it in re.split(r"^\$ ", transcript, flags=re.MULTILINE)[1:]]
    assert steps
    # One shell runs them all, so that `cd` and `$?` work. A NUL ends the output of each.
    mark = "status=$?; printf '\\0'; (exit $status)"
    printed = run("sh", "-c", "".join(f"{command}\n{mark}\n" for command, _ in steps)).stdout
    assert printed.split("\0") == [*(shown for _, shown in steps), ""]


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


@pytest.mark.parametrize(
    "page",
    [it for it in PAGES if blocks("pycon", it.read_text(encoding="utf-8"))],
    ids=lambda page: page.stem,
)
def test_python_prints_what_is_shown(page, run, tmp_path):
    session = "\n".join(blocks("pycon", page.read_text(encoding="utf-8")))
    (tmp_path / "session.txt").write_text(session, encoding="utf-8")
    done = run(sys.executable, "-X", "utf8", "-m", "doctest", "session.txt")
    assert done.returncode == 0, done.stdout


def test_the_readme_s_first_command(run):
    first = re.search(r"^cargo run -- (.*)", README.read_text("utf-8"), re.MULTILINE)
    assert run("sh", "-c", f"tureen {first[1]}").stdout.startswith("/soups/leek\n")


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.stem)
def test_links_lead_somewhere(page):
    prose = re.sub(r"```.*?```|`[^`\n]*`", "`", page.read_text("utf-8"), flags=re.DOTALL)
    for file, anchor in re.findall(r"\]\((?!https?:)([^#)]*)#?([^)]*)\)", prose):
        target = page.parent / file if file else page
        assert target.exists(), file
        if anchor:
            headings = re.findall(r"^#+ (.*)", target.read_text("utf-8"), re.MULTILINE)
            slugs = [re.sub(r"[^\w -]", "", it.lower()).replace(" ", "-") for it in headings]
            assert anchor in slugs


def test_the_index_has_every_page():
    listed = re.findall(r"\]\(([\w-]+\.md)\)", INDEX.read_text("utf-8"))
    assert {*listed, INDEX.name} == {it.name for it in INDEX.parent.glob("*.md")}
