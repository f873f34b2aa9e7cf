"""Compares the public surface with the .txt files beside this one, or with --write updates them.

It needs the Python package installed, and `cargo doc --workspace --no-deps` run. A line may be
added. A line that the last release has listed is never removed or changed: this fails if one
is gone, even with --write.
"""

import argparse
import ast
import difflib
import functools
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
# The commit of the last release.
RELEASE = "d21bcb7"
RUSTDOC = Path(os.environ.get("CARGO_TARGET_DIR", ROOT / "target")) / "doc"
# The crates that `tureen` offers as modules.
MODULES = ["address", "content", "project", "sanitize", "xpath"]
# rustdoc lists these, although the crates that they come from hide them.
HIDDEN = ("tureen::content::training::", "tureen::project::site::Target")

WARC = (
    "WARC/1.0\r\nWARC-Type: response\r\nWARC-Target-URI: https://a.test/\r\n"
    "Content-Type: application/http\r\nContent-Length: 48\r\n\r\n"
    "HTTP/1.1 200 OK\r\nContent-Type: text/html\r\n\r\nLeek\r\n\r\n"
)
PAGE = "<!doctype html><?pi x?><!--c--><svg/><a href=/x id=1 id=2>a@b.test</i> x@2x.png</a>"
TANGLED = "<form><span></form>"

# Between them, these print every JSON field.
JSON_RUNS = [
    ("select a --inner", PAGE),
    ("select a --field NAME=@id", PAGE),
    ("select a --count", PAGE),
    ("text", WARC),
    ("dump", WARC),
    ("select a::attr(href)", PAGE),
    ("xpath //@href", PAGE),
    ("find a@b.test", PAGE),
    ("markdown", PAGE),
    ("markdown --chunks 99", PAGE),
    ("meta examples/article.html", ""),
    ("table --records", "<table><tr><th>NAME<tr><td>b</table>"),
    ("sanitize --report", PAGE),
    ("check --statistics", PAGE),
    ("links", PAGE),
    ("links --broken examples/site", ""),
    ("links --rewrite /x /y", PAGE),
    ("edit a --remove", PAGE),
    ("scrub --diff", PAGE),
    ("fmt", PAGE),
    ("fmt --check", TANGLED),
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

# The fields whose own keys come from the page or from the user.
KEYED_BY_INPUT = ["attributes", "fields", "patterns", "json_ld", "microdata", "open_graph"]

# The files in which every string such as "bad-port" is a stable code, by the crate that first
# gave those codes to users.
CODE_TABLES = {
    "tureen-address": ["tureen-address/src/reason.rs", "tureen-address/src/email/error.rs"],
    "tureen-cli": ["tureen-project/src/site/served.rs"],
    "tureen-python": [
        "tureen-address/src/extract/find.rs",
        "tureen-archive/src/names.rs",
        "tureen-core/src/names.rs",
    ],
}


def one_line(text: str) -> str:
    """Undoes the wrapping of a long signature."""
    return " ".join(text.replace("ⓘ", "").split()).replace("( ", "(").replace(", )", ")")


def rust() -> Iterator[str]:
    for crate in ["tureen", "tureen_archive", *(f"tureen_{it}" for it in MODULES)]:
        index = tureen.parse((RUSTDOC / crate / "all.html").read_bytes())
        for link in index.select(".all-items a"):
            name, page = f"{crate}::{link.text}", RUSTDOC / crate / link["href"]
            if name.startswith(HIDDEN):
                continue
            if name.startswith(tuple(f"tureen::{it}::" for it in MODULES)):
                yield f"{name}: re-exported"
            else:
                for line in rust_item(page):
                    yield from as_released(name, line)


def as_released(name: str, line: str) -> Iterator[str]:
    """Keeps the released spelling of a line that means what it did, or more."""
    known = [it.rstrip("\n") for it in released(HERE / "rust.txt") if it.startswith(f"{name}: ")]
    if line.startswith("impl "):
        traits = set(line.removeprefix("impl ").split(", "))
        for before in known:
            had = set(before.removeprefix(f"{name}: impl ").split(", "))
            if had <= traits:
                yield from (before, *(f"{name}: impl {it}" for it in traits - had))
                return
    # rustdoc spells out `Self` in what a crate takes from another.
    with_self = re.sub(rf"\b{name.split('::')[-1]}(<[^>]*>)?$", "Self", line)
    yield f"{name}: {with_self if f'{name}: {with_self}' in known else line}"


def rust_item(path: Path) -> Iterator[str]:
    page = tureen.parse(path.read_bytes())
    for declaration in page.select(".item-decl"):
        yield one_line(re.split(r"[{(]", declaration.text_content)[0])
    members = ".variant > .code-header, .sub-variant-field code, .methods .method > .code-header"
    for member in page.select(
        f"{members}, .structfield code, #implementations-list h4.code-header"
    ):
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
        yield from python_signature(name, item.args, returns)


def python_signature(name: str, arguments: ast.arguments, returns: str) -> Iterator[str]:
    """An optional keyword that a released function has gained gets a line of its own, so that the
    released line stays as it is."""
    before = "".join(it for it in released(HERE / "python.txt") if it.startswith(f"{name}("))
    keywords = list(zip(arguments.kwonlyargs, arguments.kw_defaults, strict=True))
    arguments.kwonlyargs, arguments.kw_defaults = [], []
    for keyword, default in keywords:
        if before and default and not re.search(rf"[( ]{keyword.arg}\b[:=]", before):
            yield f"{name}(*, {ast.unparse(keyword)}={ast.unparse(default)})"
        else:
            arguments.kwonlyargs.append(keyword)
            arguments.kw_defaults.append(default)
    yield f"{name}({ast.unparse(arguments)}) -> {returns}"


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
            # An argument that may be left out may also be given, so it keeps both promises.
            if optional := re.fullmatch(r"\[(\w+)\]", usage[1]):
                yield " ".join([name, f"<{optional[1]}>", *notes])
    listed = re.search(r"^Usage: [^\n]*<COMMAND>\n(.*?)^Options:", text, re.DOTALL | re.MULTILINE)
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
            if key not in KEYED_BY_INPUT:
                yield from paths(item, prefix if key == "children" else f"{prefix}{key}.")


def codes() -> Iterator[str]:
    for row in map(json.loads, run(["check", "--list-rules", "--json"]).splitlines()):
        yield f"check: {row['code']} ({row['severity']})"
    for owner, files in CODE_TABLES.items():
        for file in files:
            source = (ROOT / "crates" / file).read_text(encoding="utf-8")
            code = re.sub(r'^ *//.*|feature = ".*"', "", source, flags=re.MULTILINE)
            yield from (f"{owner}: {it}" for it in re.findall(r'"([a-z]+(?:-[a-z]+)*)"', code))


@functools.cache
def released(path: Path) -> set[str]:
    show = ["git", "show", f"{RELEASE}:{path.relative_to(ROOT).as_posix()}"]
    done = subprocess.run(show, cwd=ROOT, stdout=subprocess.PIPE, encoding="utf-8", check=True)
    return set(done.stdout.splitlines(keepends=True))


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--write", action="store_true", help="accept the surface as it is now")
    write, differs, is_broken = parser.parse_args().write, False, False
    for part in [rust, python, flags, json_fields, codes]:
        path = HERE / f"{part.__name__}.txt"
        lines = [f"{line}\n" for line in sorted(set(part()))]
        gone = sorted(released(path).difference(lines))
        sys.stdout.writelines(f"{path.name} has lost a released line: {line}" for line in gone)
        is_broken |= bool(gone)
        if write and not gone:
            path.write_text("".join(lines), encoding="utf-8")
        stored = path.read_text(encoding="utf-8").splitlines(keepends=True)
        sys.stdout.writelines(difflib.unified_diff(stored, lines, path.name, "now", n=0))
        differs |= stored != lines
    if is_broken:
        print("What was released must stay. Put it back; --write does not accept this.")
    elif differs:
        print("The public surface has changed. If that is meant, accept it with --write.")
    return int(differs or is_broken)


if __name__ == "__main__":
    sys.exit(main())
