"""Writes the library's table of named character references.

Usage: python3 tools/generate_entities.py ENTITIES_JSON > crates/tureen-core/src/tokenizer/entities.txt
"""

import json
import sys
from pathlib import Path

HEADER = """\
# Named character references and their code points, written by tools/generate_entities.py.
# From the HTML Standard, copyright WHATWG (Apple, Google, Mozilla, Microsoft), BSD-3-Clause."""


def main() -> None:
    entities = json.loads(Path(sys.argv[1]).read_bytes())
    print(HEADER)
    for name, entity in sorted(entities.items()):
        print(name.removeprefix("&"), *(f"{point:X}" for point in entity["codepoints"]))


if __name__ == "__main__":
    main()
