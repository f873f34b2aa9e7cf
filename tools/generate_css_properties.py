"""Writes the names of CSS's properties and descriptors that the checker knows, from MDN's data.

npm pack mdn-data && tar xzf mdn-data-*.tgz
python tools/generate_css_properties.py package
"""

import json
import sys
import textwrap
from pathlib import Path
from typing import Any

OUTPUT = Path(__file__).parent.parent / "crates/tureen-core/src/spec/css_properties.rs"


def main(package: Path) -> None:
    def read(name: str) -> Any:
        return json.loads((package / name).read_text("utf-8"))

    names = set(read("css/properties.json"))
    for rule in read("css/at-rules.json").values():
        names.update(rule.get("descriptors", ()))
    words = " ".join(sorted(name for name in names if not name.startswith("-")))
    lines = textwrap.fill(words, width=100, break_on_hyphens=False)
    OUTPUT.write_text(
        "//! The properties and descriptors of CSS, without those that have a vendor's prefix.\n"
        "//!\n"
        "//! Written by `tools/generate_css_properties.py` from the npm package `mdn-data` "
        f"{read('package.json')['version']} (CC0).\n//! Do not edit.\n\n"
        f'pub(crate) const NAMES: &str = "\n{lines}\n";\n',
        "utf-8",
    )


if __name__ == "__main__":
    main(Path(sys.argv[1]))
