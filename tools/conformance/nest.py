"""Compares `check --enable conformance` with the Nu Html Checker on elements nested at random.

    python tools/conformance/nest.py TUREEN VNU_JAR [SEED]

Each page has two or three elements inside one another, each valid where it usually stands. The
pages on which only one side finds an error are counted by that side's first message.
"""

import json
import random
import subprocess
import sys
import tempfile
from collections import defaultdict
from pathlib import Path

from nu import find_errors

PAGES = 2500

# `*` marks where the next element goes. Without one, it is replaced by nothing.
PLAIN = """a abbr address article aside b blockquote button canvas del dfn dialog div dd dt em
fieldset figcaption figure footer form h2 header ins label legend li main menu my-card nav noscript
ol output p pre progress q rp rt search section select slot span summary template ul datalist dl"""
SHAPED = """
<a href=a>*</a> | <span tabindex=0>*</span> | <audio>*</audio> | <video controls>*</video>
<video src=a>*</video> | <video>*<track src=a srclang=en></video> | <object data=a>*</object>
<map name=m#>*</map> | <meter value=0>*</meter> | <time datetime=2026>*</time> | <option>a*</option>
<ul><li>*</li></ul> | <dl><dt>*</dt><dd>a</dd></dl> | <dl><dt>a</dt>*<dd>a</dd></dl>
<dl><div><dt>a</dt><dd>a</dd>*</div></dl> | <details><summary>a*</summary></details>
<details><summary>a</summary>*</details> | <details>*<summary>a</summary></details>
<fieldset><legend>*</legend></fieldset> | <fieldset>*<legend>a</legend></fieldset>
<figure><figcaption>*</figcaption></figure> | <figure>a<figcaption>a</figcaption>*</figure>
<hgroup><h2>a</h2>*</hgroup> | <picture>*<img src=a alt=a></picture> | <ruby>*<rt>a</rt></ruby>
<ruby>a<rt>*</rt></ruby> | <select><option>a*</option></select> | <select><button>*</button></select>
<select><optgroup label=a>*</optgroup></select> | <select><div>*</div></select>
<table><caption>*</caption></table> | <table><tr><th>*</th></tr></table>
<table><tr><td>*</td></tr></table> | <table><tr><td>a</td>*</tr></table>
<svg><foreignObject width=1 height=1>*</foreignObject></svg> | <svg><g>*</g></svg>
<math><mtext>*</mtext></math> | <math><mrow>*</mrow></math>
text | <br> | <hr> | <img src=a alt=a> | <input> | <input type=hidden> | <textarea></textarea>
<iframe></iframe> | <embed> | <area> | <source src=a> | <track src=a srclang=en> | <script></script>
<link rel=stylesheet href=a> | <meta name=a content=b> | <selectedcontent></selectedcontent>
"""


def write_pages(folder: Path, seed: int) -> list[str]:
    shapes = [f"<{name}>*</{name}>" for name in PLAIN.split()]
    shapes += [it.strip() for line in SHAPED.strip().splitlines() for it in line.split("|")]
    holders = [shape for shape in shapes if "*" in shape]
    choose = random.Random(seed)
    bodies = []
    for index in range(PAGES):
        body = "*"
        for shape in [*choose.choices(holders, k=choose.randint(1, 2)), choose.choice(shapes)]:
            body = body.replace("*", shape.replace("#", str(len(body))))
        bodies.append(body.replace("*", ""))
        page = f"<!doctype html><meta charset=utf-8><title>a</title><body>{bodies[-1]}"
        (folder / f"{index}.html").write_text(page)
    return bodies


def errors_of_nu(jar: str, folder: Path) -> dict[str, str]:
    flags = ["--errors-only", "--format", "json", "--stdout", "--exit-zero-always"]
    command = ["java", "-Xss8m", "-jar", jar, *flags, str(folder)]
    messages = json.loads(subprocess.run(command, stdout=subprocess.PIPE, check=True).stdout)
    return {Path(it["url"]).name: it["message"] for it in reversed(messages["messages"])}


def main() -> None:
    tureen, jar, *seed = sys.argv[1:]
    with tempfile.TemporaryDirectory() as folder:
        bodies = write_pages(Path(folder), int(seed[0]) if seed else 1)
        ours = {
            name: rows[0]["message"] for name, rows in find_errors(tureen, Path(folder)).items()
        }
        theirs = errors_of_nu(jar, Path(folder))
    differences = defaultdict(list)
    for name in sorted(ours.keys() ^ theirs.keys()):
        message = f"only tureen: {ours[name]}" if name in ours else f"only Nu: {theirs[name]}"
        differences[message].append(bodies[int(Path(name).stem)])
    for message, examples in sorted(differences.items()):
        print(f"{len(examples)} {message[:120]}\n    {min(examples, key=len)}")
    print(f"{len(theirs)} of {PAGES} pages are invalid to Nu")
    print(f"only Nu: {len(theirs.keys() - ours)}, only tureen: {len(ours.keys() - theirs)}")


if __name__ == "__main__":
    main()
