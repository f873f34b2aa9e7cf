"""Writes the language subtags that the checker knows, from IANA's registry.

npm pack language-subtag-registry && tar xzf language-subtag-registry-*.tgz
python tools/generate_language_subtags.py package/data/json
"""

import json
import sys
import textwrap
from pathlib import Path
from typing import Any

OUTPUT = Path(__file__).parent.parent / "crates/tureen-core/src/spec/language_subtags.rs"


def table(comment: str, name: str, kind: str, entries: list[str]) -> str:
    rows = textwrap.fill(
        " ".join(f"{entry}," for entry in entries),
        width=100,
        initial_indent="    ",
        subsequent_indent="    ",
        break_on_hyphens=False,
    )
    head = f"/// {comment}\n#[rustfmt::skip]\npub(super) static {name}: &[{kind}] = &["
    return f"\n{head}\n{rows}\n];\n"


def words(comment: str, name: str, found: list[str]) -> str:
    return table(comment, name, "&str", [f'"{word}"' for word in sorted(set(found))])


def pairs(comment: str, name: str, found: list[tuple[str, str]]) -> str:
    return table(comment, name, "(&str, &str)", [f'("{a}","{b}")' for a, b in sorted(found)])


def main(folder: Path) -> None:
    date = json.loads((folder / "meta.json").read_text("utf-8"))["File-Date"]
    registry: list[dict[str, Any]] = json.loads((folder / "registry.json").read_text("utf-8"))
    # The ranges for private use, such as `qaa..qtz`, are in the code that reads these tables.
    records = [it for it in registry if ".." not in it.get("Subtag", "")]

    def name(record: dict[str, Any]) -> str:
        return str(record.get("Subtag") or record["Tag"]).lower()

    def of(kind: str) -> list[dict[str, Any]]:
        return [it for it in records if it["Type"] == kind]

    def replaced(kinds: list[str]) -> list[tuple[str, str]]:
        old = [it for kind in kinds for it in of(kind) if "Deprecated" in it]
        return [(name(it), it.get("Preferred-Value", "")) for it in old]

    masks = [0] * 26 * 26
    for language in map(name, of("language")):
        first, second, *third = (ord(letter) - ord("a") for letter in language)
        masks[first * 26 + second] |= 1 << (third[0] if third else 26)

    implied = [it for it in of("language") if "Suppress-Script" in it]
    header = (
        f"//! The IANA Language Subtag Registry of {date}, in lower case and sorted.\n//!\n"
        "//! Written by `tools/generate_language_subtags.py` from the npm package\n"
        "//! `language-subtag-registry` (CC0). Do not edit.\n"
    )
    parts = [
        header,
        table(
            "For `aa` to `zz`: a bit for each third letter, and bit 26 for the two alone.",
            "LANGUAGES",
            "u32",
            [hex(mask) for mask in masks],
        ),
        pairs(
            "Each extended language, and the language that it follows.",
            "EXTENDED_LANGUAGES",
            [(name(it), it["Prefix"][0]) for it in of("extlang")],
        ),
        words("Writing systems.", "SCRIPTS", [name(it) for it in of("script")]),
        words("Countries and areas.", "REGIONS", [name(it) for it in of("region")]),
        words("Dialects and spellings.", "VARIANTS", [name(it) for it in of("variant")]),
        words(
            "Whole tags from before the present syntax.",
            "GRANDFATHERED",
            [name(it) for it in of("grandfathered")],
        ),
        pairs(
            "Deprecated languages and whole tags, each with its successor if it has one.",
            "DEPRECATED",
            replaced(["language", "grandfathered", "redundant"]),
        ),
        pairs("The same for regions.", "DEPRECATED_REGIONS", replaced(["region"])),
        pairs(
            "Languages whose script goes without saying.",
            "IMPLIED_SCRIPTS",
            [(name(it), it["Suppress-Script"].lower()) for it in implied],
        ),
    ]
    OUTPUT.write_text("".join(parts), "utf-8")


if __name__ == "__main__":
    main(Path(sys.argv[1]))
