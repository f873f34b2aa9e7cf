"""An HTML toolkit: the tree that a browser builds and every byte of the source, from one pass.

>>> import tureen
>>> document = tureen.parse("<ul><li><A HREF='/leek'>Leek &amp; potato</A><li>Miso</ul>")
>>> [(a["href"], a.text) for a in document.select("li > a")]
[('/leek', 'Leek & potato')]
>>> print(document.edit().add_class("a", "soup").apply())
<ul><li><A HREF='/leek' class="soup">Leek &amp; potato</A><li>Miso</ul>
"""

from typing import Any, NoReturn

from . import _tureen
from ._tureen import (
    Address,
    Allowlist,
    Archive,
    Attribute,
    BrokenLink,
    Cell,
    Chunk,
    Codemod,
    Diagnostic,
    Difference,
    Document,
    Editor,
    Find,
    Fix,
    Label,
    Link,
    MainContent,
    Metadata,
    Node,
    ParseIssue,
    Policy,
    Readings,
    Record,
    Removal,
    Rfc3986,
    Settings,
    Table,
    Token,
    Url,
    Urlsplit,
    broken_links,
    extract,
    file_kind,
    find_files,
    find_settings,
    inspect_url,
    is_email,
    parse,
    parse_email,
    parse_file,
    read_archive,
    read_edits,
    sanitize,
    sanitize_with_report,
    unsupported_language,
)
from ._xpath import XPathList

__version__: str = _tureen.VERSION

__all__ = [
    "Address",
    "AddressError",
    "Allowlist",
    "Archive",
    "ArchiveError",
    "Attribute",
    "BrokenLink",
    "Cell",
    "Chunk",
    "Codemod",
    "Diagnostic",
    "Difference",
    "Document",
    "EditError",
    "Editor",
    "Error",
    "Find",
    "Fix",
    "Label",
    "LeftAloneWarning",
    "LimitError",
    "Link",
    "MainContent",
    "Metadata",
    "Node",
    "ParseIssue",
    "Policy",
    "Readings",
    "Record",
    "Removal",
    "Rfc3986",
    "SelectorError",
    "Settings",
    "Table",
    "Token",
    "Url",
    "Urlsplit",
    "XPathError",
    "XPathList",
    "broken_links",
    "extract",
    "file_kind",
    "find_files",
    "find_settings",
    "inspect_url",
    "is_email",
    "parse",
    "parse_email",
    "parse_file",
    "read_archive",
    "read_edits",
    "sanitize",
    "sanitize_with_report",
    "unsupported_language",
]


class Error(Exception):
    """The base of tureen's exceptions. A bad option is a plain `ValueError` or `TypeError`."""


class LimitError(Error, ValueError):
    """The input passes a limit, such as `max_size`."""


class SelectorError(Error, ValueError):
    """A selector is not valid. `span` is the `(start, end)` of the fault in it."""

    span: tuple[int, int]


class XPathError(SelectorError):
    """An XPath expression is not valid. `span` is the `(start, end)` of the fault in it."""


class EditError(Error, ValueError):
    """An edit cannot be made as it was meant. `node` is at fault, or nearest to the fault.

    `kind` is `invalid-name`, `wrong-node`, `overlap`, `unwritable`, `misplaced`, `template`,
    `encoding` or `limit`.
    """

    kind: str
    node: Node


class AddressError(Error, ValueError):
    """An email address fails its rule, or a URL its allowlist.

    `reason` is a stable code such as `misplaced-dot` or `host`. For an email address, `offset` is
    the index of the fault.
    """

    reason: str
    offset: int | None


class ArchiveError(Error):
    """The record at `offset` cannot be read. Those after it may be.

    `kind` is `truncated`, `corrupt`, `too-large`, `unsupported` or `io`.
    """

    kind: str
    offset: int


class LeftAloneWarning(UserWarning):
    """`format`, `scrub` or an edit left some places alone.

    The message has their lines: in the result, or for an edit in the document before it.
    """


class _Attributes(dict[str, str]):
    """What `Node.attributes` gives. A change to it would be lost, so it is refused."""

    __slots__ = ()

    def _refuse(self, *_arguments: Any, **_keywords: Any) -> NoReturn:
        raise TypeError("a document never changes; use document.edit(), or dict() for a copy")

    __setitem__ = __delitem__ = __ior__ = _refuse
    clear = pop = popitem = setdefault = update = _refuse

    def __reduce__(self) -> tuple[Any, ...]:
        return dict, (dict(self),)


def _restore(version: int, name: str, fields: dict[str, object]) -> object:
    """Every pickle calls this by name, so it can never move."""
    return _tureen.restore(version, name, fields)
