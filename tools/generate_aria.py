"""Writes the library's table of ARIA roles, states and properties.

Usage: python3 tools/generate_aria.py FOLDER > crates/tureen-core/src/spec/aria/table.rs

FOLDER holds wai-aria.txt, dpub-aria.txt and graphics-aria.txt: the standards as plain text, in
which each role or attribute has its name on a line, and later a table of its characteristics.
"""

import re
import sys
from dataclasses import dataclass, field
from pathlib import Path

HEADER = """\
//! The roles, states and properties of ARIA, written by `tools/generate_aria.py`.
//!
//! The facts are from the editor's drafts of WAI-ARIA 1.3, Digital Publishing WAI-ARIA and the
//! WAI-ARIA Graphics Module, copyright World Wide Web Consortium. What a role inherits is included.

use super::{RoleFacts, RoleTraits, States, Value};
"""

# The standard defines these under their new names. Pages nearly always use the old ones.
OLD_NAMES = {"image": "img", "none": "presentation"}
VALUES = {
    "ID reference": "Id",
    "ID reference list": "Ids",
    "integer": "Integer",
    "number": "Number",
    "string": "Text",
    "token list": "Keywords",
}
TRAITS_BY_ANCESTOR = {"widget": "WIDGET", "landmark": "LANDMARK", "link": "LINK", "cell": "CELL"}


@dataclass
class Entry:
    characteristics: dict[str, str] = field(default_factory=dict)
    keywords: list[str] = field(default_factory=list)

    def items(self, characteristic: str) -> list[str]:
        """The first word of each item: `group` for "group with accessibility child option"."""
        items = self.characteristics.get(characteristic, "").split("•")
        words = (item.split()[0] for item in items if item.strip())
        return list(dict.fromkeys(OLD_NAMES.get(word, word) for word in words))


def read_entries(text: str) -> dict[str, Entry]:
    entries: dict[str, Entry] = {}
    name = ""
    for block in text.split("\n\n"):
        title, *lines = block.strip().split("\n")
        rows = [[cell.strip() for cell in line.split("|")[1:]] for line in lines[1:]]
        if re.fullmatch(r"[a-z-]+", title) and not lines:
            name = OLD_NAMES.get(title, title)
        elif title.startswith("Characteristics"):
            entries[name] = Entry({row[0].rstrip(":"): row[1] for row in rows if len(row) > 1})
        elif title == "Values:":
            words = (re.split(r"[ :]", row[0])[0] for row in rows if row)
            entries[name].keywords = list(dict.fromkeys(words))
    return entries


def variant(name: str) -> str:
    return name.removeprefix("aria-").title().replace("-", "")


def state_line(name: str, entry: Entry) -> str:
    kind = entry.characteristics["Value"]
    value = VALUES.get(kind, "Keyword")
    if value.startswith("Keyword"):
        value += "(&[" + ", ".join(f'"{word}"' for word in entry.keywords) + "])"
    used_in = entry.characteristics["Used in Roles"]
    scope = "global" if "All" in used_in else "once_global" if "global" in used_in else "by_role"
    return f'    {variant(name)} "{name}" {scope} {value};'


def lineage(name: str, entries: dict[str, Entry]) -> set[str]:
    parents = entries[name].items("Superclass Role")
    return {name}.union(*(lineage(parent, entries) for parent in parents))


def role_line(name: str, entries: dict[str, Entry]) -> str:
    entry, family = entries[name], lineage(name, entries)

    def inherited(characteristic: str) -> set[str]:
        return {item for role in family for item in entries[role].items(characteristic)}

    traits = [trait for ancestor, trait in TRAITS_BY_ANCESTOR.items() if ancestor in family]
    if "contents" in entry.items("Name From"):
        traits.append("NAMED_BY_CONTENT")
    if entry.items("Children Presentational") == ["True"]:
        traits.append("PRESENTATIONAL_CHILDREN")
    needs = inherited("Required States and Properties")
    lists = {
        "takes": sorted(inherited("Supported States and Properties") | needs),
        "needs": sorted(needs),
        "prohibits": entry.items("Prohibited States and Properties"),
        "parents": entry.items("Required Accessibility Parent Roles"),
        "children": entry.items("Allowed Accessibility Child Roles"),
    }
    parts = (f" {key}[{' '.join(map(variant, items))}]" for key, items in lists.items() if items)
    return f'    {variant(name)} "{name}" [{" ".join(traits)}]{"".join(parts)};'


def main() -> None:
    entries: dict[str, Entry] = {}
    for standard in ["wai-aria", "dpub-aria", "graphics-aria"]:
        entries |= read_entries((Path(sys.argv[1]) / f"{standard}.txt").read_text("utf-8"))
    states = [name for name in entries if name.startswith("aria-")]
    abstract = [name for name, entry in entries.items() if entry.items("Is Abstract") == ["True"]]
    roles = [name for name in entries if name not in states and name not in abstract]

    print(HEADER)
    print("states! {", *(state_line(name, entries[name]) for name in states), "}\n", sep="\n")
    print("roles! {", *(role_line(name, entries) for name in roles), "}\n", sep="\n")
    print("/// The roles that only order the others, and are not for pages.\n#[rustfmt::skip]")
    names = ", ".join(f'"{name}"' for name in abstract)
    print(f"pub const ABSTRACT_ROLES: &[&str] = &[{names}];")


if __name__ == "__main__":
    main()
