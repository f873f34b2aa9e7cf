"""Compares the public surface with the .txt files beside this one, or with --write updates them.

It needs the Python package installed, and `cargo doc --workspace --no-deps` run. A line may be
added or may grow. What a release has listed is never removed or changed.
"""

import argparse
import ast
import difflib
import json
import os
import re
import shlex
import subprocess
import sys
from collections.abc import Iterator
from pathlib import Path

import tureen

HERE = Path(__file__).resolve().parent
ROOT = HERE.parents[1]
RUSTDOC = Path(os.environ.get("CARGO_TARGET_DIR", ROOT / "target")) / "doc"

WARC = (
    "WARC/1.0\r\nWARC-Type: response\r\nWARC-Target-URI: https://a.test/\r\n"
    "Content-Type: application/http\r\nContent-Length: 48\r\n\r\n"
    "HTTP/1.1 200 OK\r\nContent-Type: text/html\r\n\r\nLeek\r\n\r\n"
)
PAGE = "<!doctype html><?pi x?><!--c--><svg/><a href=/x id=1 id=2>a@b.test</i> x@2x.png</a>"

# Between them, these print every JSON field.
JSON_RUNS = [
    ("select a --inner", PAGE),
    ("select a --field NAME=@id", PAGE),
    ("select a --count", PAGE),
    ("text", WARC),
    ("links", PAGE),
    ("links --broken examples/site", ""),
    ("links --rewrite /x /y", PAGE),
    ("edit a --remove", PAGE),
    ("scrub --diff", PAGE),
    ("fmt", PAGE),
    ("check", PAGE),
    ("check --list-rules", ""),
    ("tree", PAGE),
    ("tree --as-written", PAGE),
    ("tokens", PAGE),
    ("extract --html --explain", PAGE),
    ("email --pattern .+ a@b.test @", ""),
    (r"url inspect 'https://a.test\@b.test/'", ""),
    ("url allow --allow https://a.test https://a.test/", ""),
]

# The files in which every string such as "bad-port" is a stable code.
CODE_TABLES = [
    "crates/tureen-address/src/reason.rs",
    "crates/tureen-address/src/email/error.rs",
    "crates/tureen-cli/src/commands/links/site.rs",
    "crates/tureen-python/src/names.rs",
]


def one_line(text: str) -> str:
    """Undoes the wrapping of a long signature."""
    return " ".join(text.replace("ⓘ", "").split()).replace("( ", "(").replace(", )", ")")


def rust() -> Iterator[str]:
    for crate in ["tureen", "tureen_address", "tureen_archive"]:
        index = tureen.parse((RUSTDOC / crate / "all.html").read_bytes())
        for link in index.select(".all-items a"):
            name, page = f"{crate}::{link.text}", RUSTDOC / crate / link["href"]
            if name.startswith("tureen::address::"):
                yield f"{name}: re-exported"
            else:
                yield from (f"{name}: {line}" for line in rust_item(page))


def rust_item(path: Path) -> Iterator[str]:
    page = tureen.parse(path.read_bytes())
    for declaration in page.select(".item-decl"):
        yield one_line(re.split(r"[{(]", declaration.text_content)[0])
    members = ".variant > .code-header, .sub-variant-field code, .methods .method > .code-header"
    for member in page.select(f"{members}, #implementations-list h4.code-header"):
        yield one_line(member.text_content)
    headers = page.select(":is(#trait-implementations-list, #synthetic-implementations-list) h3")
    traits = {re.sub(r"^impl(<.*?>)? | for .*", "", one_line(it.text_content)) for it in headers}
    # The compiler's own markers come and go with its version.
    kept = [it for it in traits if not re.search("Structural|Freeze|Unpin|UnwindSafe|^!", it)]
    if kept:
        yield f"impl {', '.join(sorted(kept))}"


def python() -> Iterator[str]:
    yield from (f"tureen.{name}" for name in tureen.__all__)
    for file in ["__init__.py", "_tureen.pyi", "spark.py"]:
        module = ast.parse((Path(tureen.__file__).parent / file).read_text(encoding="utf-8"))
        is_spark = file == "spark.py"
        for item in module.body:
            if isinstance(item, ast.ClassDef | ast.FunctionDef) and (
                is_spark or item.name in tureen.__all__
            ):
                yield from python_item("tureen.spark" if is_spark else "tureen", item)


def python_item(owner: str, item: ast.stmt) -> Iterator[str]:
    if isinstance(item, ast.AnnAssign):
        yield f"{owner}.{ast.unparse(item)}"
    if not isinstance(item, ast.ClassDef | ast.FunctionDef) or re.match("_[^_]", item.name):
        return
    name = f"{owner}.{item.name}"
    if isinstance(item, ast.ClassDef):
        if item.bases:
            yield f"{name}({', '.join(map(ast.unparse, item.bases))})"
        for member in item.body:
            yield from python_item(name, member)
        return
    returns = ast.unparse(item.returns) if item.returns else "None"
    if any(ast.unparse(it) == "property" for it in item.decorator_list):
        yield f"{name}: {returns}"
    else:
        yield f"{name}({ast.unparse(item.args)}) -> {returns}"


def run(arguments: list[str], stdin: str = "") -> str:
    command = [sys.executable, "-m", "tureen", *arguments]
    done = subprocess.run(command, input=stdin.encode(), capture_output=True, cwd=ROOT, check=False)
    if done.returncode > 1 or not done.stdout:
        sys.exit(f"tureen {shlex.join(arguments)} failed: {done.stderr.decode()}")
    return done.stdout.decode()


def flags(command: tuple[str, ...] = ()) -> Iterator[str]:
    name, text = " ".join(["tureen", *command]), run([*command, "-h"])
    for entry in re.split(r"\n(?= {2,6}[-<\[]\S)|\n\n", text):
        if usage := re.match(r" {2,6}([-<\[]\S.*?)(?:  |\n|$)", entry):
            notes = re.findall(r"\[(?:default|possible values|alias\w*): .*?\]", one_line(entry))
            yield " ".join([name, usage[1], *notes])
    listed = re.search(r"^Commands:\n(.*?)\n\n", text, re.DOTALL | re.MULTILINE)
    for child in re.findall(r"^  (\w+)", listed[1] if listed else "", re.MULTILINE):
        if child != "help":
            yield from flags((*command, child))


def json_fields() -> Iterator[str]:
    for command, stdin in JSON_RUNS:
        rows = run([*shlex.split(command), "--json"], stdin).splitlines()
        fields = {field for row in rows for field in paths(json.loads(row))}
        yield from (f"{command}: {field}" for field in sorted(fields))


def paths(value: object, prefix: str = "") -> Iterator[str]:
    if isinstance(value, list):
        for item in value:
            yield from paths(item, prefix)
    elif isinstance(value, dict):
        for key, item in value.items():
            yield prefix + key
            if key not in ("attributes", "fields", "patterns"):
                yield from paths(item, prefix if key == "children" else f"{prefix}{key}.")


def codes() -> Iterator[str]:
    for row in map(json.loads, run(["check", "--list-rules", "--json"]).splitlines()):
        yield f"check: {row['code']} ({row['severity']})"
    for file in CODE_TABLES:
        source = (ROOT / file).read_text(encoding="utf-8")
        found = sorted(set(re.findall(r'"([a-z]+(?:-[a-z]+)*)"', source)))
        yield from (f"{file.split('/')[1]}: {code}" for code in found)


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--write", action="store_true", help="accept the surface as it is now")
    write, differs = parser.parse_args().write, False
    for part in [rust, python, flags, json_fields, codes]:
        path = HERE / f"{part.__name__}.txt"
        lines = [f"{line}\n" for line in sorted(set(part()))]
        if write:
            path.write_text("".join(lines), encoding="utf-8")
        stored = path.read_text(encoding="utf-8").splitlines(keepends=True)
        sys.stdout.writelines(difflib.unified_diff(stored, lines, path.name, "now", n=0))
        differs |= stored != lines
    if differs:
        print("The public surface has changed. If it has only grown, accept that with --write.")
    return int(differs)


if __name__ == "__main__":
    sys.exit(main())
