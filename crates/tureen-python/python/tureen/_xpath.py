"""What `xpath()` gives: lxml's lists, strings and floats, with the methods of parsel's results."""

import html
import re
from collections.abc import Iterable, Iterator, Mapping
from typing import Any, SupportsIndex, TypeVar, overload

from ._tureen import Attribute, Node

_T = TypeVar("_T")
_Pattern = str | re.Pattern[str]

# parsel leaves these two as they are, so that markup stays markup.
_REFERENCE = re.compile(r"&(?!lt;|amp;)#?\w+;")


def _text(result: object) -> str:
    if isinstance(result, Node):
        return (result.data or "") if result.kind == "text" else result.outer_html
    if isinstance(result, Attribute):
        return result.value
    return str(int(result) if isinstance(result, bool) else result)


def _finds(pattern: re.Pattern[str], text: str) -> Iterator[str]:
    if "extract" in pattern.groupindex:
        first = pattern.search(text)
        if first and first["extract"] is not None:
            yield first["extract"]
        return
    for match in pattern.finditer(text):
        yield from match.groups("") or [match[0]]


class _Results:
    __slots__ = ()

    def _results(self) -> Iterable[object]:
        return [self]

    def getall(self) -> list[str]:
        """Each result as a string. An element gives its `outer_html`."""
        return [it if type(it) is str else _text(it) for it in self._results()]

    @overload
    def get(self) -> str | None: ...
    @overload
    def get(self, default: _T) -> str | _T: ...
    def get(self, default: object = None) -> object:
        """The first of `getall`, or `default`."""
        return next(map(_text, self._results()), default)

    def re(self, regex: _Pattern, replace_entities: bool = True) -> list[str]:
        """What a regular expression finds in `getall`: its groups, or else its whole matches."""
        pattern = re.compile(regex)
        finds = [find for text in self.getall() for find in _finds(pattern, text)]
        if not replace_entities:
            return finds
        return [_REFERENCE.sub(lambda it: html.unescape(it[0]), find) for find in finds]

    def re_first(self, regex: _Pattern, default: Any = None, replace_entities: bool = True) -> Any:
        """The first of `re`, or `default`."""
        return next(iter(self.re(regex, replace_entities)), default)

    extract = getall
    extract_first = get


class StringResult(_Results, str):
    """What an expression such as `string(.)` gives."""

    __slots__ = ()

    def __reduce__(self) -> tuple[Any, ...]:
        return str, (str(self),)


class NumberResult(_Results, float):
    """What an expression such as `count(*)` gives."""

    __slots__ = ()

    def __reduce__(self) -> tuple[Any, ...]:
        return float, (float(self),)


class Value(StringResult):
    """An attribute or a text, taken from a list."""

    __slots__ = ()

    def extract(self) -> str:  # type: ignore[override]
        """The plain string."""
        return str(self)


class XPathList(_Results, list[Any]):
    """The list that `xpath` and `css` give. It has the methods of parsel's `SelectorList`."""

    __slots__ = ()

    def _results(self) -> Iterator[Any]:
        return list.__iter__(self)

    def _nodes(self) -> Iterator[Node]:
        return (it for it in self._results() if isinstance(it, Node))

    def xpath(
        self, expression: str, /, namespaces: dict[str, str] | None = None, **keywords: Any
    ) -> "XPathList":
        """What an expression gives from each node of the list, in one list."""
        found = ValueList()
        for node in self._nodes():
            result = node.xpath(expression, namespaces, **keywords)
            found.extend(result._results() if isinstance(result, XPathList) else [result])
        return found

    def css(self, selector: str, /, *, absolute: bool = False) -> "XPathList":
        """What a CSS selector finds in each node of the list, in one list."""
        lists = (node.css(selector, absolute=absolute) for node in self._nodes())
        return ValueList(it for found in lists for it in found._results())

    @property
    def attrib(self) -> Mapping[str, str]:
        """The attributes of the first node, or an empty dictionary."""
        return next((node.attributes for node in self._nodes()), {})

    def __getitem__(self, index: SupportsIndex | slice) -> Any:
        found = list.__getitem__(self, index)
        return type(self)(found) if isinstance(index, slice) else _with_methods(found)

    def __reduce__(self) -> tuple[Any, ...]:
        return list, (list(self._results()),)


class ValueList(XPathList):
    """A list with strings in it. It holds plain ones, so `get` and `getall` make no copies."""

    __slots__ = ()

    def __iter__(self) -> Iterator[Any]:
        return map(_with_methods, self._results())


def _with_methods(result: object) -> object:
    return Value(result) if type(result) is str else result
